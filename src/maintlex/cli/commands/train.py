"""`maintlex train`."""

from pathlib import Path
from typing import Annotated

import typer

from maintlex.cli import training_options as options
from maintlex.cli.progress import note
from maintlex.cli.registry import Commands
from maintlex.research.settings import NeuralSettings
from maintlex.research.training import EngineName, Recipe, train_to_folder


def register(commands: Commands) -> None:
    commands.add(train, **options.NEURAL_FLAGS)


def train(
    corpus: Annotated[
        list[Path],
        typer.Argument(help="Labelled texts (.norm, .brackets or .jsonl), one file for each site."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")],
    engine: Annotated[EngineName, typer.Option(help="The kind of model.")] = EngineName.RANKER,
    validation: Annotated[
        Path | None,
        typer.Option(help="Neural engines: other labelled texts, to tell when to stop."),
    ] = None,
    seed: options.Seed = 0,
    language: Annotated[
        str, typer.Option(help="Ranker: a language code such as en or sv, 'auto' or 'none'.")
    ] = "auto",
    *,
    neural: NeuralSettings,
) -> None:
    """Train a model on labelled texts, for `clean --model`.

    If a neural engine's training is interrupted, the same command resumes it.

    Example: maintlex train site_a.norm site_b.norm -o my-model
    """
    code = language.strip().lower()
    recipe = Recipe(engine, seed, None if code == "none" else code, neural)
    train_to_folder(recipe, corpus, validation, output, note)
