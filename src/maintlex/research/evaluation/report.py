"""The result of `evaluate`: its figures, and its list of errors."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.research.evaluation.analysis import analyse, error_kind
from maintlex.research.evaluation.bootstrap import compare
from maintlex.research.evaluation.scores import tally
from maintlex.research.evaluation.systems import Run, read_predictions, run_model, signature

ERROR_COLUMNS = ("text_number", "token_number", "token", "gold", "predicted", "kind", "text")


def figures_of(run: Run, gold: Sequence[LabelledText], against: str | None) -> dict[str, Any]:
    """`against` names a model or a file of predictions to compare with."""
    figures = analyse(run.results, run.has_seen)
    figures["alignment_errors"] = run.alignment_errors
    figures["against"] = None
    if against:
        is_file = Path(against).is_file()
        other = read_predictions(Path(against), gold) if is_file else run_model(against, gold)
        figures["against"] = {
            "name": against,
            "err": tally(other.results).err,
            **compare(run.results, other.results)._asdict(),
            "signature": signature(other, gold),
        }
    figures["signature"] = signature(run, gold)
    return figures


def error_rows(run: Run, gold: Sequence[LabelledText]) -> list[tuple[int | str, ...]]:
    return [
        (each.text + 1, each.position + 1, *each[2:], kind, gold[each.text].text)
        for each in run.results
        if (kind := error_kind(each))
    ]
