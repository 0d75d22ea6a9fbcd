"""A Hugging Face encoder-decoder with its codec: opening, saving and beam search."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
import transformers
from safetensors import SafetensorError
from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer, GenerationConfig

from maintlex.core.errors import InputError, option
from maintlex.research.neural.codec import Codec, Symbols

BEAMS = 3
_BATCH_SIZE = 32
_SUBFOLDER = "network"


class Output(NamedTuple):
    """What a network wrote, without the end piece, and its own log-probability for each piece."""

    pieces: list[int]
    log_probabilities: list[float]


class Network:
    def __init__(self, model: Any, codec: Codec, max_length: int) -> None:
        self.model = model
        self.codec = codec
        self.max_length = max_length
        # A base may bring settings for another task, such as a ban on repeats or a least length.
        model.generation_config = GenerationConfig(
            decoder_start_token_id=model.generation_config.decoder_start_token_id,
            eos_token_id=codec.end,
            pad_token_id=codec.tokenizer.pad_token_id,
        )

    @classmethod
    def from_base(cls, base: str, max_length: int, dropout: float | None) -> Self:
        """Open a pretrained model, by its name on the Hugging Face hub or its folder."""
        _quieten_transformers()
        if (Path(base) / _SUBFOLDER).is_dir():  # One of our own models, to train further.
            base = str(Path(base) / _SUBFOLDER)
        elif (base.startswith(".") or Path(base).is_absolute()) and not Path(base).is_dir():
            raise InputError(
                f"There is no folder {base}. Check the name that {option('base')} gives."
            )
        try:
            config = AutoConfig.from_pretrained(base)
            for name in ("dropout_rate", "dropout"):
                if dropout is not None and hasattr(config, name):
                    setattr(config, name, dropout)
            model = AutoModelForSeq2SeqLM.from_pretrained(base, config=config, dtype=torch.float32)
            tokenizer = AutoTokenizer.from_pretrained(base)
        except (OSError, ValueError, SafetensorError) as error:
            raise InputError(
                f"Cannot open {base} as an encoder-decoder ({str(error).splitlines()[0]}). "
                f"Give {option('base')} a model's name on the Hugging Face hub, or its folder."
            ) from error
        max_length = min(max_length, getattr(config, "max_position_embeddings", max_length))
        return cls(model, Codec.suited_to(tokenizer), max_length)

    @classmethod
    def read(cls, folder: Path, saved: dict[str, Any]) -> Self:
        _quieten_transformers()
        # Resolved, so that a missing folder is never taken for a name on the hub.
        files = (folder / _SUBFOLDER).resolve(strict=True)
        try:
            model = AutoModelForSeq2SeqLM.from_pretrained(files, use_safetensors=True)
            tokenizer = AutoTokenizer.from_pretrained(files)
        except (OSError, ValueError, SafetensorError) as error:
            raise ValueError(str(error).splitlines()[0]) from error
        model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu")
        return cls(model, Codec(tokenizer, Symbols(**saved["symbols"])), saved["max_length"])

    def write(self, folder: Path) -> dict[str, Any]:
        self.model.save_pretrained(folder / _SUBFOLDER)
        self.codec.tokenizer.save_pretrained(folder / _SUBFOLDER)
        return {"symbols": self.codec.symbols._asdict(), "max_length": self.max_length}

    def generate(
        self,
        sources: Sequence[list[int]],
        limits: Sequence[int],
        constrain: Callable[[list[int]], transformers.LogitsProcessor] | None = None,
        renormalise: bool = False,
    ) -> list[Output]:
        """Search for each source's output, of at most its limit in pieces, the end included.

        `constrain` is given the indices of the sources in a batch.
        """
        self.model.eval()
        outputs: dict[int, Output] = {}
        for batch in _batches_by_length(sources):
            inputs = self.codec.tokenizer.pad(
                {"input_ids": [sources[index] for index in batch]}, return_tensors="pt"
            ).to(self.model.device)
            processors: list[transformers.LogitsProcessor] = [
                _EndAtLimit([limits[index] for index in batch], self.codec.end)
            ]
            if constrain:
                processors.append(constrain(batch))
            sequences = self.model.generate(
                **inputs,
                num_beams=BEAMS,
                max_new_tokens=max(limits[index] for index in batch),
                length_penalty=0.0,
                logits_processor=transformers.LogitsProcessorList(processors),
                renormalize_logits=renormalise,
            )
            outputs.update(zip(batch, self._scored(inputs, sequences), strict=True))
        return [outputs[index] for index in range(len(sources))]

    @torch.inference_mode()
    def _scored(self, inputs: Any, sequences: torch.Tensor) -> Iterator[Output]:
        # One more pass is cheaper than keeping every step's scores, and constraints do not sway it.
        logits = self.model(**inputs, decoder_input_ids=sequences[:, :-1], use_cache=False).logits
        for row, written in zip(logits, sequences[:, 1:], strict=True):
            pieces = [*written.tolist(), self.codec.end]
            length = pieces.index(self.codec.end)
            scores = row[:length].log_softmax(-1).gather(-1, written[:length, None])
            yield Output(pieces[:length], scores.flatten().tolist())


class _EndAtLimit(transformers.LogitsProcessor):
    """Gives each text a limit of its own, so that its output does not depend on its batch."""

    def __init__(self, limits: Sequence[int], end: int) -> None:
        self.limits = torch.tensor(limits).repeat_interleave(BEAMS)
        self.end = end

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.FloatTensor:
        due = (self.limits <= input_ids.shape[1]).to(scores.device)
        scores[due, : self.end] = -torch.inf
        scores[due, self.end + 1 :] = -torch.inf
        return scores  # type: ignore[return-value]


def _batches_by_length(sources: Sequence[list[int]]) -> Iterator[list[int]]:
    order = sorted(range(len(sources)), key=lambda index: len(sources[index]))
    for start in range(0, len(order), _BATCH_SIZE):
        yield order[start : start + _BATCH_SIZE]


def _quieten_transformers() -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
