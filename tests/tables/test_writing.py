import csv
import json
import sys
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from maintlex import InputError
from maintlex.tables import limits, open_table, write_table

FORMULAS = ["=1+2", "+A1", "-repair crane", "@SUM(A1)", " =1", "\t=1"]


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize(
    ("source", "written"),
    [
        ("id,text\n1,45°C\n".encode(), "id,text\n1,45°C\n"),
        ("id;text\r\n1;45°C\r\n".encode("cp1252"), "\ufeffid;text\r\n1;45°C\r\n"),
        ("sep=;\nid;text\n1;45°C\n".encode("utf-8-sig"), "\ufeffid;text\n1;45°C\n"),
        ("id\ttext\r\n1\t45°C\r\n".encode("utf-16"), "\ufeffid,text\r\n1,45°C\r\n"),
        (b'a,a,\n1,"x\ry",3\n', 'a,a,\n1,"x\ry",3\n'),
    ],
)
def test_a_csv_opens_in_the_excel_that_its_source_came_from(source, written, saved, convert):
    assert convert(saved(source), "out.csv").read_bytes() == written.encode()


def test_numbers_get_a_decimal_comma_beside_semicolons(saved, tmp_path):
    with (
        open_table(saved("id;text\n1;leak\n")) as table,
        write_table(tmp_path / "out.csv", ["id", "score"], source=table) as writer,
    ):
        writer.write_rows([["1.5", 0.25]])
    assert (tmp_path / "out.csv").read_text() == "id;score\n1.5;0,25\n"


@pytest.mark.parametrize("guard", [True, False])
def test_cells_from_another_format_are_guarded(guard, saved, convert):
    lines = [json.dumps({"=name": text}) for text in [*FORMULAS, "-75.10", -3]]
    path = convert(saved("\n".join(lines), "a.jsonl"), "out.csv", formula_guard=guard)
    guarded = ["'" * guard + text for text in ["=name", *FORMULAS]]
    assert [cell for (cell,) in csv_rows(path)] == [*guarded, "-75.10", "-3"]


def test_from_csv_to_csv_only_composed_cells_are_guarded(saved, tmp_path):
    with (
        open_table(saved("a,b\n=1,=2\n")) as table,
        write_table(tmp_path / "out.csv", list("abc"), source=table, replaced=["b"]) as writer,
    ):
        writer.write({**table.read().cells, "c": ["=3"]})
    assert csv_rows(tmp_path / "out.csv")[1] == ["=1", "'=2", "'=3"]


def test_text_in_a_workbook_is_always_a_string_cell(tmp_path, read):
    texts = [*FORMULAS, "{=1}", "007", "http://example.com", "<r>&</r>", "bell\a", "a\r\nb"]
    with write_table(tmp_path / "out.xlsx", ["text"]) as writer:
        writer.write({"text": texts})
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert read(tmp_path / "out.xlsx")[1:] == [[text] for text in texts]


@pytest.mark.parametrize(
    "content",
    ["id,text\n" + "1,x\n" * limits.EXCEL_ROWS, "id,text\n1," + "x" * 32_768],
    ids=["rows", "cell"],
)
def test_what_excel_cannot_hold_is_refused_before_any_work(content, saved, tmp_path):
    with (
        open_table(saved(content)) as table,
        pytest.raises(InputError, match=r"Excel's .* Write \.csv, \.parquet or \.jsonl"),
        write_table(tmp_path / "out.xlsx", table.columns, source=table),
    ):
        pytest.fail("the work began")


def test_parquet_types_survive(tmp_path, convert):
    table = pa.table(
        {
            "small": pa.array([1, None, 3], pa.int8()),
            "money": pa.array([Decimal("1.50"), None, None], pa.decimal128(9, 2)),
            "when": pa.array([1, 2, None], pa.timestamp("ns", "Australia/Perth")),
            "kind": pa.array(["a", "b", "a"]).dictionary_encode(),
            "parts": [["a"], [], None],
        }
    )
    pq.write_table(table, tmp_path / "a.parquet")
    written = pq.read_table(convert(tmp_path / "a.parquet", "out.parquet"))
    assert written.schema == table.schema
    assert written.combine_chunks().equals(table)
    assert csv_rows(convert(tmp_path / "a.parquet", "out.csv"))[1][:2] == ["1", "1.50"]


def test_without_pyarrow_only_parquet_is_refused(saved, convert, read, monkeypatch):
    source = saved("id,text\n1,leak\n")
    parquet = convert(source, "a.parquet")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert read(convert(source, "out.xlsx")) == read(source)
    with pytest.raises(InputError, match="needs pyarrow"):
        read(parquet)
    with pytest.raises(InputError, match="needs pyarrow"):
        convert(source, "b.parquet")


def test_a_late_row_may_widen_a_parquet_column(tmp_path):
    noon = datetime(2025, 2, 3, 12)
    with write_table(tmp_path / "out.parquet", list("abcd")) as writer:
        writer.write_rows([[1, 1, None, date(2025, 2, 3)]])
        writer.write_rows([[2.5, "n/a", True, noon]])
    assert pq.read_table(tmp_path / "out.parquet").to_pydict() == {
        "a": [1, 2.5],
        "b": ["1", "n/a"],
        "c": [None, True],
        "d": [datetime(2025, 2, 3), noon],
    }


def test_json_values_survive(saved, convert):
    content = '{"a": 1.10, "b": null, "c": {"é": [1]}}\n{"a": 12345678901234567890, "d": true}\n'
    assert convert(saved(content, "a.jsonl"), "out.jsonl").read_text(encoding="utf-8") == content


@pytest.mark.parametrize("ending", ["csv", "tsv.gz", "xlsx", "parquet"])
def test_a_table_without_rows_keeps_its_header(ending, saved, convert, read):
    assert read(convert(saved("id,text\n"), f"out.{ending}")) == [["id", "text"]]


@pytest.mark.parametrize("ending", ["csv", "csv.gz", "xlsx", "parquet", "jsonl"])
def test_a_failure_leaves_the_earlier_output_and_nothing_else(ending, saved, convert, tmp_path):
    source = saved("id,text\n" + "1,leak\n" * 300 + "2,a,b\n")
    earlier = saved("earlier", f"out.{ending}")
    with pytest.raises(InputError, match="line 302"):
        convert(source, earlier.name, all_rows=False)
    assert earlier.read_text() == "earlier"
    assert set(tmp_path.iterdir()) == {source, earlier}


@pytest.mark.parametrize(
    ("name", "message"), [("orders.csv", "also an input"), ("a.xls", "End it")]
)
def test_bad_output_names_are_refused(name, message, saved, convert):
    with pytest.raises(InputError, match=message):
        convert(saved("id,text\n1,leak\n"), name)


def test_sparks_timestamps_and_decimals(tmp_path, convert, read):
    costs = [Decimal(0), Decimal("12.5"), Decimal("33." + "3" * 18)]
    days = [datetime(9999, 12, 31), datetime(1, 1, 1), datetime(2025, 2, 3, 4, 5, 6, 7)]
    table = pa.table({"day": days, "cost": pa.array(costs, pa.decimal128(38, 18))})
    path = tmp_path / "a.parquet"
    pq.write_table(table, path, use_deprecated_int96_timestamps=True, store_schema=False)
    assert pq.read_table(convert(path, "out.parquet")).equals(table)
    assert csv_rows(convert(path, "out.csv"))[1] == ["9999-12-31 00:00:00", "0." + "0" * 18]
    assert [row[1] for row in read(convert(path, "out.xlsx"))[1:]] == pytest.approx(
        [0, 12.5, 100 / 3]
    )
