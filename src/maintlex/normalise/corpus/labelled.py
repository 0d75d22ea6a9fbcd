"""A text with its labels."""

from typing import NamedTuple


class LabelledText(NamedTuple):
    """White-space tokens and one target for each.

    A split puts spaces in the target. A merge puts the whole form on its first token and leaves
    the next targets empty. A deletion is empty too.
    """

    tokens: tuple[str, ...]
    targets: tuple[str, ...]

    @property
    def text(self) -> str:
        return " ".join(self.tokens)
