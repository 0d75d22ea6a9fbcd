"""The input's rows again, with what the report found for each."""

from collections.abc import Iterable, Iterator

from maintlex.report.findings import Findings
from maintlex.report.orders import Orders
from maintlex.tables import Batch, Cell


def added_columns(orders: Orders) -> list[str]:
    columns = ["cluster", "cluster_name", "fault", "action", "label_status"]
    return [*columns, "repeat_after_days"] if orders.assets and orders.dates else columns


def rows_with_findings(
    batches: Iterable[Batch], orders: Orders, findings: Findings
) -> Iterator[list[Cell]]:
    """Yield each order's own cells, then those of `added_columns`."""
    every = (cells for batch in batches for cells in zip(*batch.cells.values(), strict=True))
    own = (cells for position, cells in enumerate(every) if position not in orders.left_out)
    for row, (cells, number) in enumerate(zip(own, findings.text_of_row, strict=True)):
        text = findings.texts[number]
        cluster = findings.cluster_of(text)
        named = [cluster + 1, findings.clusters[cluster].name] if cluster >= 0 else [None, ""]
        repeat = [findings.repeat_gaps[row] or None] if findings.repeat_gaps else []
        yield [*cells, *named, text.label.fault, text.label.action, text.label.status, *repeat]
