"""The first reading of an export: the values that the second must hide, or must not invent."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain

from maintlex.core.workers import map_in_order
from maintlex.privacy.columns import Subject, column_subject, holds_people, names_sites
from maintlex.privacy.numbered import LEVEL
from maintlex.privacy.plan import ColumnPlan
from maintlex.privacy.rules import Rules
from maintlex.privacy.values import value_key
from maintlex.tables import Batch, Table, cell_text
from maintlex.tagging.names import NameFinder
from maintlex.tagging.word_evidence import judge_word
from maintlex.text.dates import FULL_DATE
from maintlex.text.tokens import ALPHANUMERIC, RUN, fold

_SPACED_CODE = re.compile(r"(?<![^\W\d_])([^\W\d_]{1,4}) (\d+)")
_MARKS = re.compile(r"[^\w\s]|_")
_LONGEST_VALUE = 80


@dataclass
class Survey:
    """`values` has the distinct values of each column that identifies something."""

    values: dict[str, dict[str, None]] = field(default_factory=dict)
    subjects: dict[str, Subject] = field(default_factory=dict)
    real: set[str] = field(default_factory=set)
    kept_with_denied: set[str] = field(default_factory=set)
    kept_with_names: set[str] = field(default_factory=set)

    def kind(self, column: str, value: str) -> str:
        if FULL_DATE.fullmatch(value):
            return "date"
        return "sensitive" if self.subjects[column] == "person" else "id"


def survey_table(
    table: Table,
    plan: ColumnPlan,
    rules: Rules,
    collect_real: bool,
    advance: Callable[[int], None],
    workers: int | None,
) -> Survey:
    """Read the whole table, and add to `rules` every name and identifier that it gives away."""
    survey = Survey()
    others = [name for name in table.columns if name not in plan.texts]
    named = [name for name in others if column_subject(name) or names_sites(name)]
    survey.values = {name: {} for name in [*plan.pseudonymised, *named]}
    finder = NameFinder()
    unread = [name for name in table.columns if name not in (*survey.values, *plan.texts)]
    people: set[str] = set()
    for batch, names in _recognised(table, plan.texts, workers):
        # A column is judged by the first rows that fill it.
        for name in [name for name in unread if any(batch.cells[name])]:
            unread.remove(name)
            if holds_people(dict.fromkeys(map(cell_text, batch.cells[name]))):
                people.add(name)
                survey.values[name] = {}
        for name, values in survey.values.items():
            distinct = dict.fromkeys(map(cell_text, batch.cells[name]))
            values.update(dict.fromkeys(map(str.strip, distinct)))
        for found in names:
            rules.add_recognised(*found)
        for name in plan.kept:
            texts = set(map(cell_text, batch.cells[name]))
            if rules.denied and any(map(rules.denied.find, texts)):
                survey.kept_with_denied.add(name)
            if name not in survey.kept_with_names and any(finder.find_all(list(texts))):
                survey.kept_with_names.add(name)
        if collect_real:
            for name in table.columns:
                survey.real.update(real_keys(set(batch.texts(name))))
        advance(len(batch))
    for name, values in survey.values.items():
        survey.subjects[name] = "person" if name in people else _subject(name, values)
        for value in values:
            if (kind := survey.kind(name, value)) != "date":
                rules.add_column_value(value, kind, name, is_site=names_sites(name))
    return survey


def _recognised(
    table: Table, columns: list[str], workers: int | None
) -> Iterator[tuple[Batch, list[tuple[str, str]]]]:
    """Yield each batch with the certain names in its texts, and their reasons."""
    jobs = (
        (batch, list(dict.fromkeys(chain.from_iterable(map(batch.texts, columns)))))
        for batch in table.growing_batches()
    )
    with closing(map_in_order(_recogniser, jobs, workers)) as results:
        yield from results


def _recogniser() -> Callable[[list[str]], list[tuple[str, str]]]:
    finder = NameFinder()
    return lambda texts: [
        (text[edit.start : edit.end], edit.reason)
        for text, reading in zip(texts, finder.read(texts), strict=True)
        if reading.names
        for edit in finder.edits(text, reading)
    ]


def real_keys(texts: Iterable[str]) -> set[str]:
    """The keys of every word, code and short cell in some texts."""
    joined = fold("\n".join(texts))
    unmarked = _MARKS.sub("", joined)
    keys = {*ALPHANUMERIC.findall(joined), *unmarked.split()}
    keys.update(run for run in RUN.findall(joined) if len(run) > 1 and run.isalpha())
    keys.update(map("".join, _SPACED_CODE.findall(joined)))
    keys.update(
        line.replace(" ", "") for line in unmarked.split("\n") if len(line) < _LONGEST_VALUE
    )
    keys.update(map(value_key, re.findall(r"\b\w+(?:-\w+)+", joined)))
    return keys


def _subject(name: str, values: dict[str, None]) -> Subject:
    """Go by the heading, and by the values where the heading says nothing or says too little."""
    subject = column_subject(name)
    if subject in ("person", "location"):
        return subject
    sample = [value for value, _ in zip(values, range(500), strict=False) if value]
    names = [
        value
        for value in sample
        if not any(map(str.isdigit, value))
        and any(judge_word(word).alone > 1 for word in ALPHANUMERIC.findall(value))
    ]
    if subject is None and (2 * len(names) > len(sample) or holds_people(sample)):
        return "person"
    for value in values:
        levels = list(LEVEL.finditer(value[:_LONGEST_VALUE]))
        if any(value[: level.end()] in values for level in levels[:-1]) and " " not in value:
            return "location"
    return "equipment"
