"""Making a site's model: counts from its own text, and a user's decisions on top."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from maintlex.core.edits import TAG, TOKEN, Edit, token_targets
from maintlex.core.errors import InputError
from maintlex.core.outputs import atomic_folder
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.engine import Engine
from maintlex.normalise.ranker.engine import Ranker
from maintlex.normalise.ranker.memory import Memory
from maintlex.normalise.store import MANIFEST, write_engine
from maintlex.site.familiarity import Familiarity
from maintlex.site.guesses import Guesser
from maintlex.site.model import SENSITIVE, Fix, SiteModel, fingerprint
from maintlex.site.questions import Question, Questioner
from maintlex.site.survey import Survey
from maintlex.text.tokens import LETTERS

# About the size of the shipped model's corpus, which a site's own guesses should not drown.
_CHARACTERS_TO_LEARN_FROM = 400_000
_CONFIDENT = 0.85
_LONG_TEXT, _SHORTEST_STRETCH = 15, 4


class Decisions(NamedTuple):
    """For all rows, each term's target, or None to keep it. For single texts, their fixes."""

    terms: Mapping[str, str | None]
    texts: Mapping[str, Sequence[Fix]]

    def over(self, engine: Engine) -> SiteModel:
        fixes = {fingerprint(text): fixes for text, fixes in self.texts.items()}
        return SiteModel(engine, self.terms, fixes)


class Adaptation(NamedTuple):
    """A site's model, with the guesses that it learnt and the number of texts that it counted."""

    engine: Engine
    guesses: Mapping[str, str]
    texts: int


def adapt(engine: Engine, survey: Survey) -> Adaptation:
    """Learn from a site's unlabelled text."""
    if not isinstance(engine.base if isinstance(engine, SiteModel) else engine, Ranker):
        raise InputError(f"Only a ranker can adapt, and this is a '{engine.name}' model.")
    questions = Questioner(survey, engine).ranked()
    return build_site_model(engine, survey, questions, Decisions({}, {}))


def build_site_model(
    engine: Engine, survey: Survey, questions: Sequence[Question], decisions: Decisions
) -> Adaptation:
    """Teach a ranker the site's text as the decisions read it, so that they reach new cases too."""
    decided = decisions.over(engine)
    ranker = decided.base
    if not isinstance(ranker, Ranker):
        return Adaptation(decided, {}, 0)
    guesses = {
        question.key: question.guess.target
        for question in questions
        if question.guess and question.guess.is_sure and question.key not in decided.terms
    }
    teacher = SiteModel(decided, guesses, {})
    asked = (q.term.examples for q in questions if q.key in teacher.terms)
    texts = _within_budget([*decisions.texts, *(t for some in asked for t in some), *survey.sample])
    is_trusted = _word_test(ranker, survey, teacher)
    lessons = [
        lesson
        for text, edits in zip(texts, teacher.edits(texts), strict=True)
        for lesson in _lessons(text, edits, is_trusted)
    ]
    if lessons:
        memory = ranker.memory + Memory.of(lessons, ranker.knowledge.splitter)
        ranker = Ranker(ranker.setting, memory, ranker.network)
    has_decisions = decided.terms or decided.fixes
    model = SiteModel(ranker, decided.terms, decided.fixes) if has_decisions else ranker
    return Adaptation(model, guesses, len(lessons))


def save_model(engine: Engine, folder: Path) -> None:
    with atomic_folder(folder, MANIFEST) as draft:
        write_engine(engine, draft)


def _within_budget(texts: Sequence[str]) -> list[str]:
    chosen, room = [], _CHARACTERS_TO_LEARN_FROM
    for text in dict.fromkeys(texts):
        if room > 0:
            chosen.append(text)
            room -= len(text)
    return chosen


def _word_test(ranker: Ranker, survey: Survey, teacher: SiteModel) -> Callable[[str], bool]:
    """Return a test of whether a word may join the vocabulary."""
    known = Familiarity(ranker)
    guesser = Guesser(survey, known)
    targets = (target or key for key, target in teacher.terms.items())
    fixed = (fix.target for fixes in teacher.fixes.values() for fix in fixes)
    vouched = set(LETTERS.findall(" ".join([*targets, *fixed]).lower()))

    @cache
    def is_trusted(word: str) -> bool:
        if len(word) == 1 or word in vouched or word in known.vocabulary:
            return True
        return (known.is_word(word) or guesser.is_well_formed(word)) and not known.may_be_name(word)

    return is_trusted


def _lessons(
    text: str, edits: Sequence[Edit], is_trusted: Callable[[str], bool]
) -> Iterator[LabelledText]:
    """Yield the text if nothing in it is doubtful, or else the sound stretches of a long one."""
    doubtful = bytearray(len(text))
    for edit in edits:
        # A model stores the sources of what it learns, so it must not learn names.
        if edit.confidence < _CONFIDENT or SENSITIVE in edit.replacement:
            doubtful[edit.start : edit.end] = b"\1" * (edit.end - edit.start)
    tokens = list(zip(TOKEN.finditer(text), token_targets(text, edits), strict=True))

    def is_sound(token: tuple[re.Match[str], str]) -> bool:
        words = LETTERS.findall(TAG.sub(" ", token[1]).lower())
        return doubtful.find(1, *token[0].span()) < 0 and all(map(is_trusted, words))

    for sound, group in groupby(tokens, is_sound):
        run = list(group)
        is_enough = len(tokens) >= _LONG_TEXT and len(run) >= _SHORTEST_STRETCH
        if sound and run[0][1] and (len(run) == len(tokens) or is_enough):
            yield LabelledText(tuple(m[0] for m, _ in run), tuple(target for _, target in run))
