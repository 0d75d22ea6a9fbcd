"""How a running job reports its progress and notes, and learns that it is cancelled."""

from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar, runtime_checkable

Advance = Callable[[int], None]
Estimate = Callable[[], int | None]
Rows = TypeVar("Rows", bound=Sized)


class Cancelled(Exception):
    """The job was cancelled, and has written nothing."""


class Progress(NamedTuple):
    """`done` counts the rows of this step, and `total` is an estimate. `notes` are those so far."""

    step: str
    done: int
    total: int | None
    notes: tuple[str, ...]


@runtime_checkable
class Signal(Protocol):
    """Such as a `threading.Event`."""

    def is_set(self) -> bool: ...


@dataclass(frozen=True)
class Tracker:
    """Follows one job. A cancelled job unwinds from its next step or batch, as after an error.

    `done` has the rows of each step so far.
    """

    progress: Callable[[Progress], object] | None = None
    cancel: Signal | None = None
    notes: list[str] = field(default_factory=list, init=False)
    done: dict[str, int] = field(default_factory=dict, init=False)

    def step(self, name: str, estimate: Estimate = lambda: None) -> Advance:
        """Start a step, and return a function to call with the size of each finished batch."""
        total = estimate() if self.progress else None
        self.done[name] = 0

        def advance(rows: int) -> None:
            done = self.done[name] = self.done[name] + rows
            if self.progress:
                self.progress(Progress(name, done, total and max(total, done), tuple(self.notes)))
            if self.cancel and self.cancel.is_set():
                raise Cancelled("The job was cancelled, and nothing was written.")

        advance(0)
        return advance

    def follow(self, name: str, batches: Iterable[Rows], estimate: Estimate) -> Iterator[Rows]:
        """Yield the batches of a step, counting each as done when the next is asked for."""
        advance = self.step(name, estimate)
        for batch in batches:
            yield batch
            advance(len(batch))
