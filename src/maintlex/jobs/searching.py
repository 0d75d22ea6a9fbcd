"""`search`."""

import sys
from contextlib import ExitStack
from pathlib import Path

from maintlex.core.outputs import refuse_overwrite
from maintlex.core.progress import Tracker
from maintlex.jobs.groups import Embedding, Preparing, Reading, Writing, as_file
from maintlex.jobs.keywords import job
from maintlex.jobs.kinds import Count
from maintlex.jobs.summary import Summary
from maintlex.tables.sources import joined_texts, replayable, rows_at


@job
def search(
    source: Path,
    query: str,
    output: Path | None = None,
    *,
    top: Count = 10,
    preparing: Preparing,
    embedding: Embedding,
    reading: Reading,
    writing: Writing,
    tracker: Tracker,
) -> Summary:
    """Find the past orders that are most like a query. They are the summary's `hits`."""
    from maintlex.similarity.search import nearest_texts

    refuse_overwrite([as_file(output), embedding.cache], [source, *preparing.files])
    normaliser = preparing.load_normaliser()
    with reading.open(source) as table, ExitStack() as stack:
        chosen, batches = table.text_columns(reading.column), replayable(table)
        headings = [table.new_column("similarity"), table.new_column("row"), *table.columns]
        opening = writing.open(output, headings, source=table, all_rows=False)
        # A bad file name stops the run before the slow part; standard output waits for a result.
        writer = stack.enter_context(opening) if as_file(output) else None
        read = tracker.follow("Reading", batches(), table.estimate_rows)
        texts = [sys.intern(text) for batch in read for text in joined_texts(batch, chosen)]
        embedder = embedding.load_encoder()
        advance = tracker.step("Searching", lambda: len(texts))
        nearest = nearest_texts(query, texts, normaliser, embedder, top, advance)
        found = rows_at(batches(), [hit.position for hit in nearest])
        rows = [[round(hit.similarity, 3), *row] for hit, row in zip(nearest, found, strict=True)]
        if output:
            (writer or stack.enter_context(opening)).write_rows(rows)
    text_first = dict.fromkeys([*headings[:2], *chosen])
    hits = [text_first | dict(zip(headings, row, strict=True)) for row in rows]
    notes = [*(normaliser.glossary.notes if normaliser.glossary else ()), *table.notes]
    if not hits:
        notes.append("No order is like the query.")
    return Summary(len(texts), notes, {"hits": len(hits)}, hits)
