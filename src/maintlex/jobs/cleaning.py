"""One run of `maintlex clean`."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from operator import ne
from pathlib import Path

from maintlex.core.edits import MASK_KINDS, parse_mask_kinds
from maintlex.core.errors import InputError, option
from maintlex.core.outputs import refuse_overwrite
from maintlex.core.workers import map_in_order
from maintlex.normalise import destinations
from maintlex.normalise.batches import Recipe
from maintlex.normalise.corpus.norm import stream_norm
from maintlex.normalise.destinations import CleanedBatch, Destination
from maintlex.normalise.glossary import Glossary
from maintlex.tables import Batch, Table, open_table
from maintlex.tables.readers import STANDARD_STREAM
from maintlex.tables.readers.lines import follow_standard_input, table_of_texts
from maintlex.tables.readers.source import format_ending
from maintlex.tables.table import BATCH_ROWS

# The other engines run a neural network, which takes every core and a second for a text.
_LIGHT_ENGINES = ("ranker", "mfr")
_NEURAL_BATCH_ROWS = 32


@dataclass(frozen=True)
class Settings:
    output: Path | None = None
    changes: Path | None = None
    columns: Sequence[str] = ()
    id_column: str | None = None
    model: Path | None = None
    glossary: Glossary | None = None
    mask: str = "all"
    formula_guard: bool = True
    workers: int | None = None


@dataclass
class Summary:
    rows: int = 0
    texts: int = 0
    changed: int = 0
    masks: Counter[str] = field(default_factory=Counter)

    def add(self, cleaned: CleanedBatch) -> None:
        self.rows += len(cleaned.batch)
        for texts, result in zip(cleaned.texts, cleaned.results, strict=True):
            self.texts += len(texts) - texts.count("")
            self.changed += sum(map(ne, texts, result.texts))
            self.masks += result.masks

    def __str__(self) -> str:
        masks = ", ".join(f"{self.masks[kind]:,} {kind}" for kind in MASK_KINDS if self.masks[kind])
        return (
            f"Cleaned {self.rows:,} row{'s' * (self.rows != 1)}: changed {self.changed:,} of "
            f"{self.texts:,} text{'s' * (self.texts != 1)}, masked {masks or 'nothing'}."
        )


@contextmanager
def open_input(
    path: Path, encoding: str | None, sheet: str | None, columns: Sequence[str]
) -> Iterator[Table]:
    """Open what any command reads, and also a .norm corpus, or lines as they are typed."""
    if path == STANDARD_STREAM and not columns and sheet is None:
        yield follow_standard_input(encoding)
    elif path.suffix.lower() == ".norm":
        yield table_of_texts(path, lambda: (text.text for text in stream_norm(path)))
    else:
        with open_table(path, encoding, sheet) as table:
            yield table


def clean_table(
    table: Table, settings: Settings, advance: Callable[[int], None] = lambda rows: None
) -> Summary:
    """Clean the table and write the outputs. `advance` is told the size of each batch done."""
    refuse_overwrite([settings.output, settings.changes], [table.path])
    if settings.changes == STANDARD_STREAM and settings.output is None:
        raise InputError(
            f"The output already goes to standard output. Give {option('changes')} a file."
        )
    columns = table.text_columns(settings.columns)
    ending = format_ending(settings.output or table.path)
    recipe = Recipe(
        settings.model,
        settings.glossary,
        parse_mask_kinds(settings.mask),
        with_changes=settings.changes is not None,
        with_targets=ending == ".norm",
    )
    main_output = _main_output(table, columns, ending, settings)
    cleaner = recipe.make_cleaner()
    is_light = cleaner.normaliser.engine.name in _LIGHT_ENGINES
    workers = settings.workers or (None if is_light else 1)

    def jobs() -> Iterator[tuple[tuple[Batch, list[list[str]]], list[list[str]]]]:
        for batch in table.batches(BATCH_ROWS if is_light else _NEURAL_BATCH_ROWS):
            texts = list(map(batch.texts, columns))
            yield (batch, texts), texts

    summary = Summary()
    with ExitStack() as stack:
        outputs = []
        if settings.changes:
            log = destinations.to_change_log(
                settings.changes, table, columns, settings.formula_guard
            )
            outputs.append(stack.enter_context(log))
        outputs.append(stack.enter_context(main_output))
        done = stack.enter_context(
            closing(map_in_order(recipe.make_cleaner, jobs(), workers, cleaner))
        )
        for (batch, texts), results in done:
            cleaned = CleanedBatch(batch, texts, results)
            for write in outputs:
                write(cleaned)
            summary.add(cleaned)
            advance(len(batch))
    return summary


def _main_output(
    table: Table, columns: Sequence[str], ending: str, settings: Settings
) -> AbstractContextManager[Destination]:
    output = settings.output
    is_quickgraph = output is not None and ending == ".json"
    if settings.id_column and not is_quickgraph:
        raise InputError(
            f"{option('id_column')} is only for QuickGraph's JSON. "
            f"Add {option('output', 'FILE.json')}, or drop it."
        )
    if len(columns) > 1 and (is_quickgraph or ending == ".norm"):
        raise InputError(
            f"A {ending} file holds one column of text. Give {option('column')} only once."
        )
    if ending == ".norm":
        return destinations.to_norm(output, table)
    if output and is_quickgraph:
        id_column = table.column(settings.id_column) if settings.id_column else None
        return destinations.to_quickgraph(output, table, id_column)
    return destinations.to_table(output, table, columns, settings.formula_guard)
