"""The `maintlex` command. Each module in `commands` adds its own through `register(app)`."""

import os
import pkgutil
import signal
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from maintlex.cli import commands
from maintlex.cli.config import ConfigurableGroup
from maintlex.core.errors import InputError


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"maintlex {version('maintlex')}")
        raise typer.Exit


def build_app() -> typer.Typer:
    app = typer.Typer(
        cls=ConfigurableGroup,
        context_settings={"help_option_names": ["-h", "--help"]},
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )

    @app.callback()
    def maintlex(
        _: Annotated[
            bool,
            typer.Option("--version", callback=_show_version, help="Show the version and exit."),
        ] = False,
    ) -> None:
        """Make maintenance work-order text readable, safe to share, labelled and explorable.

        \b
        Examples:
          maintlex clean orders.xlsx -o clean.xlsx
          maintlex report --config monthly.toml
          maintlex anonymise --help
        """

    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main() -> None:
    # A polite kill then unwinds as Ctrl-C does, and takes the draft outputs with it.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        build_app()(prog_name="maintlex")
    except InputError as error:
        print(f"maintlex: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        advice = ". Check the name and its folder." * isinstance(error, FileNotFoundError)
        print(f"maintlex: {place}{error.strerror or error}{advice}", file=sys.stderr)
        sys.exit(2)
