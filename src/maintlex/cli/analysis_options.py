"""Options that label, report, search and study share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Taxonomy = Annotated[
    str,
    Option(
        "--taxonomy",
        metavar="NAME_OR_FILE",
        help="The faults and actions to look for: general, condition-monitoring or a file.",
    ),
]
CleanModel = Annotated[
    Path | None,
    Option(
        "--clean-model",
        metavar="DIR",
        help="A model from 'maintlex train' to clean the text with. Default: the shipped model.",
    ),
]
Encoder = Annotated[
    str,
    Option(
        "--encoder",
        metavar="NAME_OR_DIR",
        help="minilm (a 90 MB download, once), tfidf (no download), or a sentence-transformers "
        "model.",
    ),
]
Cache = Annotated[
    Path | None,
    Option("--cache", metavar="FILE", help="Keep embeddings in this file, to make reruns fast."),
]
Seed = Annotated[
    int,
    Option("--seed", metavar="N", min=0, max=2**31, help="The same seed gives the same result."),
]
