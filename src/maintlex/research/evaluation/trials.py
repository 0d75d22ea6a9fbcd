"""The MaintNorm paper's trainings, each run once and kept."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import replace
from importlib.metadata import version
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

from maintlex.core.errors import InputError
from maintlex.core.outputs import atomic_file
from maintlex.normalise.baselines import LeaveAsIs
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.corpus.norm import read_norm
from maintlex.normalise.engine import Engine
from maintlex.research.corpus.split import PARTS, shuffled
from maintlex.research.evaluation.scores import predict
from maintlex.research.evaluation.systems import corpus_fingerprint, fingerprint
from maintlex.research.settings import Decoding, NeuralSettings
from maintlex.research.training import EngineName, Recipe, trained

COMPANIES = ("A", "B", "C")
_FORMAT_VERSION = 1

# Each company's train, val and test texts.
Corpus = dict[str, dict[str, list[LabelledText]]]
# For each way of decoding: the targets of each test text, and the count of alignment errors.
Result = dict[str, dict[str, Any]]


class Trial(NamedTuple):
    """One training, on some tenths of some companies' texts, tested on the same companies."""

    engine: str
    companies: tuple[str, ...] = COMPANIES
    tenths: int = 10

    def __str__(self) -> str:
        return f"{self.engine}-{''.join(self.companies)}-{self.tenths * 10}"

    @property
    def is_neural(self) -> bool:
        return self.engine != LeaveAsIs.name and EngineName(self.engine).is_neural

    def texts(self, corpus: Corpus, part: str) -> list[LabelledText]:
        return [text for company in self.companies for text in corpus[company][part]]


def read_maintnorm(folder: Path) -> Corpus:
    corpus: Corpus = {company: {} for company in COMPANIES}
    for company in COMPANIES:
        for part in PARTS:
            path = folder / f"company_{company.lower()}" / f"{part}.norm"
            corpus[company][part] = read_norm(path) if path.is_file() else []
            if not corpus[company][part]:
                raise InputError(
                    f"{path} is missing or empty. "
                    "Give the folder that 'maintlex corpus fetch' wrote."
                )
    return corpus


class Trials:
    """Runs trials, and keeps each result in a file named for all that it depends on."""

    def __init__(
        self,
        corpus: Corpus,
        folder: Path,
        seed: int,
        neural: NeuralSettings,
        report: Callable[[str], None],
    ) -> None:
        self.corpus = corpus
        self.folder = folder
        self.seed = seed
        self.neural = neural
        self.report = report
        self._data = corpus_fingerprint(
            text for parts in corpus.values() for texts in parts.values() for text in texts
        )

    def results(self, trials: Sequence[Trial], workers: int) -> dict[Trial, Result]:
        if self.folder.is_file():
            raise InputError(f"{self.folder} is a file. Give a folder for the results.")
        self.folder.mkdir(parents=True, exist_ok=True)
        wanted = [trial for trial in dict.fromkeys(trials) if not self._path(trial).exists()]
        for done, trial in enumerate(self._run_all(wanted, workers), start=1):
            self.report(f"Finished {trial} ({done} of {len(wanted)}).")
        return {trial: self._read(trial) for trial in trials}

    def _run_all(self, trials: Sequence[Trial], workers: int) -> Iterator[Trial]:
        if workers == 1:
            yield from map(self._run, trials)
            return
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _use_one_thread)
        try:
            for future in as_completed([pool.submit(self._run, trial) for trial in trials]):
                yield future.result()
        finally:
            pool.shutdown(cancel_futures=True)

    def _run(self, trial: Trial) -> Trial:
        if trial.engine == LeaveAsIs.name:
            self._test(trial, LeaveAsIs())
            return trial
        sites = [self._share(company, trial.tenths) for company in trial.companies]
        with trained(
            Recipe(EngineName(trial.engine), self.seed, neural=self.neural),
            sites,
            trial.texts(self.corpus, "val"),
            self._path(trial).with_suffix(".checkpoints"),
            lambda line: self.report(f"{trial}: {line}"),
        ) as engine:
            self._test(trial, engine)
        return trial

    def _share(self, company: str, tenths: int) -> list[LabelledText]:
        """Each share holds the smaller ones. The whole keeps its order, which breaks MFR's ties."""
        texts = self.corpus[company]["train"]
        if tenths == 10:
            return texts
        return shuffled(texts, self.seed)[: max(1, len(texts) * tenths // 10)]

    def _test(self, trial: Trial, engine: Engine) -> None:
        gold = trial.texts(self.corpus, "test")
        result: Result = {}
        if hasattr(engine, "decoding") and hasattr(engine, "alignment_errors"):
            for decoding in (Decoding.UNCONSTRAINED, Decoding.CONSTRAINED):
                engine.decoding, engine.alignment_errors = decoding, 0
                result[f"{engine.name} {decoding}"] = {
                    "targets": predict(engine, gold),
                    "alignment_errors": engine.alignment_errors,
                }
        else:
            result[engine.name] = {"targets": predict(engine, gold), "alignment_errors": None}
        with atomic_file(self._path(trial)) as draft:
            draft.write_text(json.dumps({"format": _FORMAT_VERSION, "systems": result}))

    def _read(self, trial: Trial) -> Result:
        path = self._path(trial)
        try:
            return dict(json.loads(path.read_text())["systems"])
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{path} is damaged. Delete it, and it will be made again.") from None

    def _path(self, trial: Trial) -> Path:
        neural = replace(self.neural, cpu=False) if trial.is_neural else None
        inputs = (_FORMAT_VERSION, version("maintlex"), self._data, self.seed, neural)
        return self.folder / f"{trial}-{fingerprint([repr(inputs).encode()])}.json"


def _use_one_thread() -> None:
    # The variable reaches libraries that are loaded later, such as PyTorch.
    os.environ["OMP_NUM_THREADS"] = "1"
    threadpool_limits(1)
