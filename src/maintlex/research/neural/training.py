"""Fine-tuning through Transformers' Trainer, with checkpoints that a later run can resume."""

import hashlib
import json
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from transformers import (
    DataCollatorForSeq2Seq,
    EarlyStoppingCallback,
    PrinterCallback,
    Trainer,
    TrainerCallback,
    TrainingArguments,
)
from transformers.trainer_pt_utils import LengthGroupedSampler

from maintlex.core.edits import TAG
from maintlex.core.errors import InputError, option
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.research.neural.engine import NeuralEngine
from maintlex.research.neural.network import Network
from maintlex.research.neural.noise import noisy_texts
from maintlex.research.settings import NeuralSettings

_RUN_FILE = "run.txt"
_CLOCK_FILE = "clock.json"
_SECONDS_BETWEEN_CHECKPOINTS = 600
_STEPS_BETWEEN_REPORTS = 25
_WARM_UP = 0.02
_SHARE_OF_TIME_FOR_NOISE = 0.25


def train_neural(
    kind: type[NeuralEngine],
    texts: Sequence[LabelledText],
    validation: Sequence[LabelledText],
    settings: NeuralSettings,
    *,
    seed: int,
    checkpoints: Path,
    report: Callable[[str], None],
) -> NeuralEngine:
    """Train an engine, going on from `checkpoints` if the same run was interrupted there."""
    run = repr((kind.name, replace(settings, cpu=False), seed, list(texts), list(validation)))
    fingerprint = hashlib.sha256(run.encode()).hexdigest()
    _refuse_another_run(checkpoints, fingerprint)
    network = Network.from_base(settings.base, settings.max_length, settings.dropout)
    network.model.get_input_embeddings().requires_grad_(not settings.freeze_embeddings)
    engine = kind(
        network,
        seen=(token for text in texts for token in text.tokens),
        masks=(mask for text in texts for mask in TAG.findall(" ".join(text.targets))),
    )
    if not any(any(engine.examples(text)) for text in texts):
        raise InputError(
            f"No token of the corpus fits the length limit. Raise {option('max_length')}."
        )
    checkpoints.mkdir(exist_ok=True)
    (checkpoints / _RUN_FILE).write_text(fingerprint)
    if settings.noise_steps:
        minutes = settings.minutes and settings.minutes * _SHARE_OF_TIME_FOR_NOISE
        noise = noisy_texts(texts, settings.noise_steps * settings.batch_size, seed)
        phase = replace(settings, steps=settings.noise_steps, minutes=minutes)
        if _last_checkpoint(checkpoints / "training") is None:
            _fit(engine, noise, (), phase, seed, checkpoints / "noise", report)
        if settings.minutes and minutes:
            settings = replace(settings, minutes=settings.minutes - minutes)
    _fit(engine, texts, validation, settings, seed, checkpoints / "training", report)
    # The Trainer leaves NaN out of the losses that it reports.
    if not all(weights.isfinite().all() for weights in network.model.parameters()):
        discard_checkpoints(checkpoints)
        raise InputError(
            f"Training diverged, so no model was written. Lower {option('learning_rate')}."
        )
    return engine


def discard_checkpoints(checkpoints: Path) -> None:
    if (checkpoints / _RUN_FILE).is_file():
        shutil.rmtree(checkpoints)


def _refuse_another_run(checkpoints: Path, fingerprint: str) -> None:
    run_file = checkpoints / _RUN_FILE
    if checkpoints.exists() and not (run_file.is_file() and run_file.read_text() == fingerprint):
        raise InputError(
            f"{checkpoints} is not from a run with this corpus and these settings. "
            "Repeat that run's command to resume it, or delete the folder to start afresh."
        )


def _fit(
    engine: NeuralEngine,
    texts: Sequence[LabelledText],
    validation: Sequence[LabelledText],
    settings: NeuralSettings,
    seed: int,
    folder: Path,
    report: Callable[[str], None],
) -> None:
    model = engine.network.model
    examples, held_out = _dataset(engine, texts), _dataset(engine, validation)
    last = _last_checkpoint(folder)
    clock = _Clock(folder, settings, last, report)
    arguments = TrainingArguments(
        output_dir=str(folder),
        max_steps=settings.steps,
        per_device_train_batch_size=settings.batch_size,
        per_device_eval_batch_size=settings.batch_size,
        learning_rate=settings.learning_rate,
        eval_strategy="epoch" if held_out else "no",
        save_strategy="epoch" if held_out else "no",
        save_total_limit=2,
        load_best_model_at_end=bool(held_out),
        restore_callback_states_from_checkpoint=True,
        logging_steps=_STEPS_BETWEEN_REPORTS,
        disable_tqdm=True,
        report_to="none",
        use_cpu=settings.cpu,
        dataloader_pin_memory=False,
        seed=seed,
    )
    trainer = _TimedTrainer(
        clock,
        model=model,
        args=arguments,
        train_dataset=examples,
        eval_dataset=sorted(held_out, key=lambda example: len(example["labels"])) or None,
        data_collator=DataCollatorForSeq2Seq(engine.network.codec.tokenizer, model),
        callbacks=[clock, *([EarlyStoppingCallback(settings.patience)] if held_out else [])],
    )
    trainer.remove_callback(PrinterCallback)
    if last:
        report(f"Resuming from {last}.")
    trainer.train(resume_from_checkpoint=str(last) if last else None)


def _dataset(engine: NeuralEngine, texts: Sequence[LabelledText]) -> Any:
    return [
        {"input_ids": source, "labels": target}
        for text in texts
        for source, target in engine.examples(text)
    ]


def _last_checkpoint(folder: Path) -> Path | None:
    # The clock is written last, so a checkpoint that was cut short has none.
    whole = [clock.parent for clock in folder.glob(f"checkpoint-*/{_CLOCK_FILE}")]
    return max(whole, key=lambda path: int(path.name.rpartition("-")[2]), default=None)


class _Clock(TrainerCallback):
    """Keeps the time across resumed runs, and reports, saves and stops by it."""

    def __init__(
        self,
        folder: Path,
        settings: NeuralSettings,
        resumed: Path | None,
        report: Callable[[str], None],
    ) -> None:
        self.folder = folder
        self.settings = settings
        self.report = report
        self.last_saved = time.monotonic()
        spent: float = json.loads((resumed / _CLOCK_FILE).read_text()) if resumed else 0.0
        self.started = self.last_saved - spent

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started

    def progress(self, step: int) -> float:
        """Return the share that is spent of the steps or of the time, whichever is greater."""
        minutes = self.settings.minutes
        return max(step / self.settings.steps, self.seconds / 60 / minutes if minutes else 0.0)

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if self.progress(state.global_step) >= 1:
            control.should_training_stop = control.should_log = control.should_save = True
        elif time.monotonic() - self.last_saved > _SECONDS_BETWEEN_CHECKPOINTS:
            control.should_save = True

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self.last_saved = time.monotonic()
        checkpoint = self.folder / f"checkpoint-{state.global_step}"
        (checkpoint / _CLOCK_FILE).write_text(json.dumps(self.seconds))

    def on_log(self, args: Any, state: Any, control: Any, **event: Any) -> None:
        for key, name in (("loss", "loss"), ("eval_loss", "validation loss")):
            if key in event["logs"]:
                self.report(
                    f"{self.folder.name.capitalize()}: step {state.global_step:,}, "
                    f"epoch {state.epoch:.2f}, {self.seconds / 60:.1f} min, "
                    f"{name} {float(event['logs'][key]):.4f}"
                )


class _TimedTrainer(Trainer):
    """Its linear schedule reaches zero at the last step or the time limit, whichever is first."""

    def __init__(self, clock: _Clock, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.clock = clock

    def create_scheduler(self, num_training_steps: int, optimizer: Any = None) -> Any:
        def factor(step: int) -> float:
            warmed = self.clock.progress(step + 1) / _WARM_UP
            return max(0.0, min(warmed, 1 - self.clock.progress(step)))

        optimizer = optimizer or self.optimizer
        self.lr_scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, factor)
        return self.lr_scheduler

    def _get_train_sampler(self, train_dataset: Any = None) -> "_SeededSampler":
        return _SeededSampler(self.train_dataset, self.args.train_batch_size, self.args.seed)


class _SeededSampler(LengthGroupedSampler):
    """Batches examples of like length, in an order that a run resumed in mid-epoch can repeat."""

    def __init__(self, examples: Any, batch_size: int, seed: int) -> None:
        super().__init__(batch_size, examples, generator=torch.Generator())
        self.seed = seed
        self.set_epoch(0)

    def set_epoch(self, epoch: int) -> None:
        self.generator.manual_seed(self.seed + epoch)
