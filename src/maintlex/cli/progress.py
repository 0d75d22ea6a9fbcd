"""Progress and notes, which go to standard error."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from maintlex.tables import Table

_SECONDS_BEFORE_BAR = 1
_SECONDS_BETWEEN_LOG_LINES = 30


class _HasNotes(Protocol):
    @property
    def notes(self) -> Sequence[str]: ...


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def show_notes(*sources: _HasNotes | None) -> None:
    """Tell what was chosen or skipped while a table or glossary was read."""
    for source in sources:
        for message in source.notes if source else ():
            note(message)


@contextmanager
def row_progress(action: str, table: "Table | None" = None) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the size of each finished batch.

    A terminal gets a bar once the job has taken a second. A log gets a line now and then.
    """
    terminal = sys.stderr.isatty()
    pause = _SECONDS_BEFORE_BAR if terminal else _SECONDS_BETWEEN_LOG_LINES
    due = time.monotonic() + pause
    show: Callable[[int], None] | None = None
    done = 0

    def advance(rows: int) -> None:
        nonlocal done, due, show
        done += rows
        # A slow trickle of rows is someone typing, or a pipe that waits.
        if time.monotonic() < due or (table and not table.rereadable and done < 1000):
            return
        if terminal:
            show = show or _start_bar(action, table.estimate_rows() if table else None, stack)
            show(done)
        else:
            note(f"{action}: {done:,} rows")
            due = time.monotonic() + pause

    with ExitStack() as stack:
        yield advance


def _start_bar(action: str, total: int | None, stack: ExitStack) -> Callable[[int], None]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    bar = Progress(
        "{task.description}",
        BarColumn(),
        "{task.completed:,} rows",
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = stack.enter_context(bar).add_task(action, total=total or None)
    return lambda done: bar.update(task, completed=done)
