"""Build the word vectors that the taggers share, from MiniLM and WordNet. Takes three minutes.

    python scripts/tagger/build_vectors.py /usr/share/wordnet

WordNet 3.0 is Debian's `wordnet-base`. Each tagger must be trained again afterwards.
"""

import sys
from collections import defaultdict
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
import wordfreq
from transformers import AutoModel, AutoTokenizer

from maintlex.tagging.store import SHIPPED
from maintlex.tagging.vectors import write_vectors

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH = 128
STEP = 0.2
ARTIFACT, SUBSTANCE = 6, 27
# WordNet's lexicographer files, grouped: adjectives, adverbs, kinds of noun, kinds of verb.
GROUPS = [
    [0, 44], [1], [2], [4], [5, 13, 20], [ARTIFACT], [7, 26], [8, 17, 25], [9, 10, 12, 16],
    [11, 19, 22], [14], [15], [18], [3, 21, 23, 24], [SUBSTANCE], [28],
    [30], [35], [38], [31, 32, 37, 39], [29, 33, 34, 36, 40, 41, 42, 43],
]  # fmt: skip
PROPER = len(GROUPS)
ENDINGS = {
    "noun": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")],
    "verb": [("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"),
             ("ing", "")],
    "adj": [("er", ""), ("er", "e"), ("est", ""), ("est", "e")],
    "adv": [],
}  # fmt: skip


class WordNet:
    def __init__(self, folder):
        self.senses, self.irregular = {}, defaultdict(list)
        group_of = {file: group for group, files in enumerate(GROUPS) for file in files}
        for part in ENDINGS:
            groups = {
                row[0]: PROPER if "@i" in row else group_of[int(row[1])]
                for row in self._rows(folder / f"data.{part}")
            }
            for row in self._rows(folder / f"index.{part}"):
                self.senses[row[0], part] = [groups[key] for key in row[-int(row[2]) :]]
            for form, *bases in self._rows(folder / f"{part}.exc"):
                self.irregular[form, part] = bases

    @staticmethod
    def _rows(path):
        lines = path.read_text(encoding="latin-1").splitlines()
        return [line.split("|")[0].split() for line in lines if not line.startswith(" ")]

    def describe(self, word):
        """The share of a word's senses in each group, commoner senses counting for more."""
        shares = np.zeros(PROPER + 1)
        for part, endings in ENDINGS.items():
            bases = {word, *self.irregular.get((word, part), ())}
            if len(word) > 3:
                bases |= {word[: -len(end)] + new for end, new in endings if word.endswith(end)}
            for base in sorted(bases):
                for rank, group in enumerate(self.senses.get((base, part), ()), 1):
                    shares[group] += 1 / rank
        return np.sqrt(shares / max(shares.sum(), 1))


def choose_words(vocabulary, wordnet):
    """The encoder's own pieces, then other words: common ones, and rare ones that name a thing."""
    pieces = sorted(p for p in vocabulary if p.isascii() and (len(p) == 1 or p[0] != "["))
    group = next(index for index, files in enumerate(GROUPS) if ARTIFACT in files)
    others = []
    for word in wordfreq.top_n_list("en", 200_000):
        if word.isascii() and word.isalpha() and word not in vocabulary:
            shares, zipf = wordnet.describe(word), wordfreq.zipf_frequency(word, "en")
            if zipf >= (1.2 if shares[group] else 2.0 if shares[:PROPER].any() else 2.8):
                others.append(word)
    return pieces + sorted(others)


@torch.inference_mode()
def encode(words, tokenizer):
    """Each word as the encoder first sees it, half-way through, and at the end."""
    model = AutoModel.from_pretrained(ENCODER).eval()
    vocabulary = tokenizer.vocab
    ids = [
        [tokenizer.cls_token_id, vocabulary[word], tokenizer.sep_token_id]
        if word in vocabulary
        else tokenizer(word).input_ids
        for word in words
    ]
    views = np.zeros((len(words), 3, model.config.hidden_size), np.float32)
    order = sorted(range(len(words)), key=lambda row: len(ids[row]))
    for _, same_length in groupby(order, lambda row: len(ids[row])):
        rows = list(same_length)
        for start in range(0, len(rows), 256):
            batch = rows[start : start + 256]
            layers = model(torch.tensor([ids[row] for row in batch]), output_hidden_states=True)
            states = [layers.hidden_states[depth][:, 1:-1].mean(1) for depth in (0, 3, 6)]
            views[batch] = torch.nn.functional.normalize(torch.stack(states, 1), dim=2).numpy()
    return views.reshape(len(words), -1)


def reduce(views):
    centred = views - views.mean(0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    # Half whitened: the first axes tell a word from a piece, which matters less than its meaning.
    reduced = centred @ (axes[:, : -WIDTH - 1 : -1] / variances[: -WIDTH - 1 : -1] ** 0.25)
    return reduced / reduced.std()


def main():
    wordnet, tokenizer = WordNet(Path(sys.argv[1])), AutoTokenizer.from_pretrained(ENCODER)
    words = choose_words(tokenizer.vocab, wordnet)
    print(f"Encoding {len(words):,} words and pieces", flush=True)
    senses = np.array([wordnet.describe(word) for word in words])
    frequency = np.array([[wordfreq.zipf_frequency(word, "en")] for word in words])
    table = np.hstack([reduce(encode(words, tokenizer)), 4 * senses, 0.6 * frequency])
    write_vectors(SHIPPED / "vectors", words, np.rint(table / STEP).astype(np.int8), STEP)


if __name__ == "__main__":
    main()
