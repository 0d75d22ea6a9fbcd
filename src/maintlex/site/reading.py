"""A table's texts, as a survey takes them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from maintlex.core.errors import InputError, option
from maintlex.tables import Table


def counted_texts(
    table: Table, columns: Sequence[str] | None, advance: Callable[[int], None]
) -> Iterator[Counter[str]]:
    """Yield the texts of each batch with their counts. Each text column counts as a row."""
    names = table.text_columns(columns)
    is_empty = True
    for batch in table.batches():
        texts = Counter(text for name in names for text in batch.texts(name) if text.strip())
        is_empty = is_empty and not texts
        yield texts
        advance(len(batch))
    if is_empty:
        raise InputError(
            f"{table.path} has no text to learn from. Name its text column with {option('column')}."
        )
