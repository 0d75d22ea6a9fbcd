"""The .norm format: `token<TAB>target` on each line, and a blank line after each text."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from maintlex.core.errors import InputError
from maintlex.core.outputs import atomic_file
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.corpus.lines import numbered_lines


def read_norm(path: Path) -> list[LabelledText]:
    return list(stream_norm(path))


def stream_norm(path: Path) -> Iterator[LabelledText]:
    """Yield the texts of a file one at a time."""
    tokens: list[str] = []
    targets: list[str] = []
    for number, line in numbered_lines(path):
        if line.strip():
            token, target = _parse_line(line, f"{path}, line {number}")
            tokens.append(token)
            targets.append(target)
        elif tokens:
            yield LabelledText(tuple(tokens), tuple(targets))
            tokens, targets = [], []
    if tokens:
        yield LabelledText(tuple(tokens), tuple(targets))


def format_norm(text: LabelledText) -> str:
    """Return the lines of one text, with the blank line that ends it."""
    return "".join(f"{token}\t{target}\n" for token, target in zip(*text, strict=True)) + "\n"


def write_norm(texts: Iterable[LabelledText], path: Path) -> None:
    """Write the file whole or not at all. `texts` is read one at a time."""
    with atomic_file(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(map(format_norm, texts))


def _parse_line(line: str, place: str) -> tuple[str, str]:
    token, tab, target = line.partition("\t")
    if not tab:
        raise InputError(
            f"{place}: no tab. Write the token, a tab and its target, which may be empty."
        )
    if "\t" in target.rstrip():
        raise InputError(f"{place}: more than two columns. Keep only the token and its target.")
    if len(token.split()) != 1:
        raise InputError(f"{place}: the first column must be one token, without spaces.")
    return token.strip(), target.strip()
