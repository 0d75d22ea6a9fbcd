"""The questions as a glossary to finish in a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from maintlex.core.edits import TAG
from maintlex.core.errors import InputError, option
from maintlex.normalise.glossary import Glossary
from maintlex.normalise.ranker.atoms import squash
from maintlex.site.questions import Question
from maintlex.site.survey import Survey, Term
from maintlex.site.terms import ANY_NUMBER, Occurrence, locate
from maintlex.tables import open_table
from maintlex.tables.writers.text import unguard_formula

_FORMS_OF_A_PATTERN = 8
_MOST_VARIANTS = 6
_EXAMPLES = 3
_CONTEXT = 70
_LITTLE_DOUBT = 0.15


class TermRow(NamedTuple):
    term: str
    expansion: str
    description: str
    proposal: str
    rows: int
    doubt: float
    reason: str
    variants: str
    examples: str


def term_rows(survey: Survey, questions: Sequence[Question]) -> Iterator[TermRow]:
    """A glossary always wins, so `expansion` is filled only where the proposal is safe."""
    spellings: defaultdict[str, list[Term]] = defaultdict(list)
    for term in survey.terms.values():
        spellings[squash(term.key)].append(term)
    synonyms: defaultdict[str, list[Term]] = defaultdict(list)
    for question in questions:
        synonyms[_proposal(question)].append(question.term)

    for question in questions:
        term, proposal = question.term, _proposal(question)
        related = [term]
        if ANY_NUMBER not in term.key:
            related += spellings[squash(term.key)]
            related += synonyms[proposal] if proposal and not TAG.search(proposal) else ()
        forms = dict.fromkeys(form for other in related for form in other.written)
        examples = (
            excerpt(text, next(locate(text, term.key))) for text in term.examples[:_EXAMPLES]
        )
        shown = " | ".join(" ".join("".join(parts).split()) for parts in examples)
        for written, rows in _literal_forms(term):
            variants = [form for form in forms if form.lower() != written.lower()]
            yield TermRow(
                written,
                proposal if _is_safe(question) else "",
                "",
                proposal,
                rows,
                round(question.doubt.level, 2),
                question.doubt.reason,
                ", ".join(variants[:_MOST_VARIANTS]),
                shown,
            )


def refuse_to_lose_definitions(path: Path, rows: Sequence[TermRow]) -> None:
    """Stop if `path` is a glossary that a person has filled in, and not just an earlier list."""
    left_open = {row.term.lower() for row in rows if not row.expansion}
    typed = [
        term
        for term, expansion, description, proposal in _definitions(path)
        if description or (expansion and (expansion != proposal or term.lower() in left_open))
    ]
    if typed:
        raise InputError(
            f"{path} holds your definitions, such as that of {typed[0][:40]!r}. Choose another "
            f"name for the output, and give this file to {option('glossary')} "
            "to list only what is left."
        )


def undefined(questions: Sequence[Question], glossary: Glossary | None) -> list[Question]:
    """Leave out the terms that a glossary settles in every form."""
    if glossary is None:
        return list(questions)
    return [q for q in questions if not all(is_defined(form, glossary) for form in q.term.forms)]


def is_defined(written: str, glossary: Glossary) -> bool:
    return any(edit[:2] == (0, len(written)) for edit in glossary.edits(written))


def excerpt(text: str, place: Occurrence) -> tuple[str, str, str]:
    """Return what comes before a term, the term and what follows, cut short in a long text."""
    before, after = text[: place.start], text[place.end :]
    if len(before) > _CONTEXT:
        before = "… " + before[-_CONTEXT:].split(" ", 1)[-1]
    if len(after) > _CONTEXT:
        after = after[:_CONTEXT].rsplit(" ", 1)[0] + " …"
    return before, text[place.start : place.end], after


def _definitions(path: Path) -> list[tuple[str, ...]]:
    """Return the first four columns of a term list, or nothing if the file is no table."""
    if not path.is_file():
        return []
    try:
        with open_table(path) as table:
            batch = table.read()
            names = [table.find_column([name]) for name in TermRow._fields[:4]]
            columns = [batch.texts(name) if name else [""] * len(batch) for name in names]
    except InputError:
        return []
    rows = (tuple(map(unguard_formula, cells)) for cells in zip(*columns, strict=True))
    return [row for row in rows if row[0]]


def _proposal(question: Question) -> str:
    """A change of case alone is the model's everyday work, and no proposal."""
    proposal = question.proposal or ""
    return "" if proposal.lower() == question.key and not question.guess else proposal


def _is_safe(question: Question) -> bool:
    if question.guess is None:
        return question.doubt.level < _LITTLE_DOUBT
    # A number also recurs as a rating, as in `132 kV`.
    is_quantity = question.key.isdecimal() and _has_one_word_after(question.term)
    return question.guess.is_sure and not is_quantity


def _has_one_word_after(term: Term) -> bool:
    rests = (text[next(locate(text, term.key)).end :] for text in term.examples)
    following = {tuple(rest.lower().split()[:1]) for rest in rests}
    return len(following) == 1 and following != {()}


def _literal_forms(term: Term) -> list[tuple[str, int]]:
    """A glossary has no patterns, so `#h` is listed as `250H`, `500H` and so on."""
    if ANY_NUMBER not in term.key:
        return [(term.written[0], term.rows)]
    by_key: defaultdict[str, list[str]] = defaultdict(list)
    for form in term.written:
        by_key[form.lower()].append(form)
    counted = [(forms[0], sum(map(term.forms.__getitem__, forms))) for forms in by_key.values()]
    return counted[:_FORMS_OF_A_PATTERN]
