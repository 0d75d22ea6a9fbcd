"""Everything that `evaluate` says about one set of predictions."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from maintlex.core.edits import MASK_KINDS, TAG
from maintlex.research.evaluation.bootstrap import err_interval
from maintlex.research.evaluation.scores import Outcome, Score, tally


def analyse(results: Sequence[Outcome], has_seen: Callable[[str], bool] | None) -> dict[str, Any]:
    """Return the figures as plain data. Without `has_seen`, `seen` and `unseen` are None."""
    errors = Counter(map(error_kind, results))
    figures = {
        **_figures(tally(results)),
        "err_interval": list(err_interval(results)),
        "texts": len({result.text for result in results}),
        "tokens": len(results),
        "case_blind": _figures(tally(map(_case_blind, results))),
        "masks": _mask_recall(results),
        "errors": {kind: errors[kind] for kind in ("normalisation", "masking")},
        "seen": None,
        "unseen": None,
    }
    if has_seen:
        for name, wanted in (("seen", True), ("unseen", False)):
            part = [result for result in results if has_seen(result.token) == wanted]
            figures[name] = {**_figures(tally(part)), "tokens": len(part)}
    return figures


def error_kind(result: Outcome) -> str | None:
    """A wrong token is a masking error if its tags are wrong, and else one of normalisation."""
    if result.predicted == result.gold:
        return None
    same_tags = TAG.findall(result.predicted) == TAG.findall(result.gold)
    return "normalisation" if same_tags else "masking"


def _figures(score: Score) -> dict[str, Any]:
    rates = {"err": score.err, "precision": score.precision, "recall": score.recall}
    return {**rates, **score._asdict()}


def _case_blind(result: Outcome) -> Outcome:
    text, position, token, gold, predicted = result
    return Outcome(text, position, token.lower(), gold.lower(), predicted.lower())


def _mask_recall(results: Sequence[Outcome]) -> dict[str, dict[str, Any]]:
    """A mask is found if its token has a tag of its kind and none of its later tokens shows."""
    wanted: Counter[str] = Counter()
    found: Counter[str] = Counter()
    rest_shows = False
    for result in reversed(results):
        if result.gold:
            tags = Counter(TAG.findall(result.gold))
            wanted += tags
            if not (rest_shows and result.gold.endswith(">")):
                found += tags & Counter(TAG.findall(result.predicted))
        shows = bool(TAG.sub("", result.predicted).strip())
        rest_shows = not result.gold and result.position > 0 and (rest_shows or shows)
    return {
        kind: {
            "gold": wanted[kind],
            "found": found[kind],
            "recall": 100 * found[kind] / wanted[kind] if wanted[kind] else None,
        }
        for kind in MASK_KINDS
    }
