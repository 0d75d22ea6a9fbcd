"""The edits of recent texts. Planned jobs repeat their wording from one machine to the next."""

from collections.abc import Callable, Sequence

from maintlex.core.edits import Edit

_CHARACTERS_KEPT = 500_000


class RecentEdits:
    """Holds two generations: a text that is asked for again outlives the rest of its own."""

    def __init__(self, edit_all: Callable[[list[str]], list[list[Edit]]]) -> None:
        self._edit_all = edit_all
        self._young: dict[str, list[Edit]] = {}
        self._old: dict[str, list[Edit]] = {}
        self._characters = 0

    def __call__(self, texts: Sequence[str]) -> list[list[Edit]]:
        """The lists are shared: copy one before changing it."""
        if self._characters > _CHARACTERS_KEPT:
            self._old, self._young, self._characters = self._young, {}, 0
        young, old = self._young, self._old
        wanted = [text for text in dict.fromkeys(texts) if text not in young]
        new = [text for text in wanted if text not in old]
        young.update(zip(new, self._edit_all(new) if new else (), strict=True))
        young.update((text, old[text]) for text in wanted if text in old)
        self._characters += sum(map(len, wanted))
        return [young[text] for text in texts]
