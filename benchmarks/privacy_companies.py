"""Sensitive recall at each MaintNorm company, with a ranker trained on the other two.

    python benchmarks/privacy_companies.py [--models DIR]

DIR holds, or will be given, the models `without_a`, `without_b` and `without_c`. A token counts if
its label has <sensitive>, and is found if a mask of any kind hides some of it.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from public_data import data_folder

from maintlex.core.edits import TAG, token_targets
from maintlex.normalise.corpus.norm import read_norm
from maintlex.normalise.store import load_engine
from maintlex.privacy.redactor import Redactor

COMPANIES = "abc"


def model_without(company, corpus, models):
    folder = models / f"without_{company}"
    if not folder.exists():
        others = [corpus / f"company_{c}" / "train.norm" for c in COMPANIES if c != company]
        subprocess.run(
            [sys.executable, "-m", "maintlex", "train", *others, "-o", folder], check=True
        )
    return load_engine(folder)


def hidden_tokens(redaction):
    """Tell for each token of a text that was masked as typed whether any of it is hidden."""
    marked = "".join(
        part if isinstance(part, str) else " ".join("\0" for _ in part.value.split())
        for part in redaction.parts
    )
    return ["\0" in token for token in marked.split()]


def recall(corpus, found):
    hits = [
        hidden
        for labelled, flags in zip(corpus, found, strict=True)
        for target, hidden in zip(labelled.targets, flags, strict=True)
        if "<sensitive>" in target
    ]
    return f"{sum(hits)} of {len(hits)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--models", type=Path)
    arguments = parser.parse_args()
    root = data_folder() / "maintnorm"
    print("| Left out | Texts | `anonymise` | `clean` |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for company in COMPANIES:
            engine = model_without(company, root, arguments.models or Path(scratch))
            for label, splits in [
                ("test", ["test"]),
                ("training and validation", ["train", "val"]),
            ]:
                corpus = [
                    labelled
                    for split in splits
                    for labelled in read_norm(root / f"company_{company}" / f"{split}.norm")
                    if any("<sensitive>" in target for target in labelled.targets)
                ]
                texts = [labelled.text for labelled in corpus]
                anonymised = map(hidden_tokens, Redactor(engine, normalise=False)(texts))
                cleaned = (
                    [bool(TAG.search(target)) for target in token_targets(text, edits)]
                    for text, edits in zip(texts, engine.edits(texts), strict=True)
                )
                cells = [
                    company.upper(),
                    label,
                    recall(corpus, anonymised),
                    recall(corpus, cleaned),
                ]
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
