"""The public data sets that the benchmarks read. MAINTLEX_DATA names their folder."""

import csv
import os
import sys
from pathlib import Path

from maintlex.corpus.labelled import LabelledText
from maintlex.corpus.norm import read_norm

COMPANIES = ("company_a", "company_b", "company_c")


def data_folder() -> Path:
    if not os.environ.get("MAINTLEX_DATA"):
        sys.exit("Set MAINTLEX_DATA to the folder that holds the public data sets.")
    return Path(os.environ["MAINTLEX_DATA"])


def maintnorm(part: str, split: str) -> list[LabelledText]:
    return read_norm(data_folder() / "maintnorm" / part / f"{split}.norm")


def excavator_texts() -> list[str]:
    return _distinct("excavator/excavator_raw.csv", "OriginalShorttext", "cp1252")


def aviation_texts() -> list[str]:
    return [
        *_distinct("aviation/Depressurization.csv", "Text", "utf-8-sig"),
        *_distinct("aviation/Engine.csv", "Text", "cp1252"),
    ]


def german_texts() -> list[str]:
    return _distinct("repairs-de/repairs.csv", "problem", "utf-8-sig")


def _distinct(name: str, column: str, encoding: str) -> list[str]:
    with (data_folder() / name).open(encoding=encoding, newline="") as file:
        return list(dict.fromkeys(row[column] for row in csv.DictReader(file) if row[column]))
