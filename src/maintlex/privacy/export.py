"""Anonymise a whole export."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from maintlex.core.errors import option
from maintlex.core.progress import Tracker
from maintlex.core.workers import map_in_order
from maintlex.normalise.glossary import Glossary
from maintlex.privacy.outcome import OpenOutput, Outcome
from maintlex.privacy.plan import ColumnPlan
from maintlex.privacy.redaction import Hidden, Redaction, hide_spans
from maintlex.privacy.rules import Rules
from maintlex.privacy.sharing import Tags, load_sharing, sharing, sharing_tags
from maintlex.privacy.sign_off import SignOff
from maintlex.privacy.stand_ins import StandIns, Style
from maintlex.privacy.survey import Survey, real_keys, survey_table
from maintlex.privacy.vault import Ledger, Vault
from maintlex.tables import Batch, Cell, Table, cell_text
from maintlex.tables.columns import list_names
from maintlex.tagging.names import NameFinder
from maintlex.text.tokens import RUN


@dataclass(frozen=True)
class Settings:
    """How to anonymise. `deny` and `allow` are values, not files."""

    style: Style = "tags"
    deny: Sequence[str] = ()
    allow: Sequence[str] = ()
    normalise: bool = True
    glossary: Glossary | None = None
    model: Path | None = None
    workers: int | None = None
    marks: Mapping[str, str] = field(default_factory=dict)
    """Those of the last check, to write again. Their values are among `deny` and `allow`."""


@dataclass
class _Export:
    """One table on its way out."""

    plan: ColumnPlan
    rules: Rules
    survey: Survey
    stand_ins: StandIns
    sign_off: SignOff
    rows: int = field(default=0, init=False)

    @property
    def needs_values(self) -> bool:
        return self.stand_ins.style != "tags" or self.sign_off.detailed

    def cells(
        self, batch: Batch, columns: dict[str, list[str]], redacted: dict[str, Any]
    ) -> dict[str, Sequence[Cell]]:
        """`redacted` has a `Redaction` for each text if the values are needed, or else `Tags`."""
        written = (self._stood_in if self.needs_values else self._tagged)(batch, columns, redacted)
        cells: dict[str, Sequence[Cell]] = {}
        for name, texts in columns.items():
            cells[name] = [
                None if cell is None else written[text]
                for cell, text in zip(batch.cells[name], texts, strict=True)
            ]
        for name in self.plan.pseudonymised:
            cells[name] = list(map(partial(self._pseudonym, name), batch.cells[name], batch.rows))
        for name in self.plan.kept:
            cells[name] = batch.cells[name]
            if name in self.survey.kept_with_denied or self.sign_off.detailed:
                screened = list(map(partial(self._kept, name), batch.cells[name], batch.rows))
                cells[name] = screened if name in self.survey.kept_with_denied else cells[name]
        self.rows += len(batch)
        return cells

    def _tagged(
        self, _: Batch, columns: dict[str, list[str]], tags: dict[str, Tags]
    ) -> dict[str, str]:
        for texts in columns.values():
            self.sign_off.counts.update([kind for text in texts for kind in tags[text][1]])
        return {text: written for text, (written, _kinds) in tags.items()}

    def _stood_in(
        self, batch: Batch, columns: dict[str, list[str]], redactions: dict[str, Redaction]
    ) -> dict[str, str]:
        for name, texts in columns.items():
            for row, text in zip(batch.rows, texts, strict=True):
                self.sign_off.add(redactions[text], text, name, row)
        return {text: self.stand_ins.text(redaction) for text, redaction in redactions.items()}

    def kind(self, column: str, value: str) -> str:
        known = self.rules.denied.kind_of(value) or self.rules.listed.kind_of(value)
        return known or self.survey.kind(column, value)

    def _pseudonym(self, column: str, cell: Cell, row: int) -> Cell:
        value = cell_text(cell).strip()
        if not _is_value(value):
            return None if cell is None else cell_text(cell)
        hidden = Hidden(self.kind(column, value), value, "pseudonymised")
        self.sign_off.add(Redaction(("", hidden, "")), value, column, row)
        return self.stand_ins.pseudonym(hidden.kind, value)

    def _kept(self, column: str, cell: Cell, row: int) -> Cell:
        text = cell_text(cell)
        redaction = Redaction(tuple(hide_spans(text, self.rules.denied.find(text))))
        self.sign_off.add(redaction, text, column, row, "in a kept column")
        if len(redaction.parts) > 1:
            return self.stand_ins.text(redaction)
        return None if cell is None else text

    def settle_identifiers(self) -> None:
        """Choose the stand-ins of whole columns first, parents before their children."""
        numbered = self.stand_ins.numbered
        for name, values in self.survey.values.items():
            numbered.list_values(values)
            if name not in self.plan.pseudonymised:
                continue
            for value in sorted(filter(_is_value, values), key=lambda v: len(RUN.findall(v))):
                kind = self.kind(name, value)
                if self.stand_ins.style == "surrogate":
                    self.stand_ins.value(kind, value)
                elif self.survey.subjects[name] == "location" and kind == "id":
                    numbered.add_location(value)


def anonymise_table(
    table: Table,
    open_output: OpenOutput,
    plan: ColumnPlan,
    settings: Settings,
    vault: Vault | None,
    check: Path | None,
    tracker: Tracker,
) -> Outcome:
    """Write the planned columns of `table`."""
    rules = Rules.of(settings.deny, settings.allow)
    advance = tracker.step("Reading", table.estimate_rows)
    survey = survey_table(
        table, plan, rules, settings.style == "surrogate", advance, settings.workers
    )
    survey.real.update(real_keys([*settings.deny, *settings.allow]))
    ledger = vault.ledger if vault else Ledger()
    stand_ins = StandIns(settings.style, ledger, survey.real, reversible=vault is not None)
    export = _Export(plan, rules, survey, stand_ins, SignOff(check, settings.marks))
    export.settle_identifiers()

    # A number format or Parquet's metadata can hold a name, which a kept column would take along.
    table.keeps_annotations = False
    columns = plan.written(table)
    left_out = [name for name in table.columns if name not in columns]
    replaced = {*plan.texts, *plan.pseudonymised, *survey.kept_with_denied}
    share: Any = sharing if export.needs_values else sharing_tags
    redactor = partial(
        load_sharing, share, settings.model, rules, settings.glossary, settings.normalise
    )
    with (
        open_output(columns, source=table, replaced=replaced) as writer,
        export.sign_off.writing(columns, left_out),
        closing(map_in_order(redactor, _jobs(table, plan.texts), settings.workers)) as results,
    ):
        advance = tracker.step("Anonymising", table.estimate_rows)
        for (batch, texts, distinct), redacted in results:
            writer.write(export.cells(batch, texts, dict(zip(distinct, redacted, strict=True))))
            advance(len(batch))
        # The output appears last, so there is never one that its vault cannot restore.
        if vault:
            _note_layout(ledger, plan, survey.kept_with_denied)
            vault.save()
    notes = list(_notes(export, columns, left_out))
    return Outcome(dict(export.sign_off.counts), notes, export.sign_off.first_page)


def _is_value(text: str) -> bool:
    return text.lower() != "n/a" and any(c.isalnum() or not c.isascii() for c in text)


def _jobs(
    table: Table, columns: list[str]
) -> Iterator[tuple[tuple[Batch, dict[str, list[str]], list[str]], list[str]]]:
    for batch in table.growing_batches():
        texts = {name: batch.texts(name) for name in columns}
        distinct = list(dict.fromkeys(chain.from_iterable(texts.values())))
        yield (batch, texts, distinct), distinct


def _note_layout(ledger: Ledger, plan: ColumnPlan, screened: Iterable[str]) -> None:
    layout = {
        **dict.fromkeys(plan.texts, "text"),
        **dict.fromkeys(plan.pseudonymised, "pseudonym"),
        **dict.fromkeys(plan.kept, "kept"),
        **dict.fromkeys(screened, "screened"),
    }
    ledger.layouts[:] = [*(other for other in ledger.layouts if other != layout), layout]


def _notes(export: _Export, columns: list[str], left_out: list[str]) -> Iterator[str]:
    survey = export.survey
    if survey.values:
        yield f"Looked in the text for the values of {list_names(list(survey.values))}."
    if left_out:
        yield (
            f"Left out {list_names(left_out)}. "
            f"Use {option('keep')} or {option('pseudonymise')} to write a column."
        )
    for name in export.plan.kept:
        if name in survey.kept_with_denied:
            yield f"Masked denied values in the kept column {name!r}."
        if name in survey.values or name in survey.kept_with_names:
            yield (
                f"Warning: the kept column {name!r} seems to hold names or identifiers, and is "
                "written as it is. To hide them, name it with "
                f"{option('pseudonymise')} or {option('column')}."
            )
    for name, found in zip(columns, NameFinder().find_all(columns), strict=True):
        if found or export.rules.denied.find(name):
            yield f"Warning: the heading {name!r} holds a name or a denied value. Rename it."
    yield from collision_notes(export.stand_ins)
    yield f"Anonymised {export.rows:,} rows. {export.sign_off.summary()}"


def collision_notes(stand_ins: StandIns) -> Iterator[str]:
    if collisions := stand_ins.surrogates.collisions:
        yield (
            f"Warning: {len(collisions):,} stand-ins are also real values in this file. They were "
            "chosen before, for an earlier file or as the start of a longer id, and were kept."
        )
