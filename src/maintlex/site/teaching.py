"""Making a site's model: a user's decisions and a list of guesses, on top of another model."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from maintlex.core.outputs import atomic_folder
from maintlex.normalise.engine import Engine
from maintlex.normalise.store import MANIFEST, write_engine
from maintlex.site.model import Fix, SiteModel, fingerprint
from maintlex.site.questions import Question, Questioner
from maintlex.site.survey import Survey
from maintlex.tables import write_table

GUESSES = "guesses.csv"
_GUESSES_SHOWN = 8


class Decisions(NamedTuple):
    """For all rows, each term's target, or None to keep it. For single texts, their fixes."""

    terms: Mapping[str, str | None]
    texts: Mapping[str, Sequence[Fix]]

    def over(self, engine: Engine) -> SiteModel:
        fixes = {fingerprint(text): fixes for text, fixes in self.texts.items()}
        return SiteModel(engine, self.terms, fixes, {})


def adapt(engine: Engine, survey: Survey) -> SiteModel:
    """Learn from a site's unlabelled text."""
    return build_site_model(engine, Questioner(survey, engine).ranked(), Decisions({}, {}))


def build_site_model(
    engine: Engine, questions: Sequence[Question], decisions: Decisions
) -> SiteModel:
    guesses = {
        question.key: question.guess.target
        for question in questions
        if question.guess and question.guess.is_sure
    }
    return SiteModel(decisions.over(engine), {}, {}, guesses)


def save_model(engine: Engine, folder: Path) -> None:
    with atomic_folder(folder, MANIFEST) as draft:
        write_model(engine, draft)


def write_model(engine: Engine, folder: Path) -> None:
    write_engine(engine, folder)
    if isinstance(engine, SiteModel):
        with write_table(folder / GUESSES, ("term", "guess")) as writer:
            writer.write_rows(engine.guesses.items())


def describe_guesses(model: SiteModel, folder: Path) -> str:
    guesses = [f"{key} = {target}" for key, target in model.guesses.items()]
    if not guesses:
        return "It guessed nothing."
    shown, more = ", ".join(guesses[:_GUESSES_SHOWN]), len(guesses) - _GUESSES_SHOWN
    return f"It guessed {shown}{f' and {more:,} more' * (more > 0)}: see {folder / GUESSES}."
