// Mounts the viewer in Streamlit, which calls this again at each run of the page.

export default function ({ data, parentElement }) {
  const root = parentElement.querySelector(".viewer");
  const written = JSON.stringify(data);
  if (root.shown !== written) {
    root.shown = written;
    root.unmount?.();
    // A step replaces the address and adds nothing to the history, so one press of Back leaves the game.
    root.unmount = mountViewer(root, data, {
      read: () => new URLSearchParams(location.search),
      write: (choices) => history.replaceState(history.state, "", `?${choices}`),
    });
  }
  return () => root.unmount();
}
