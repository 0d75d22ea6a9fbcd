"""Figures as text, in tables that read well in a terminal and are valid Markdown."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any


def table(header: Sequence[str], rows: Sequence[Sequence[Any]], decimals: int = 2) -> str:
    cells = [[_cell(value, decimals) for value in row] for row in [header, *rows]]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    return "\n".join(
        f"| {' | '.join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])} |"
        for row in cells
    )


def profile_table(profiles: Mapping[str, Mapping[str, Any]]) -> str:
    columns = [dict(_flattened(each)) for each in profiles.values()]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    return table(["", *profiles], rows, decimals=1)


def evaluation_text(figures: Mapping[str, Any]) -> str:
    low, high = figures["err_interval"]
    scores = {
        "All tokens": figures,
        "Case-blind": figures["case_blind"],
        "Seen in training": figures["seen"],
        "Unseen": figures["unseen"],
    }
    keys = ("err", "precision", "recall", "tp", "fp", "fn")
    parts = [
        f"ERR {figures['err']:.2f} (95% interval {low:.2f} to {high:.2f}) "
        f"on {figures['tokens']:,} tokens in {figures['texts']:,} texts",
        table(
            ["", "ERR", "Precision", "Recall", "TP", "FP", "FN"],
            [[name, *(score[key] for key in keys)] for name, score in scores.items() if score],
        ),
    ]
    if masks := [[f"<{kind}>", *n.values()] for kind, n in figures["masks"].items() if n["gold"]]:
        parts.append(table(["Mask", "In gold", "Found", "Recall"], masks))
    errors = figures["errors"]
    lines = [
        f"Errors: {errors['normalisation']:,} of normalisation, {errors['masking']:,} of masking"
    ]
    if figures["alignment_errors"] is not None:
        lines.append(f"Alignment errors: {figures['alignment_errors']:,} texts")
    if other := figures["against"]:
        lines.append(f"Against {other['name']} (ERR {other['err']:.2f}): {verdict(other)}")
    lines.append(f"Signature: {figures['signature']}")
    return "\n\n".join([*parts, "\n".join(lines)])


def verdict(comparison: Mapping[str, Any]) -> str:
    low, high = comparison["interval"]
    finding = "they differ" if comparison["p_value"] < 0.05 else "this could be chance"
    return (
        f"{comparison['difference']:+.2f} (95% interval {low:+.2f} to {high:+.2f}), "
        f"p = {comparison['p_value']:.3f}, so {finding}"
    )


def _flattened(profile: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in profile.items():
        if name == "masks":
            yield from ((f"<{kind}>", count) for kind, count in value.items())
        elif isinstance(value, Mapping):
            yield from _flattened(value)
        else:
            yield name[0].upper() + name[1:].replace("_", " "), value


def _cell(value: Any, decimals: int) -> str:
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    if isinstance(value, int):
        return f"{value:,}"
    return "" if value is None else str(value)
