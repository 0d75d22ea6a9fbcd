"""What the page shows, as JSON."""

from typing import Any

from maintlex.core.edits import apply_edits, token_targets
from maintlex.core.errors import InputError
from maintlex.site.questions import Question
from maintlex.site.review.project import Answer
from maintlex.site.review.session import MOST_TOKENS, Session
from maintlex.site.term_list import excerpt
from maintlex.site.terms import Occurrence, locate, read_term

View = dict[str, Any]
_LISTED = 7
_FOUND = 12
_LONGEST_SHOWN = 160


def overview(session: Session, key: str | None = None) -> View:
    """The state of the review, with the question for `key` or else the most valuable one."""
    queue = session.queue()
    question = session.question(key) if key and session.find(key) else queue[0] if queue else None
    answers = session.project.answers
    return {
        "file": session.rows.name,
        "rows": session.rows.survey.rows,
        "settled": session.settled_rows(),
        "answers": len(answers),
        "open": len(queue),
        "question": question and _question(session, question),
        "next": [_term(session, q.key) for q in queue[: _LISTED + 1] if q is not question][
            :_LISTED
        ],
        "recent": [_answer(session, answer) for answer in answers[: -_LISTED - 1 : -1]],
    }


def text_view(session: Session, number: int | None) -> View:
    number = session.next_text() if number is None else number
    if number is None:
        return {"text": None}
    text = session.text(number)
    if len(text.split()) > MOST_TOKENS:
        raise InputError(f"That text has over {MOST_TOKENS:,} words, too many to correct here.")
    return {
        "text": number,
        "rows": int(session.rows.counts[number]),
        "tokens": text.split(),
        "targets": token_targets(text, session.edits([text])[0]),
        "corrected": len(session.standing.corrected),
    }


def search_view(session: Session, query: str) -> View:
    wanted = " ".join(query.lower().split())
    session.find(wanted.replace("-", " "))
    keys = [
        key
        for key, term in session.terms.items()
        if wanted in key or any(wanted == form.lower() for form in term.forms)
    ]
    keys.sort(key=lambda key: (key != wanted, -session.terms[key].rows, key))
    found = session.rows.containing(wanted)
    return {
        "terms": [_term(session, key) for key in keys[:_FOUND]],
        "texts": [{"text": n, "label": _short(session.text(n))} for n in found[:_FOUND]],
        "rows": int(session.rows.counts[found].sum()),
    }


def _question(session: Session, question: Question) -> View:
    term, standing = question.term, session.standing
    texts = term.examples
    rows = []
    for text, edits in zip(texts, session.edits(texts, question), strict=True):
        place = locate(text, term.key)[0]
        reading = read_term(text, edits, place.start, place.end)
        before = apply_edits(text[: reading.start], [e for e in edits if e.end <= reading.start])
        cleaned = apply_edits(text, edits)
        start = cleaned.find(reading.target, max(len(before) - 1, 0))
        marked = Occurrence(start, start + len(reading.target), "", "")
        rows.append(
            {
                "text": session.rows.number[text],
                "source": excerpt(text, place),
                "clean": excerpt(cleaned, marked) if start >= 0 else [_short(cleaned), "", ""],
                "own": (text, term.key) in standing.exceptions or text in standing.corrected,
            }
        )
    is_answered = term.key in standing.terms
    return {
        **_term(session, term.key),
        "forms": term.written[:5],
        "reason": "your answer" if is_answered else question.doubt.reason,
        "proposal": standing.terms[term.key] if is_answered else question.proposal,
        "examples": rows,
    }


def _term(session: Session, key: str) -> View:
    term = session.terms[key]
    return {"key": key, "label": _label(session, key), "rows": term.rows}


def _label(session: Session, key: str) -> str:
    term = session.find(key)
    return term.written[0] if term and "#" not in key else key.upper()


def _answer(session: Session, answer: Answer) -> View:
    kind, subject, value = answer
    if kind == "text":
        number = session.rows.number.get(subject)
        return {"text": number, "label": _short(subject), "outcome": "corrected"}
    if kind == "row":
        subject, outcome = value[0], f"{value[1][0][2]} (one row)"
    else:
        outcome = "skipped" if kind == "skip" else value or "kept"
    return {"key": subject, "label": _label(session, subject), "outcome": outcome}


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
