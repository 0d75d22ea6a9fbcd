"""What an order says about each component: where it is, what is wrong and what is done."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap, tee, zip_longest
from typing import NamedTuple

from maintlex.core.edits import Edit
from maintlex.labels.clean_words import CleanWords, Place
from maintlex.labels.component_names import component_name, compound_name, position_name
from maintlex.labels.mentions import Mention, find_mentions
from maintlex.normalise.normaliser import Normaliser
from maintlex.tagging.equipment import equipment_tagger
from maintlex.tagging.tagger import Tagged


class Finding(NamedTuple):
    """Clean words, or `""` for none. Each `_at` is `(start, end)` in the original text, or None.

    A symptom keeps its negation (`not blown`), and an activity its mood (`do not replace`).
    """

    component: str = ""
    parent: str = ""
    position: str = ""
    symptom: str = ""
    activity: str = ""
    component_at: Place | None = None
    parent_at: Place | None = None
    position_at: Place | None = None
    symptom_at: Place | None = None
    activity_at: Place | None = None


def find_all(texts: Sequence[str], normaliser: Normaliser) -> list[list[Finding]]:
    """Return each text's findings, the main one first.

    A component with several symptoms or activities has several findings, one after another.
    """
    distinct = list(dict.fromkeys(texts))
    found = dict(
        zip(distinct, read_edited(distinct, normaliser.explain_all(distinct)), strict=True)
    )
    return [list(found[text]) for text in texts]


def read_edited(texts: Iterable[str], edits: Iterable[Sequence[Edit]]) -> Iterator[list[Finding]]:
    """Read texts whose edits are known already, so that nothing is cleaned twice."""
    cleaned, ahead = tee(starmap(CleanWords, zip(texts, edits, strict=True)))
    for clean, tagged in zip(cleaned, equipment_tagger().tag(c.words for c in ahead), strict=True):
        yield list(_findings(clean, tagged))


def _findings(clean: CleanWords, tagged: Tagged) -> Iterator[Finding]:
    for mention in find_mentions(clean.words, tagged):
        subject = _subject(clean, mention)
        pairs = list(zip_longest(mention.states, mention.activities, fillvalue=range(0)))
        for state, activity in pairs or [(range(0), range(0))]:
            yield subject._replace(
                symptom=clean.phrase(state),
                activity=clean.phrase(activity),
                symptom_at=clean.place(state),
                activity_at=clean.place(activity),
            )


def _subject(clean: CleanWords, mention: Mention) -> Finding:
    position = position_name(" ".join(map(clean.phrase, mention.positions)))
    name, parent = (component_name(clean.phrase(words)) for words in (mention.name, mention.parent))
    if compound := parent and compound_name(parent, name):
        name, parent = compound, ""
    return Finding(
        component=name,
        parent=parent,
        position=position,
        component_at=clean.place(mention.name),
        parent_at=clean.place(mention.parent) if parent else None,
        position_at=clean.place(mention.positions[0]) if position else None,
    )
