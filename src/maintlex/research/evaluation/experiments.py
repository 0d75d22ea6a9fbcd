"""The MaintNorm paper's experiments, as tables beside its published figures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from maintlex.core.errors import InputError, option
from maintlex.research.evaluation.analysis import error_kind
from maintlex.research.evaluation.bootstrap import compare
from maintlex.research.evaluation.layout import table, verdict
from maintlex.research.evaluation.scores import Outcome, outcomes, tally
from maintlex.research.evaluation.trials import COMPANIES, Result, Trial, Trials
from maintlex.research.settings import NeuralSettings
from maintlex.research.training import EngineName

# From Bikaun, Hodkiewicz and Liu (W-NUT 2024). Columns: A, B and C, alone and with all; then all.
_PUBLISHED_ERR = {
    "published ByT5": (95.2, 96.6, 90.0, 96.6, 89.1, 92.4, 95.8),
    "published MFR": (90.9, None, 90.2, None, 78.6, None, 89.4),
    "published ÚFAL": (91.0, 91.3, 85.5, 86.5, 71.9, 71.5, 85.0),
}
_PUBLISHED_ERRORS = ("56 (50 + 6)", "48 (46 + 2)", "70 (53 + 7)")
_PUBLISHED_ALIGNMENT_ERRORS = (179, 67, 56, 10, 7, 11, 4, 4, 0, 0)
_TENTHS = range(1, 11)


def run_experiments(
    trials: Trials, engines: Sequence[str], parts: Sequence[str], workers: int
) -> str:
    """Run what the parts need and is not yet kept, and return their tables as Markdown."""
    engines = list(dict.fromkeys(engines))
    _check_choices(trials, engines, parts)
    needed = [Trial(engine) for engine in engines]
    if "companies" in parts:
        needed += [Trial(engine, (company,)) for engine in engines for company in COMPANIES]
    if "fractions" in parts:
        needed += [Trial(engine, tenths=n) for engine in engines for n in reversed(_TENTHS)]
    tables = _Tables(trials, trials.results(needed, workers), engines)
    sections = {
        "companies": tables.companies,
        "errors": tables.errors,
        "fractions": tables.fractions,
        "comparison": tables.comparison,
    }
    return "\n\n".join(text for name in sections if name in parts for text in sections[name]())


def _check_choices(trials: Trials, engines: Sequence[str], parts: Sequence[str]) -> None:
    if trials.neural != NeuralSettings() and not any(Trial(name).is_neural for name in engines):
        raise InputError(
            "No chosen engine takes neural settings, such as "
            f"{option('base')} or {option('steps')}. "
            f"Leave them out, or add {option('engine', 'seq2seq')}."
        )
    # A seq2seq model is compared with itself, with and without constraints.
    if set(parts) == {"comparison"} and len(engines) == 1 and engines[0] != EngineName.SEQ2SEQ:
        raise InputError(f"A comparison needs two engines. Add another {option('engine')}.")


class _Tables:
    def __init__(self, trials: Trials, results: dict[Trial, Result], engines: list[str]) -> None:
        self.corpus = trials.corpus
        self.results = results
        # An engine with several ways of decoding is several systems.
        self.engine_of = {system: name for name in engines for system in results[Trial(name)]}

    def companies(self) -> Iterator[str]:
        rows: list[list[Any]] = []
        for system, engine in self.engine_of.items():
            runs = []
            for company in COMPANIES:
                runs.append(self._outcomes(system, Trial(engine, (company,))))
                runs.append(self._outcomes(system, Trial(engine), company))
            runs.append(self._outcomes(system, Trial(engine)))
            rows.append([system, *(tally(run).err for run in runs)])
        rows += [[name, *figures] for name, figures in _PUBLISHED_ERR.items()]
        columns = [f"{company} / {data}" for company in COMPANIES for data in (company, "all")]
        yield "Test ERR by company (tested on / trained on):"
        yield table(["", *columns, "all / all"], rows, decimals=1)

    def errors(self) -> Iterator[str]:
        rows = []
        for system, engine in self.engine_of.items():
            row = [system]
            for company in COMPANIES:
                kinds = Counter(map(error_kind, self._outcomes(system, Trial(engine), company)))
                normalisation, masking = kinds["normalisation"], kinds["masking"]
                row.append(f"{normalisation + masking:,} ({normalisation:,} + {masking:,})")
            rows.append(row)
        columns = [
            f"{company}, of {sum(len(text.tokens) for text in self.corpus[company]['test']):,}"
            for company in COMPANIES
        ]
        yield "Wrong test tokens (normalisation + masking), trained on all:"
        yield table(["", *columns], [*rows, ["published ByT5", *_PUBLISHED_ERRORS]])

    def fractions(self) -> Iterator[str]:
        scores, misaligned = [], []
        for system, engine in self.engine_of.items():
            trials = [Trial(engine, tenths=n) for n in _TENTHS]
            scores.append([system, *(tally(self._outcomes(system, trial)).err for trial in trials)])
            counts = [self.results[trial][system]["alignment_errors"] for trial in trials]
            if None not in counts:
                misaligned.append([system, *counts])
        header = ["", *(f"{n * 10}%" for n in _TENTHS)]
        yield "Test ERR by share of the training texts:"
        yield table(header, scores, decimals=1)
        yield "Test texts with an alignment error, which only seq2seq can make:"
        yield table(header, [*misaligned, ["published ByT5", *_PUBLISHED_ALIGNMENT_ERRORS]])

    def comparison(self) -> Iterator[str]:
        runs = {name: self._outcomes(name, Trial(each)) for name, each in self.engine_of.items()}
        lines = []
        for first, second in combinations(runs, 2):
            found = compare(runs[second], runs[first])
            lines.append(f"- {second} against {first}: {verdict(found._asdict())}")
        if lines:
            yield "Paired bootstrap of test ERR, trained and tested on all:"
            yield "\n".join(lines)

    def _outcomes(self, system: str, trial: Trial, company: str | None = None) -> list[Outcome]:
        owners = [name for name in trial.companies for _ in self.corpus[name]["test"]]
        found = outcomes(trial.texts(self.corpus, "test"), self.results[trial][system]["targets"])
        return [each for each in found if company in (None, owners[each.text])]
