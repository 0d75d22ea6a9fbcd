"""The results for recent texts. Planned jobs repeat their wording from one machine to the next."""

from collections.abc import Callable, Hashable, Sequence
from itertools import compress
from operator import ne
from typing import Generic, TypeVar

from maintlex.core.recent import Recent

Result = TypeVar("Result")


class SharedResults(Generic[Result]):
    """Works on one text of each form, and lets the others have its result.

    `carry(result, text)` fits the result to another text of that form, or gives None if it cannot.
    """

    def __init__(
        self,
        work: Callable[[list[str]], Sequence[Result]],
        forms: Callable[[Sequence[str]], Sequence[Hashable]],
        carry: Callable[[Result, str], Result | None],
        characters: int = 2_000_000,
    ) -> None:
        self._forms, self._carry = forms, carry
        self._by_text = Recent(work, characters // 4)
        self._by_form = Recent(lambda new: list(zip(new, work(new), strict=True)), characters)

    def __call__(self, texts: Sequence[str]) -> list[Result]:
        known = self._by_form(texts, self._forms(texts))
        sources, results = [source for source, _ in known], [result for _, result in known]
        apart = []
        for place in compress(range(len(texts)), map(ne, sources, texts)):
            if (carried := self._carry(results[place], texts[place])) is None:
                apart.append(place)
            else:
                results[place] = carried
        for place, own in zip(apart, self._by_text([texts[at] for at in apart]), strict=True):
            results[place] = own
        return results
