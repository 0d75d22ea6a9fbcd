"""Packs the orders and findings into the report page, which counts and filters them itself."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from maintlex.report.findings import Findings
from maintlex.report.offline import STATIC, render_page
from maintlex.report.orders import Orders

_TEMPLATE = Path(__file__).parent / "templates" / "report.html"
_SCRIPTS = ("selection", "overview", "trend", "assets", "map", "clusters", "orders", "report")
_UNIX_EPOCH = date(1970, 1, 1)


def render_report(orders: Orders, findings: Findings, title: str, method: dict[str, str]) -> str:
    """`method` names the settings, for the foot of the page."""
    texts, text_of_row = findings.texts, findings.text_of_row
    point_of = {meaning: point for point, meaning in enumerate(findings.points)}
    dated = [day for day in orders.dates or () if day]
    days = [(day - _UNIX_EPOCH).days if day else None for day in orders.dates or ()]
    data = {
        "texts": {
            "raw": [text.raw for text in texts],
            "clean": [text.clean for text in texts],
            "cluster": [findings.cluster_of(text) for text in texts],
            "point": [point_of.get(text.meaning, -1) for text in texts],
            "fault": _encode([text.label.fault for text in texts]),
            "action": _encode([text.label.action for text in texts]),
            "ambiguous": [int(text.label.status == "ambiguous") for text in texts],
        },
        "rows": {
            "number": orders.rows,
            "order": orders.numbers,
            "text": text_of_row,
            "asset": orders.assets and _encode(orders.assets),
            "day": days or None,
            "cost": orders.costs,
            "repeatGap": findings.repeat_gaps,
        },
        "categories": [{"title": name, **_encode(v)} for name, v in orders.categories.items()],
        "clusters": [cluster._asdict() for cluster in findings.clusters],
        "points": list(findings.points.values()),
        "repeatDays": findings.repeat_days,
    }
    return render_page(
        _TEMPLATE,
        [STATIC / f"{name}.js" for name in _SCRIPTS],
        data,
        title=title,
        method=method,
        row_count=len(text_of_row),
        period=sorted({min(dated), max(dated)}) if dated else [],
        undated=len(orders.dates) - len(dated) if orders.dates else 0,
        uncosted=sum(cost is None for cost in orders.costs or ()),
        totals=len(orders.totals),
        headings=orders.headings,
        repeat_days=findings.repeat_days,
        point_count=len(findings.points),
        meaning_count=len(findings.cluster_of_meaning),
        cooccurrence=findings.cooccurrence,
    )


def _encode(values: Sequence[str]) -> dict[str, object]:
    """Store each name once, and for each value its number. An empty value is -1."""
    names = [name for name, _ in Counter(values).most_common() if name]
    number_of = {name: number for number, name in enumerate(names)}
    return {"names": names, "codes": [number_of.get(value, -1) for value in values]}
