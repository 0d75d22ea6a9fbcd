"""Put the real values back into a file that has been anonymised."""

from collections.abc import Iterable
from functools import lru_cache

from maintlex.core.errors import option
from maintlex.core.progress import Advance
from maintlex.privacy.numbered import NUMBERED_TAG
from maintlex.privacy.outcome import OpenOutput, Outcome
from maintlex.privacy.restorer import Restorer
from maintlex.privacy.vault import Ledger
from maintlex.tables import Cell, Table, cell_text
from maintlex.tables.writers.text import unguard_formula


def restore_table(
    table: Table,
    open_output: OpenOutput,
    ledger: Ledger,
    text_columns: Iterable[str],
    advance: Advance,
) -> Outcome:
    """Write every row and column of `table`."""
    roles = _roles(table, ledger) | dict.fromkeys(map(table.column, text_columns), "text")
    restorer = Restorer(ledger)
    by_role = {"text": restorer.text, "pseudonym": restorer.pseudonym, "screened": restorer.remark}
    restorers = {
        name: lru_cache(maxsize=50_000)(by_role[role])
        for name in table.columns
        if (role := roles.get(name, "screened")) != "kept"
    }
    # In a column that someone added, a number or a date is theirs.
    typed_too = {name for name in restorers if name in roles}
    changed = unknown = 0

    def restore(name: str, cell: Cell) -> Cell:
        nonlocal changed, unknown
        if cell is None or not (isinstance(cell, str) or name in typed_too):
            return cell
        text = cell_text(cell)
        if name in typed_too:
            # The apostrophe that kept Excel from running a text was never part of it.
            text = unguard_formula(text)
        real = restorers[name](text)
        changed += real != text
        unknown += "<" in real and NUMBERED_TAG.search(real) is not None
        return real

    with open_output(table.columns, source=table, replaced=typed_too) as writer:
        for batch in table.batches():
            restored = {
                name: [restore(name, cell) for cell in batch.cells[name]] for name in restorers
            }
            writer.write({**batch.cells, **restored})
            advance(len(batch))

    notes = [f"Restored real values in {changed:,} cells."]
    if "text" not in roles.values():
        notes.append(
            "Warning: no column has the name of a text that this vault was used for, so surrogate "
            "numbers and dates are still false. "
            f"Name a renamed text column with {option('column')}."
        )
    if restorer.codes_unknown > restorer.codes_known:
        notes.append(
            "Warning: most identifiers in the file are not in this vault, so it is probably "
            "another file's, and what it put back is wrong. Restore again with the right one."
        )
    if unknown:
        notes.append(f"Warning: {unknown:,} cells hold numbered tags that are not in this vault.")
    return Outcome({"restored": changed, "unknown": unknown}, notes)


def _roles(table: Table, ledger: Ledger) -> dict[str, str]:
    """The roles that the columns had, in the latest of the files that this one is most like."""
    candidates = [
        (
            {found: role for name, role in layout.items() if (found := table.find_column([name]))},
            len(layout),
        )
        for layout in reversed(ledger.layouts)
    ]
    if table.form == "lines":
        return dict.fromkeys(table.columns, "text")
    return max(candidates, key=lambda fit: (len(fit[0]), -fit[1]), default=({}, 0))[0]
