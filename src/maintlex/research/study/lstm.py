"""The paper's supervised test: can an LSTM on BERT's token embeddings learn the keyword labels?"""

import copy
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer
from transformers.utils.logging import disable_progress_bar

from maintlex.core.errors import option
from maintlex.research.study.corpus import Corpus, split_by_group
from maintlex.research.study.spread import compare
from maintlex.similarity.clusters import Integers
from maintlex.similarity.encoders import batches_of_equal_length, explained_load_failure

NO_ACTION = "None"
_FEWEST_GROUPS = 10
_MAX_TOKENS = 128
_HIDDEN = 32
_SHARED = 64
_BATCH = 128
_FEWEST_STEPS_PER_EPOCH = 4
_LEARNING_RATE = 3e-3


class TokenEncoder:
    """A frozen transformer that gives a vector for each token."""

    def __init__(self, name: str) -> None:
        disable_progress_bar()
        advice = (
            f"Give {option('token_encoder')} a model folder, "
            f"or leave this test out with {option('lstm', False)}."
        )
        with explained_load_failure(name, advice):
            try:
                self._load(name, local_files_only=True)
            except OSError:
                self._load(name, local_files_only=False)

    def _load(self, name: str, local_files_only: bool) -> None:
        self._model = AutoModel.from_pretrained(name, local_files_only=local_files_only).eval()
        self._tokenizer = AutoTokenizer.from_pretrained(name, local_files_only=local_files_only)
        # Without its files, Transformers builds a tokenizer to which every word is unknown.
        if len(self._tokenizer) <= len(self._tokenizer.all_special_ids):
            raise OSError("its tokenizer files are missing")

    @torch.no_grad()
    def embed(self, texts: Sequence[str]) -> dict[str, Tensor]:
        distinct = list(dict.fromkeys(texts))
        tokens = self._tokenizer(distinct, truncation=True, max_length=_MAX_TOKENS)["input_ids"]
        embedded: dict[str, Tensor] = {}
        for rows in batches_of_equal_length(tokens):
            states = self._model(torch.tensor([tokens[row] for row in rows])).last_hidden_state
            # The first and last tokens only mark the ends, and are all that an empty text has.
            states = states[:, 1:-1] if states.shape[1] > 2 else states
            embedded.update(zip((distinct[row] for row in rows), states.float(), strict=True))
        return embedded


class Network(nn.Module):
    def __init__(self, width: int, faults: int, actions: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, _HIDDEN, batch_first=True)
        self.shared = nn.Sequential(nn.Linear(_HIDDEN, _SHARED), nn.ReLU())
        self.outputs = nn.ModuleList([nn.Linear(_SHARED, faults), nn.Linear(_SHARED, actions)])

    def forward(self, texts: list[Tensor]) -> list[Tensor]:
        states, _ = self.lstm(nn.utils.rnn.pad_sequence(texts, batch_first=True))
        # The deciding word can stand anywhere, so each unit gives its highest state, not its last.
        padding = torch.arange(states.shape[1]) >= torch.tensor([[len(text)] for text in texts])
        shared = self.shared(states.masked_fill(padding[..., None], -1).amax(dim=1))
        return [output(shared) for output in self.outputs]


def run_lstm(
    corpus: Corpus,
    encoder: TokenEncoder,
    seeds: Sequence[int],
    epochs: int,
    tell: Callable[[str], object],
) -> dict[str, Any] | None:
    """Return None if too few texts are clearly defined to split them three ways."""
    rows = [row for row, label in enumerate(corpus.keywords) if label.status == "clear"]
    if len(set(corpus.groups[rows])) < _FEWEST_GROUPS:
        return None
    labels = [corpus.keywords[row] for row in rows]
    faults, fault_of = np.unique([label.fault for label in labels], return_inverse=True)
    actions, action_of = np.unique([x.action or NO_ACTION for x in labels], return_inverse=True)
    targets = np.stack([fault_of, action_of], axis=1)
    classes = {"fault": faults.tolist(), "action": actions.tolist()}
    splits = [split_by_group(corpus.groups[rows], (0.6, 0.2, 0.2), seed) for seed in seeds]

    tell(f"Embedding the tokens of {len(rows):,} clearly defined texts")
    embedded = encoder.embed([texts[row] for texts in corpus.variants.values() for row in rows])
    accuracy: dict[str, dict[str, list[float]]] = {"fault": {}, "action": {}, "both": {}}
    confusion: dict[str, dict[str, Any]] = {}
    for variant, texts in corpus.variants.items():
        tell(f"Training the LSTM on the variant '{variant}'")
        inputs = [embedded[texts[row]] for row in rows]
        guesses = [
            train_and_test(inputs, targets, split, epochs, seed)
            for split, seed in zip(splits, seeds, strict=True)
        ]
        truths = [targets[test] for _, _, test in splits]
        right = [guess == truth for guess, truth in zip(guesses, truths, strict=True)]
        accuracy["both"][variant] = [float(run.all(axis=1).mean()) for run in right]
        confusion[variant] = {}
        for place, (output, names) in enumerate(classes.items()):
            accuracy[output][variant] = [float(run[:, place].mean()) for run in right]
            matrix = np.zeros((len(names), len(names)), dtype=int)
            np.add.at(matrix, (np.vstack(truths)[:, place], np.vstack(guesses)[:, place]), 1)
            confusion[variant][output] = matrix.tolist()
    return {
        "texts": len(rows),
        "epochs": epochs,
        "classes": classes,
        "accuracy": {output: compare(by_variant) for output, by_variant in accuracy.items()},
        "confusion": confusion,
    }


def train_and_test(
    inputs: list[Tensor], targets: Integers, split: Sequence[Integers], epochs: int, seed: int
) -> Integers:
    """Train, go back to the epoch that was best in validation, and label the test texts."""
    train, validation, test = split
    torch.manual_seed(seed)
    generator = np.random.default_rng(seed)
    network = Network(inputs[0].shape[1], *(targets.max(axis=0) + 1).tolist())
    optimiser = torch.optim.Adam(network.parameters(), lr=_LEARNING_RATE, fused=True)
    lengths = np.array([len(text) for text in inputs])

    @torch.no_grad()
    def predict(rows: Integers) -> Integers:
        guesses = np.empty_like(targets)
        for batch in _batches(rows, lengths[rows]):
            scores = network([inputs[row] for row in batch])
            guesses[batch] = torch.stack([score.argmax(dim=1) for score in scores], dim=1).numpy()
        return guesses[rows]

    best_accuracy, best_state = -1.0, network.state_dict()
    for _ in range(epochs):
        # Texts of about one length share a batch, so that little work goes on padding.
        keys = lengths[train] + generator.uniform(0, 2, len(train))
        batches = _batches(train, keys, _FEWEST_STEPS_PER_EPOCH)
        for place in generator.permutation(len(batches)):
            scores = network([inputs[row] for row in batches[place]])
            wanted = torch.from_numpy(targets[batches[place]]).T
            loss = torch.stack(list(map(nn.functional.cross_entropy, scores, wanted))).sum()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        accuracy = float((predict(validation) == targets[validation]).mean())
        if accuracy > best_accuracy:
            best_accuracy, best_state = accuracy, copy.deepcopy(network.state_dict())
    network.load_state_dict(best_state)
    return predict(test)


def _batches(rows: Integers, keys: Any, fewest: int = 1) -> list[Integers]:
    count = max(math.ceil(len(rows) / _BATCH), min(fewest, len(rows)))
    return np.array_split(rows[np.argsort(keys, kind="stable")], count)
