from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from maintlex import InputError
from maintlex.tables import cell_text, read_amounts, read_dates, write_table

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
