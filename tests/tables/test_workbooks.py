import zipfile
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest

from maintlex import InputError
from maintlex.tables import limits, open_table


@pytest.fixture
def workbook(tmp_path):
    def save(formats=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
            for place, number_format in formats:
                sheet[place].number_format = number_format
        book.save(tmp_path / "orders.xlsx")
        return tmp_path / "orders.xlsx"

    return save


def test_typed_cells_come_out_as_they_went_in(workbook, convert):
    row = ["007", 12, 1.5, 42, True, datetime(2025, 2, 3, 4, 5), time(6, 7), timedelta(hours=30)]
    row += [None, "#N/A", " two\nlines "]
    formats = [("C2", '"$"#,##0.00'), ("D2", "00000")]
    path = workbook(formats, Orders=[list("abcdefghijk"), row])
    sheet = openpyxl.load_workbook(convert(path, "out.xlsx")).active
    assert [cell.value for cell in sheet[2]] == row
    assert [(place, sheet[place].number_format) for place, _ in formats] == formats
    assert convert(path, "out.csv").read_text(encoding="utf-8-sig").split("\n", 1)[1] == (
        '007,12,1.5,00042,TRUE,2025-02-03 04:05:00,06:07:00,30:00:00,,#N/A," two\nlines "\n'
    )


def test_titles_margins_and_totals_are_skipped(workbook, read):
    day = date(2025, 2, 3)
    rows = [["May orders"], [], [None, "Day", "Text", "Cost"], [None, day, "leak", 5]]
    path = workbook(Orders=[*rows, [], [None, "Total", None, 5]])
    assert read(path) == [["Day", "Text", "Cost"], [day, "leak", 5]]


def test_a_formula_without_a_result_is_not_lost(workbook, read):
    assert read(workbook(Orders=[["Text", "Cost"], ["leak", "=1+2"]]))[1] == ["leak", "=1+2"]


def test_sheets(workbook, read):
    path = workbook(Cover=[["Monthly report"]], May=[["Text"], ["a"]], June=[["Text"], ["b"]])
    with open_table(path) as table:
        assert table.notes == ["Read sheet 'May' only. Use sheet= for 'June', 'Cover'."]
    assert read(path, sheet="june") == read(path, sheet="3") == [["Text"], ["b"]]
    with pytest.raises(InputError, match="Its sheets are 'Cover', 'May', 'June'"):
        read(path, sheet="July")


def test_a_damaged_workbook_is_refused(workbook, saved, read):
    path = workbook(Orders=[["Text"], *[["leak"]] * 999])
    with pytest.raises(InputError, match=r"cut\.xlsx is damaged"):
        read(saved(path.read_bytes()[:-99], "cut.xlsx"))
    broken = path.with_name("broken.xlsx")
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(broken, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name)[: -999 if "sheet1" in name else None])
    with pytest.raises(InputError, match=r"broken\.xlsx is damaged"):
        read(broken)


def test_a_workbook_that_unpacks_to_too_much_is_refused(workbook, read):
    path = workbook(Orders=[["Text"]])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * (limits.SMALL_WORKBOOK + 1))
    with pytest.raises(InputError, match="unpacks to 32 MB"):
        read(path)


def test_an_ods_file_that_repeats_a_cell_without_end_is_refused(tmp_path, read):
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr(
            "content.xml",
            '<table:table><table:table-row table:number-rows-repeated="1000000">'
            '<table:table-cell table:number-columns-repeated="90" office:value-type="float"/>'
            "</table:table-row></table:table>",
        )
    with pytest.raises(InputError, match="spans 90,000,000 cells"):
        read(tmp_path / "a.ods")


def test_a_title_does_not_make_a_cover_page_the_orders(workbook, read):
    path = workbook(Cover=[["Summary"], ["Orders", 1]], Orders=[["id", "text"], [1, "leak"]])
    assert read(path) == [["id", "text"], [1, "leak"]]
