"""`maintlex experiments`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from maintlex.cli import training_options as options
from maintlex.cli.progress import note
from maintlex.cli.registry import Commands
from maintlex.research.settings import NeuralSettings


class Contestant(StrEnum):
    LEAVE_AS_IS = "leave-as-is"
    MFR = "mfr"
    RANKER = "ranker"
    SEQ2SEQ = "seq2seq"
    TOKEN = "token"


class Part(StrEnum):
    COMPANIES = "companies"
    ERRORS = "errors"
    FRACTIONS = "fractions"
    COMPARISON = "comparison"


def register(commands: Commands) -> None:
    commands.add(experiments, **options.NEURAL_FLAGS)


def experiments(
    maintnorm: Annotated[Path, typer.Argument(help="The folder that 'corpus fetch' wrote.")],
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="DIR", help="Finished trainings are kept here and reused."
        ),
    ] = Path("maintlex-experiments"),
    engine: Annotated[
        list[Contestant] | None,
        typer.Option(help="Repeat it for more. Default: leave-as-is, mfr and ranker."),
    ] = None,
    part: Annotated[
        list[Part] | None, typer.Option(help="Repeat it for more. Default: all four.")
    ] = None,
    workers: Annotated[
        int, typer.Option(metavar="N", min=1, max=61, help="Trainings to run at a time.")
    ] = 1,
    seed: options.Seed = 0,
    *,
    neural: NeuralSettings,
) -> None:
    """Rerun the MaintNorm paper's experiments, beside its figures.

    Each engine is trained 13 times for all four parts.

    Example: maintlex experiments maintnorm --engine mfr --engine ranker --workers 2
    """
    from maintlex.research.evaluation.experiments import run_experiments
    from maintlex.research.evaluation.trials import Trials, read_maintnorm

    trials = Trials(read_maintnorm(maintnorm), output, seed, neural, note)
    engines = engine or [Contestant.LEAVE_AS_IS, Contestant.MFR, Contestant.RANKER]
    print(run_experiments(trials, list(map(str, engines)), part or list(Part), workers))
