"""The public data sets that the benchmarks read. MAINTLEX_DATA names their folder."""

import os
import sys
from pathlib import Path

from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.corpus.norm import read_norm
from maintlex.tables import open_table

COMPANIES = ("company_a", "company_b", "company_c")


def data_folder() -> Path:
    if not os.environ.get("MAINTLEX_DATA"):
        sys.exit("Set MAINTLEX_DATA to the folder that holds the public data sets.")
    return Path(os.environ["MAINTLEX_DATA"])


def maintnorm(part: str, split: str) -> list[LabelledText]:
    return read_norm(data_folder() / "maintnorm" / part / f"{split}.norm")


def excavator_texts() -> list[str]:
    return _distinct("excavator/excavator_raw.csv", "OriginalShorttext")


def aviation_texts() -> list[str]:
    names = ("aviation/Depressurization.csv", "aviation/Engine.csv")
    return [text for name in names for text in _distinct(name, "Text")]


def german_texts() -> list[str]:
    return _distinct("repairs-de/repairs.csv", "problem")


def _distinct(name: str, column: str) -> list[str]:
    with open_table(data_folder() / name) as table:
        return list(dict.fromkeys(filter(None, table.read().texts(column))))
