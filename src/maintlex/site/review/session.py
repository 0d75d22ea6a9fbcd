"""A review in progress: what to ask next, and what each answer does."""

from collections.abc import Sequence

import numpy as np

from maintlex.core.edits import Edit, token_targets
from maintlex.core.errors import InputError, job_call, option
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.corpus.norm import write_norm
from maintlex.normalise.engine import Engine
from maintlex.normalise.glossary import COLUMNS, Glossary
from maintlex.site.questions import Question, Questioner
from maintlex.site.review.answers import Standing, overlaps, term_target, tidy_target
from maintlex.site.review.glossary import glossary_entries
from maintlex.site.review.project import Answer, Project
from maintlex.site.review.rows import Progress, Rows
from maintlex.site.survey import Term
from maintlex.site.teaching import Decisions, build_site_model, save_model
from maintlex.site.term_list import undefined
from maintlex.site.terms import locate
from maintlex.tables import write_table

MOST_TOKENS = 1000


class Session:
    def __init__(self, rows: Rows, engine: Engine, glossary: Glossary, project: Project) -> None:
        self.rows, self.project = rows, project
        self._engine, self._glossary = engine, glossary
        self._questioner = Questioner(rows.survey, engine)
        self._questions = {q.key: q for q in undefined(self._questioner.ranked(), glossary)}
        self.terms = rows.survey.terms | {key: q.term for key, q in self._questions.items()}
        self._progress = Progress(rows, list(self._questions))
        self.standing = Standing(project.answers)

    def queue(self) -> list[Question]:
        """The open questions, the most valuable first."""
        done = self.standing.terms.keys() | self.standing.skipped.keys()
        return [question for key, question in self._questions.items() if key not in done]

    def question(self, key: str) -> Question:
        term = self.find(key)
        if term is None:
            raise InputError(f"{self.rows.name} does not hold the term {key[:40]!r}.")
        return self._questions.get(key) or self._questioner.ask(term)

    def find(self, key: str) -> Term | None:
        """Phrases are too many to list, so one joins `terms` when it is first wanted."""
        if key not in self.terms and (phrase := self.rows.phrase(key)):
            self.terms[key] = phrase
        return self.terms.get(key)

    def text(self, number: int) -> str:
        if not 0 <= number < len(self.rows.texts):
            raise InputError("There is no such text. Reload the page.")
        return self.rows.texts[number]

    def next_text(self) -> int | None:
        """The uncorrected text with the most open questions, counting each of its rows."""
        worth = (self._progress.open_questions(self.standing).clip(max=3) + 0.1) * self.rows.counts
        number = self.rows.number
        worth[[number[text] for text in self.standing.corrected if text in number]] = 0
        for best in np.argsort(-worth, kind="stable")[: np.count_nonzero(worth)]:
            if len(self.rows.texts[best].split()) <= MOST_TOKENS:
                return int(best)
        return None

    def settled_rows(self) -> int:
        return int(self.rows.counts[self._progress.open_questions(self.standing) == 0].sum())

    def edits(self, texts: Sequence[str], trying: Question | None = None) -> list[list[Edit]]:
        """Clean texts as the answers have them, and with a proposal that is not yet answered."""
        terms, fixes = self.standing.decisions
        if trying:
            terms = {trying.key: trying.proposal, **terms}
        decisions = Decisions(terms, {text: fixes[text] for text in texts if text in fixes})
        given = [
            [edit for edit in self._glossary.edits(text) if not overlaps(edit, fixes.get(text, ()))]
            for text in texts
        ]
        return decisions.over(self._engine).edits_around(texts, given)

    def decide(self, key: str, typed: str | None, number: int | None) -> None:
        """Give a term its target, or keep it as typed: in one text, or else in all."""
        self.question(key)
        target = None if typed is None else term_target(key, typed)
        if number is None:
            self._record(Answer("term", key, target))
            return
        text = self.text(number)
        spans = [[start, end, target or text[start:end]] for start, end, _, _ in locate(text, key)]
        if not spans:
            raise InputError("That text does not hold the term. Reload the page.")
        self._record(Answer("row", text, [key, spans]))

    def skip(self, key: str) -> None:
        self._record(Answer("skip", self.question(key).key))

    def correct(self, number: int, tokens: Sequence[str], targets: Sequence[str]) -> None:
        text = self.text(number)
        if list(tokens) != text.split() or len(targets) != len(tokens):
            raise InputError("That is not the text under review. Reload the page.")
        tidied = [
            new if new == old else tidy_target(new, text)
            for old, new in zip(tokens, targets, strict=True)
        ]
        self._record(Answer("text", text, tidied))

    def undo(self) -> Answer:
        undone = self.project.undo()
        self.standing = Standing(self.project.answers)
        return undone

    def export(self) -> str:
        outputs = Project.outputs(self.project.folder)
        entries = glossary_entries(self.standing.terms, self.terms)
        with write_table(outputs.glossary, COLUMNS) as writer:
            writer.write_rows(entries)
        texts = list(self.standing.fixes)
        labelled = (
            LabelledText(tuple(text.split()), tuple(token_targets(text, edits)))
            for text, edits in zip(texts, self.edits(texts), strict=True)
        )
        write_norm(labelled, outputs.labelled)
        return (
            f"Wrote {outputs.glossary} (terms: {len(entries):,}) "
            f"and {outputs.labelled} (texts: {len(texts):,})."
        )

    def build(self) -> str:
        folder = Project.outputs(self.project.folder).model
        questions, decisions = list(self._questions.values()), self.standing.decisions
        built = build_site_model(self._engine, self.rows.survey, questions, decisions)
        save_model(built.engine, folder)
        # The glossary's terms were never asked about, so the model alone would misread them.
        also = f", and the same {option('glossary')} as here" if self._glossary.entries else ""
        use = job_call("clean", "FILE", option("model", str(folder), quote=True))
        return f"Built the model. Use it with: {use}{also}"

    def _record(self, answer: Answer) -> None:
        self.project.add(answer)
        self.standing.add(answer)
