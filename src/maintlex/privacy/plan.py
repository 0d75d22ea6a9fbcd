"""What becomes of each column of an export."""

from collections.abc import Iterable
from typing import NamedTuple

from maintlex.core.errors import InputError, option
from maintlex.tables import Table


class ColumnPlan(NamedTuple):
    """A column that is in none of these lists is left out."""

    texts: list[str]
    kept: list[str]
    pseudonymised: list[str]

    @classmethod
    def of(
        cls, table: Table, texts: Iterable[str], keep: Iterable[str], pseudonymise: Iterable[str]
    ) -> "ColumnPlan":
        plan = cls(
            table.text_columns(texts),
            list(dict.fromkeys(map(table.column, keep))),
            list(dict.fromkeys(map(table.column, pseudonymise))),
        )
        uses = (
            "the text to anonymise",
            f"named by {option('keep')}",
            f"named by {option('pseudonymise')}",
        )
        for name in table.columns:
            clash = [use for use, names in zip(uses, plan, strict=True) if name in names]
            if len(clash) > 1:
                raise InputError(f"Column {name!r} is both {clash[0]} and {clash[1]}. Choose one.")
        return plan

    def written(self, table: Table) -> list[str]:
        return [name for name in table.columns if any(name in names for names in self)]
