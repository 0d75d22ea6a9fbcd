"""`maintlex app`."""

from pathlib import Path
from typing import Annotated

import typer

from maintlex.cli.progress import note
from maintlex.cli.registry import Commands


def register(commands: Commands) -> None:
    commands.add(app)


def app(
    site: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The folder that keeps this site's columns, words and corrections. "
            "Default: maintlex-site in your home folder.",
        ),
    ] = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=65535, help="Default: any free one.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Do every job on one page, which only you can reach, on this computer.

    Drop an export on it to clean it, see what fails and how long it lasts, make a copy for
    outsiders, or teach it your shorthand.

    \b
    Examples:
      maintlex app
      maintlex app --site "North plant"
    """
    from maintlex.web.app.server import serve

    def announce(address: str) -> None:
        print(address, flush=True)

    serve(site or Path.home() / "maintlex-site", port, browser, announce, note)
