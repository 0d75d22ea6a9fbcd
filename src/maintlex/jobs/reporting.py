"""`report`."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from maintlex.core.errors import InputError, option
from maintlex.core.extras import require_extra
from maintlex.core.outputs import atomic_file, refuse_overwrite
from maintlex.core.progress import Tracker
from maintlex.jobs.groups import Embedding, Labelling, OrderColumns, Reading, Writing
from maintlex.jobs.keywords import job
from maintlex.jobs.kinds import Between, Count, Seed
from maintlex.jobs.summary import Summary, counted
from maintlex.tables.sources import replayable


@dataclass(frozen=True)
class Showing:
    """How the page groups and shows the orders."""

    colour_by: Sequence[str] = ()
    title: str | None = None
    clusters: Annotated[int, Between(1, 500)] | None = None
    repeat_days: Count = 30
    seed: Seed = 0


@job
def report(
    source: Path,
    output: Path,
    *,
    rows: Path | None = None,
    described: OrderColumns,
    showing: Showing,
    labelling: Labelling,
    embedding: Embedding,
    reading: Reading,
    writing: Writing,
    tracker: Tracker,
) -> Summary:
    """Write one offline page that shows what fails, where and how often."""
    require_extra("report", "sklearn", "jinja2", "plotly")
    from maintlex.labels.classifier import Classifier
    from maintlex.report.export import added_columns, rows_with_findings
    from maintlex.report.findings import analyse_orders
    from maintlex.report.orders import read_orders
    from maintlex.report.page import render_report

    if output.suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"End the name {output} in .html. For a table of the rows, add {option('rows')}."
        )
    refuse_overwrite([output, rows, embedding.cache], [source, *labelling.files])
    labeller, folder = labelling.load_labeller(), labelling.classifier
    classifier = Classifier.load(folder, labelling.clean_model) if folder else None

    with reading.open(source) as table, ExitStack() as stack:
        draft = stack.enter_context(atomic_file(output))
        texts, batches = table.text_columns(reading.column), replayable(table)
        orders = read_orders(
            table,
            tracker.follow("Reading", batches(), table.estimate_rows),
            texts,
            described.roles,
            showing.colour_by,
            described.date_order,
            described.decimal,
            drop_duplicates=described.drop_duplicates,
        )
        if rows:
            headings = [*table.columns, *map(table.new_column, added_columns(orders))]
            writer = stack.enter_context(writing.open(rows, headings, source=table))
        findings = analyse_orders(
            orders,
            labeller,
            embedding.load_encoder(),
            classifier,
            showing.clusters,
            showing.seed,
            showing.repeat_days,
            tracker,
        )
        advance = tracker.step("Writing")
        if rows:
            writer.write_rows(rows_with_findings(batches(), orders, findings))
        title = showing.title or source.stem.strip("-").replace("_", " ") or "Orders"
        taxonomy = Path(labelling.taxonomy).name
        method = {
            "Source": source.name,
            "Faults": f"the model {folder.name}" if folder else f"the taxonomy {taxonomy}",
            "Encoder": Path(embedding.encoder).name,
            "Seed": str(showing.seed),
        }
        page = render_report(orders, findings, title, method)
        draft.write_text(page, encoding="utf-8", errors="replace")
        count, found = len(orders.rows), len(findings.clusters)
        advance(count)
    glossary = labeller.normaliser.glossary
    line = f"Wrote {output}: {counted(count, 'row')} in {counted(found, 'cluster')}."
    notes = [*(glossary.notes if glossary else ()), *table.notes, line]
    return Summary(count, notes, {"clusters": found})
