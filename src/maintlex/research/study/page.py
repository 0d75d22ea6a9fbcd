"""Writes a study's results as JSON and as one offline page."""

import json
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from maintlex.report.offline import render_page
from maintlex.research.study.real_labels import FEW_EXAMPLES
from maintlex.research.study.spread import FEWEST_FOR_INTERVAL

FORMAT_VERSION = 1
RESULTS = "study.json"
PAGE = "study.html"
_HERE = Path(__file__).parent


class Measure(NamedTuple):
    """A row of the summary. Higher is better. One that is `relative` is itself a change."""

    title: str
    by_variant: Mapping[str, Mapping[str, Any]]
    relative: bool = False


def summary_measures(results: Mapping[str, Any]) -> list[Measure]:
    measures = []
    if kmeans := results["kmeans"]:
        measures += [
            Measure("K-Means improvement at K = 7", kmeans["improvement_at_7"], True),
            Measure("K-Means improvement above K = 5", kmeans["improvement_above_5"], True),
        ]
    if lstm := results["lstm"]:
        titles = {"fault": "fault", "action": "action", "both": "fault and action"}
        measures += [Measure(f"LSTM accuracy, {titles[o]}", v) for o, v in lstm["accuracy"].items()]
    titles = {
        "nmi": "NMI",
        "nmi_on_map": "NMI on the map",
        "accuracy": "accuracy",
        "accuracy_few": f"accuracy from up to {FEW_EXAMPLES} examples",
    }
    for column, scores in results["real_labels"].items():
        measures += [Measure(f"{column}: {title}", scores[key]) for key, title in titles.items()]
    return measures


def verdict(change: Mapping[str, Any] | None) -> str:
    """Return "better" or "worse" if the change's 95% interval leaves out zero, else ""."""
    if not change or change["interval"] is None or abs(change["mean"]) <= change["interval"]:
        return ""
    return "better" if change["mean"] > 0 else "worse"


def answer(results: Mapping[str, Any]) -> str:
    """Say whether the glossary helped, going by the raw text against the substituted."""
    measures = summary_measures(results)
    if not results["variants"]["substituted"]["changed"]:
        return "The glossary did not help: it changes none of these texts as they were typed."
    if not _can_tell(results):
        return "This run cannot say whether the glossary helped: it has too few seeds or texts."
    verdicts = [verdict(measure.by_variant["substituted"]["change"]) for measure in measures]
    better, worse, count = verdicts.count("better"), verdicts.count("worse"), len(verdicts)
    if better and worse:
        return (
            f"The glossary had a mixed effect: {better} of {count} measures rose, and {worse} fell."
        )
    if worse:
        return f"The glossary did not help: {worse} of {count} measures fell, and none rose."
    if not better:
        return (
            f"The glossary made no clear difference: none of {count} measures moved beyond chance."
        )
    # Among many measures, one may rise by chance.
    claim = "helped" if better * 3 >= count else "may have helped a little"
    return f"The glossary {claim}: {better} of {count} measures rose, and none fell."


def _can_tell(results: Mapping[str, Any]) -> bool:
    seeds = results["settings"]["seeds"]
    return bool(summary_measures(results)) and len(seeds) >= FEWEST_FOR_INTERVAL


def summary_lines(results: Mapping[str, Any]) -> list[str]:
    """Give the answer, and then for each variant on how many measures it differs from raw."""
    measures, lines = summary_measures(results), [answer(results)]
    if not _can_tell(results):
        return lines
    for variant in list(results["variants"])[1:]:
        verdicts = [verdict(measure.by_variant[variant]["change"]) for measure in measures]
        lines.append(
            f"{variant.capitalize()}: better than raw on {verdicts.count('better')} of "
            f"{len(measures)} measures, worse on {verdicts.count('worse')}, and within the spread "
            f"over seeds on {verdicts.count('')}."
        )
    return lines


def write_study(results: Mapping[str, Any], folder: Path) -> None:
    """Fill `folder`, which exists."""
    stamped = {"format": FORMAT_VERSION, "maintlex": version("maintlex"), **results}
    (folder / RESULTS).write_text(json.dumps(stamped, ensure_ascii=False), encoding="utf-8")
    drawn = ("kmeans", "lstm", "maps", "texts", "labels", "keyword_actions")
    page = render_page(
        _HERE / "templates" / "study.html",
        [_HERE / "static" / "study.css", _HERE / "static" / "study.js"],
        {key: results[key] for key in drawn},
        title=f"Does the glossary help on {results['settings']['input']}?",
        measures=summary_measures(results),
        conclusions=summary_lines(results),
        verdict=verdict,
        **results,
    )
    (folder / PAGE).write_text(page, encoding="utf-8")
