"""The options that `train` and `experiments` share."""

from collections.abc import Callable
from inspect import Parameter, signature
from typing import Annotated, Any

import typer

from maintlex.research.settings import NeuralSettings

Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Seed for every random choice.")]


def _neural(name: str, kind: Any, text: str, **limits: Any) -> Parameter:
    option = typer.Option(f"--{name.replace('_', '-')}", help=f"Neural engines: {text}", **limits)
    default = getattr(NeuralSettings, name)
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )


_NEURAL_OPTIONS = (
    _neural("base", str, "the pretrained encoder-decoder, by hub name or folder."),
    _neural("steps", int, "the most training steps.", min=1),
    _neural("batch_size", int, "examples in each step.", min=1),
    _neural("max_length", int, "pieces in an input or output; longer texts are split.", min=32),
    _neural("learning_rate", float, "the peak learning rate.", min=0),
    _neural("patience", int, "epochs without a better validation loss before it stops.", min=1),
    _neural("minutes", float | None, "a limit on the training time.", min=0.001),
    _neural("noise_steps", int, "steps of pre-training on synthetic noise.", min=0),
    _neural("dropout", float | None, "replace the base's dropout rate.", min=0, max=0.9),
    _neural("freeze_embeddings", bool, "leave the embeddings as they are, for faster steps."),
    _neural("cpu", bool, "train on the CPU even if there is a GPU."),
)


def with_neural_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show a command's `neural: NeuralSettings` to Typer as one option for each setting."""

    def gathering(**arguments: Any) -> None:
        settings = {option.name: arguments.pop(option.name) for option in _NEURAL_OPTIONS}
        command(**arguments, neural=NeuralSettings(**settings))

    # Not functools.wraps: --config unwraps a command to find the types of its options.
    gathering.__name__, gathering.__doc__ = command.__name__, command.__doc__
    own = signature(command)
    shown = [*(each for each in own.parameters.values() if each.name != "neural"), *_NEURAL_OPTIONS]
    gathering.__signature__ = own.replace(parameters=shown)  # type: ignore[attr-defined]
    gathering.__annotations__ = {each.name: each.annotation for each in shown}
    return gathering
