"""A function's results, for calls so frequent that only a dictionary is quick enough."""

from collections.abc import Callable, Sized
from typing import TypeVar

Key = TypeVar("Key", bound=Sized)
Result = TypeVar("Result")


class Memo(dict[Key, Result]):
    """Starts afresh when its keys are longer than `room` in all, as in a long stream."""

    def __init__(self, work: Callable[[Key], Result], room: int) -> None:
        self._work, self._room, self._used = work, room, 0

    def __missing__(self, key: Key) -> Result:
        self._used += len(key)
        if self._used > self._room:
            self.clear()
            self._used = len(key)
        result = self[key] = self._work(key)
        return result
