"""The options that `train` and `experiments` share."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Annotated, Any

import typer

from maintlex.engines.settings import NeuralSettings


def neural_settings(arguments: Mapping[str, Any]) -> NeuralSettings:
    """Gather the command's arguments that are named after a neural setting."""
    return NeuralSettings(**{field.name: arguments[field.name] for field in fields(NeuralSettings)})


def _neural(text: str, *names: str, **limits: Any) -> Any:
    return typer.Option(*names, help=f"Neural engines: {text}", **limits)


Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Seed for every random choice.")]
Base = Annotated[str, _neural("the pretrained encoder-decoder, by hub name or folder.")]
Steps = Annotated[int, _neural("the most training steps.", min=1)]
BatchSize = Annotated[int, _neural("examples in each step.", min=1)]
MaxLength = Annotated[int, _neural("pieces in an input or output; longer texts are split.", min=32)]
LearningRate = Annotated[float, _neural("the peak learning rate.", min=0)]
Patience = Annotated[
    int, _neural("epochs without a better validation loss before it stops.", min=1)
]
Minutes = Annotated[float | None, _neural("a limit on the training time.", min=0.001)]
NoiseSteps = Annotated[int, _neural("steps of pre-training on synthetic noise.", min=0)]
Dropout = Annotated[float | None, _neural("replace the base's dropout rate.", min=0, max=0.9)]
FreezeEmbeddings = Annotated[
    bool, _neural("leave the embeddings as they are, for faster steps.", "--freeze-embeddings")
]
Cpu = Annotated[bool, _neural("train on the CPU even if there is a GPU.", "--cpu")]
