"""The answers given so far, as the page lists them."""

from typing import Any

from maintlex.core.edits import apply_edits
from maintlex.site.review.answers import in_force
from maintlex.site.review.project import Answer
from maintlex.site.review.session import Session
from maintlex.site.terms import ANY_NUMBER

View = dict[str, Any]
_LONGEST_SHOWN = 160


def answers_view(session: Session, query: str, most: int) -> View:
    """The newest of the answers in force that hold every word of `query`."""
    found = list(in_force(session.project.answers).items())
    for word in query.lower().split():
        found = [(n, answer) for n, answer in found if word in _searched(session, answer)]
    return {
        "found": len(found),
        "answers": [{**describe(session, answer), "id": n} for n, answer in found[:most]],
    }


def describe(session: Session, answer: Answer) -> View:
    key, text = answer.key, answer.text
    return {
        "key": key,
        "text": None if text is None else session.rows.number[text],
        "label": short(answer.subject) if key is None else label(session, key),
        "outcome": _outcome(answer),
        "detail": short(_detail(session, answer)),
    }


def label(session: Session, key: str) -> str:
    term = session.find(key)
    return term.written[0] if term and term.forms and ANY_NUMBER not in key else key.upper()


def short(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


def _outcome(answer: Answer) -> str:
    kind, _, value = answer
    if kind == "row":
        return f"{value[1][0][2]} (one row)"
    return {"skip": "skipped", "text": "corrected"}.get(kind) or value or "kept"


def _detail(session: Session, answer: Answer) -> str:
    """The row that an answer is for, or what a text was corrected to."""
    if answer.kind == "text":
        return apply_edits(answer.subject, session.edits([answer.subject])[0])
    return answer.subject if answer.kind == "row" else ""


def _searched(session: Session, answer: Answer) -> str:
    fixes = session.standing.fixes.get(answer.subject, []) if answer.kind == "text" else []
    return " ".join([answer.subject, _outcome(answer), *(fix.target for fix in fixes)]).lower()
