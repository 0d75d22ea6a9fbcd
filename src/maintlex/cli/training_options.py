"""The options that `train`, `experiments` and `corpus` share."""

from typing import Annotated, Any

import typer

from maintlex.cli.flags import Flag, flag

Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Seed for every random choice.")]


def _neural(text: str, *names: str, **limits: Any) -> Flag:
    return flag(None, f"Neural engines: {text}", *names, **limits)


# One for each field of NeuralSettings.
NEURAL_FLAGS: dict[str, Any] = {
    "base": _neural("the pretrained encoder-decoder, by hub name or folder."),
    "steps": _neural("the most training steps.", min=1),
    "batch_size": _neural("examples in each step.", min=1),
    "max_length": _neural("pieces in an input or output; longer texts are split.", min=32),
    "learning_rate": _neural("the peak learning rate.", min=0),
    "patience": _neural("epochs without a better validation loss before it stops.", min=1),
    "minutes": _neural("a limit on the training time.", min=0.001),
    "noise_steps": _neural("steps of pre-training on synthetic noise.", min=0),
    "dropout": _neural("replace the base's dropout rate.", min=0, max=0.9),
    "freeze_embeddings": _neural(
        "leave the embeddings as they are, for faster steps.", "--freeze-embeddings"
    ),
    "cpu": _neural("train on the CPU even if there is a GPU.", "--cpu"),
}
