"""dashboard: start Streamlit on this machine only, with its telemetry off."""

import os
from argparse import ArgumentParser, Namespace
from tempfile import TemporaryDirectory

from euchre_records._api.shipped import shipped
from euchre_records.cli import terminal
from euchre_records.cli.arguments import count, library_flag
from euchre_records.cli.reading import games_from, reading_flags
from euchre_records.cli.terminal import FINE
from euchre_records.inputs import sole_library
from euchre_records.library.store import Library
from euchre_records.records.findings import RecordError

_SETTINGS = {
    "server.address": "127.0.0.1",
    "browser.serverAddress": "127.0.0.1",
    "browser.gatherUsageStats": "false",
    "server.showEmailPrompt": "false",
    "server.fileWatcherType": "none",
    "global.developmentMode": "false",
    "client.toolbarMode": "viewer",
    "client.showErrorLinks": "false",
    "runner.magicEnabled": "false",
    "theme.light.primaryColor": "#1b6b4a",
    "theme.light.backgroundColor": "#fdfcf9",
    "theme.light.secondaryBackgroundColor": "#f1efe8",
    "theme.dark.primaryColor": "#3fa577",
    "theme.dark.backgroundColor": "#121816",
    "theme.dark.secondaryBackgroundColor": "#1d2622",
    "theme.headingFont": "serif",
}


def dashboard_flags(command: ArgumentParser) -> None:
    reading_flags(command, "*")
    library_flag(command)
    command.add_argument("--sample", action="store_true", help="start on the simulated sample league")
    command.add_argument("--port", type=count, metavar="N", help="default: 8501, or the next that is free")
    command.add_argument("--no-browser", action="store_true")


def dashboard(args: Namespace) -> int:
    from streamlit.web.cli import main as streamlit

    if args.port is not None and not 0 < args.port < 65536:
        raise RecordError("a port is a number from 1 to 65535")
    games = games_from(args)
    library = Library(args.library or sole_library(games))
    library.sources()  # A library that cannot be opened is reported here, not in the browser.
    with TemporaryDirectory() as scratch:
        os.environ["EUCHRE_RECORDS_LIBRARY"] = str(library.path.resolve())
        start = "sample" if args.sample else "library" if args.library or args.paths else ""
        if args.paths and (folder := sole_library(games)) != library.path:
            if folder is None:
                with terminal.progress("Reading") as advance:
                    report = Library(scratch).add(games, progress=advance)
                terminal.print_findings(
                    report.findings.filter(code="unreadable").iter_rows(named=True), terminal.mention
                )
            os.environ["EUCHRE_RECORDS_OPENED"], start = str(folder or scratch), "opened"
        os.environ["EUCHRE_RECORDS_START"] = start
        settings = (
            _SETTINGS
            | {"server.headless": str(args.no_browser).lower()}
            | ({"server.port": args.port} if args.port else {})
        )
        flags = [f"--{name}={value}" for name, value in settings.items()]
        flags += [f"--server.allowedHosts={host}" for host in ("127.0.0.1", "localhost")]
        streamlit(["run", str(shipped("dashboard") / "app.py"), *flags], standalone_mode=False)
    return FINE
