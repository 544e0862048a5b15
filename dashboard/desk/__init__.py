"""The organiser's desk: the parts of the dashboard that change a library. They use only the public API."""
