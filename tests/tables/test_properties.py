import csv
import io
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from maintlex import InputError
from maintlex.tables import cell_text, read_amounts, read_dates, write_table
from maintlex.tables.table import group_records
from maintlex.tables.writers.text import guard_formula

EXPORTS = Path(__file__).parent / "exports"
quick = settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
cells = st.text("ab1 ,;\t|\"'\\\r\n=-<>&é漏", max_size=12)


@pytest.mark.parametrize("ending", ["csv", "jsonl", "parquet", "xlsx"])
@quick
@given(pairs=st.lists(st.tuples(cells, cells), min_size=1, max_size=6))
def test_what_is_written_is_read_back(ending, pairs, tmp_path, read):
    rows = [[f"{number:04}", *pair] for number, pair in enumerate(pairs)]
    path = tmp_path / f"table.{ending}"
    with write_table(path, ["id", "text", "other"], formula_guard=False) as writer:
        writer.write_rows(rows)
    assert [list(map(cell_text, row)) for row in read(path)[1:]] == rows


@pytest.mark.parametrize(("ending", "separator"), [("csv", ","), ("tsv", "\t")])
def test_text_is_guarded_and_quoted_as_it_would_be_cell_by_cell(ending, separator, tmp_path):
    chance, path = Random(0), tmp_path / f"table.{ending}"
    marks = [*"ab1 " * 4, *',;\t"\r\n\0=-+@＝\xa0']

    def cell():
        if chance.random() < 0.1:
            return chance.choice([None, -1.5e-9, ["a", "b"]])
        return "".join(chance.choices(marks, k=chance.randint(0, 3)))

    for _ in range(300):
        header = ["a", "b", "c"][: chance.randint(1, 3)]
        rows = [[cell() for _ in header] for _ in range(chance.randint(1, 3))]
        with write_table(path, header) as writer:
            writer.write_rows(rows)
        expected = io.StringIO()
        csv.writer(expected, delimiter=separator).writerows(
            [guard_formula(c) if isinstance(c, str) else cell_text(c) for c in row]
            for row in [header, *rows]
        )
        assert path.read_bytes().decode("utf-8-sig") == expected.getvalue()


def test_a_batch_ends_at_its_size_or_with_the_row_that_fills_it(monkeypatch):
    monkeypatch.setattr("maintlex.tables.table._BATCH_CHARACTERS", 300)
    chance = Random(0)
    for size in 1, 7, 40, 41, 500:
        records = [(n, ["a" * chance.choice([0, 1, 1, 2, 30]), n % 50 and ""]) for n in range(400)]
        groups = list(group_records(Path("a.csv"), records, size))
        assert [record for group in groups for record in group] == records
        for group in groups:
            lengths = [len(cells[0]) + 2 for _, cells in group]
            assert len(group) <= size and sum(lengths[:-1]) <= 300
            assert len(group) == size or sum(lengths) > 300 or group is groups[-1]


@quick
@given(texts=st.lists(st.text('ab1|"*- ', max_size=10).map(str.strip), min_size=1, max_size=6))
def test_a_sap_list_keeps_cells_that_hold_pipes(texts, saved, read):
    rows = [["Order", "Text"], *([f"{number:05}", text] for number, text in enumerate(texts))]
    lines = ["-" * 18, *(f"|{order}|{text:10}|" for order, text in rows), "-" * 18]
    assert read(saved("\n".join(lines), "list.txt")) == rows


@pytest.mark.parametrize("name", sorted(path.name for path in EXPORTS.glob("[!r.]*")))
@quick
@given(damage=st.lists(st.tuples(st.integers(0, 1900), st.integers(0, 60), cells), max_size=4))
def test_a_damaged_export_is_read_or_refused(name, damage, saved, read):
    content = (EXPORTS / name).read_bytes()
    for start, length, inserted in damage:
        start %= len(content) + 1
        content = content[:start] + inserted.encode() + content[start + length :]
    try:
        header, *rows = read(saved(content, name))
    except InputError as error:
        assert name in str(error)
    else:
        assert len(set(header)) == len(header)
        assert len(rows) <= content.count(b"\n") + content.count(b"\r") + 1


@given(st.text("0129.,-/: ()$eE²Febt", max_size=14))
def test_any_cell_is_a_value_or_a_refusal(cell):
    for parse in read_dates, read_amounts:
        with suppress(InputError):
            assert len(parse([cell], column="a", rows=[2])) == 1
