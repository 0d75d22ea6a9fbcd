"""The `maintlex` command. Each module in `commands` adds its own through `register`."""

import pkgutil
import signal
import sys
import warnings
from importlib import import_module
from importlib.metadata import version
from typing import Annotated

import typer

from maintlex.cli import commands
from maintlex.cli.registry import Commands
from maintlex.cli.wording import Flags
from maintlex.core.errors import InputError, file_error, worded_by
from maintlex.core.workers import collect_rarely


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"maintlex {version('maintlex')}")
        raise typer.Exit


def build_app() -> typer.Typer:
    app = typer.Typer(
        context_settings={"help_option_names": ["-h", "--help"]},
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )

    @app.callback()
    def maintlex(
        context: typer.Context,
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
        context.with_resource(worded_by(Flags()))

    registry = Commands(app)
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}").register(registry)
    return app


def main() -> None:
    # A polite kill then unwinds as Ctrl-C does, and takes the draft outputs with it.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if sys.platform == "win32":
        from maintlex.cli.windows import prepare_console

        prepare_console()
    collect_rarely()
    warnings.formatwarning = lambda message, *_, **__: f"maintlex: warning: {message}\n"
    try:
        # Left to itself, Typer would expand a column named "Cost*" or "%CD%" on Windows.
        build_app()(prog_name="maintlex", windows_expand_args=False)
    except (InputError, OSError) as error:
        problem = file_error(error) if isinstance(error, OSError) else error
        print(f"maintlex: {problem}", file=sys.stderr)
        sys.exit(2)
