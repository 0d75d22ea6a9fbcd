"""Settings of the neural engines, kept here so that commands can name them without PyTorch."""

from dataclasses import dataclass
from enum import StrEnum


class Decoding(StrEnum):
    """Beam search with prefix constraints and renormalisation, constraints alone, or neither."""

    CONSTRAINED = "constrained"
    UNNORMALISED = "unnormalised"
    UNCONSTRAINED = "unconstrained"


@dataclass(frozen=True)
class NeuralSettings:
    """The defaults are the MaintNorm paper's, but for the learning rate, which is our choice."""

    base: str = "google/byt5-small"
    steps: int = 20_000
    batch_size: int = 16
    max_length: int = 256
    learning_rate: float = 3e-4
    patience: int = 5
    minutes: float | None = None
    noise_steps: int = 0
    dropout: float | None = None
    freeze_embeddings: bool = False
    cpu: bool = False
