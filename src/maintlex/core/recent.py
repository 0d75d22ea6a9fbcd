"""The results for recent texts or words, worked out in batches."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")


class Recent(Generic[Result]):
    """Holds two generations: a text that is asked for again outlives the rest of its own."""

    def __init__(
        self,
        work: Callable[[list[Any]], Sequence[Result]],
        characters: int,
        size: Callable[[Any], int] = len,
    ) -> None:
        self._work, self._most, self._size = work, characters, size
        self._young: dict[Hashable, Result] = {}
        self._old: dict[Hashable, Result] = {}
        self._characters = 0

    def __call__(self, texts: Sequence[Any], keys: Sequence[Hashable] = ()) -> list[Result]:
        """Texts with one key get the same object, so copy a result before changing it."""
        if self._characters > self._most:
            self._old, self._young, self._characters = self._young, {}, 0
        young, old, keys = self._young, self._old, keys or texts
        wanted = {key: text for key, text in zip(keys, texts, strict=True) if key not in young}
        self._characters += sum(map(self._size, wanted.values()))
        for key in wanted.keys() & old.keys():
            young[key] = old[key]
            del wanted[key]
        if wanted:
            young.update(zip(wanted, self._work(list(wanted.values())), strict=True))
        return list(map(young.__getitem__, keys))
