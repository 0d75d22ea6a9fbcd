"""Progress and notes, which go to standard error."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

from maintlex.core.progress import Progress
from maintlex.jobs import Summary
from maintlex.jobs.keywords import Job

_SECONDS_BEFORE_BAR = 1
_SECONDS_BETWEEN_LOG_LINES = 30


def note(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr, flush=True)


def run(job: Job, **options: Any) -> Summary:
    """Run a job, and show its progress and its notes."""
    with Display() as display:
        summary = job(**options, progress=display)
        display.show_notes(summary.notes)
    return summary


class Display(ExitStack):
    """A terminal gets a bar once a step has taken a second. A log gets a line now and then."""

    def __init__(self) -> None:
        super().__init__()
        self._terminal = sys.stderr.isatty()
        self._pause = _SECONDS_BEFORE_BAR if self._terminal else _SECONDS_BETWEEN_LOG_LINES
        self._step, self._due, self._notes_shown = "", 0.0, 0
        self._bar: Callable[[int], None] | None = None

    def __call__(self, progress: Progress) -> None:
        step, done, total, notes = progress
        if step != self._step:
            self.show_notes(notes)
            self._step, self._due = step, time.monotonic() + self._pause
        # A slow trickle of rows is someone typing, or a pipe that waits.
        if time.monotonic() < self._due or (total is None and done < 1000):
            return
        if self._terminal:
            self._bar = self._bar or self._start_bar(step, total)
            self._bar(done)
        else:
            note(f"{step}: {done:,} rows")
            self._due = time.monotonic() + self._pause

    def show_notes(self, notes: Sequence[str]) -> None:
        """End any bar, and print those of the notes that are new."""
        self.close()
        note(*notes[self._notes_shown :])
        self._bar, self._notes_shown = None, len(notes)

    def _start_bar(self, step: str, total: int | None) -> Callable[[int], None]:
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            "{task.description}",
            progress.BarColumn(),
            "{task.completed:,} rows",
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        task = self.enter_context(bar).add_task(step, total=total or None)
        return lambda done: bar.update(task, completed=done)
