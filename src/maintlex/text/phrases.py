"""The phrase matcher. It takes the same time for a text however many phrases it holds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

GAP = "..."
GAP_WORDS = 3

Meaning = TypeVar("Meaning")


class Match(NamedTuple, Generic[Meaning]):
    """A phrase found at `positions` in a row of tokens. Tokens in a gap are not among them."""

    positions: tuple[int, ...]
    meaning: Meaning


class Phrases(Generic[Meaning]):
    """Phrases as rows of keys. The caller says what a token's keys are: its folded form, its stem.

    With no `joint` between keys, a phrase matches wherever its letters do: `tk 4412` as `tk4412`.
    """

    def __init__(self, joint: str = " ") -> None:
        self.meanings: dict[str, list[Meaning]] = {}
        self._joint = joint
        self._beginnings: set[str] = set()
        # For a beginning that goes on: the start of each longer one, and how far on its key is.
        self._onward: dict[str, list[tuple[str, int]]] = {}

    def add(self, keys: Sequence[str], meaning: Meaning) -> None:
        """`GAP` among the keys stands for up to `GAP_WORDS` tokens of any kind."""
        if keys:
            beginnings = list(accumulate(keys, lambda so_far, key: so_far + self._joint + key))
            for so_far, key in zip(beginnings, keys[1:], strict=False):
                head = so_far + self._joint
                steps = self._onward.setdefault(so_far, [(head, 1)])
                if key == GAP and len(steps) == 1:
                    steps += [(head + GAP + self._joint, n + 1) for n in range(GAP_WORDS + 1)]
            self._beginnings.update(beginnings)
            self.meanings.setdefault(beginnings[-1], []).append(meaning)

    def may_start(self, keys: Iterable[str]) -> bool:
        """A quick test, which most texts fail."""
        return not self._beginnings.isdisjoint(keys)

    def find(
        self,
        keys: Sequence[Sequence[str]],
        may_follow: Callable[[int, int], bool] = lambda last, position: True,
    ) -> Iterator[Match[Meaning]]:
        """Yield every occurrence, overlapping ones too. `keys` holds each token's keys."""
        beginnings, size = self._beginnings, len(keys)
        pending: list[tuple[str, tuple[int, ...]]] = [
            (key, (position,))
            for position, options in enumerate(keys)
            for key in options
            if key in beginnings
        ]
        while pending:
            so_far, positions = pending.pop()
            for meaning in self.meanings.get(so_far, ()):
                yield Match(positions, meaning)
            last = positions[-1]
            for head, distance in self._onward.get(so_far, ()):
                if (position := last + distance) >= size:
                    break
                for key in keys[position]:
                    if (longer := head + key) in beginnings and may_follow(last, position):
                        pending.append((longer, (*positions, position)))
