from datetime import date, datetime, time
from decimal import Decimal

import pytest

from maintlex import InputError
from maintlex.tables import read_amounts, read_dates


@pytest.fixture(autouse=True)
def early_in_2025(monkeypatch):
    """Whether 24/11/30 could be a day in 2030 depends on when it is read."""
    monkeypatch.setattr("maintlex.tables.dates._today", lambda: date(2025, 3, 1))


def dates(*cells, **options):
    return read_dates(cells, column="Date", rows=range(2, 99), **options)


def amounts(*cells, **options):
    return read_amounts(cells, column="Cost", rows=range(2, 99), **options)


@pytest.mark.parametrize(
    "cell",
    [
        *("2025-02-28", "2025/2/28", "20250228", "28.02.2025", " 28/2/25 ", "2/28/2025 1:05 PM"),
        *("2025-02-28T23:10:00+08:00", "2025-02-28-23.10.00", "28-FEB-25", "28FEB2025:10:00:00"),
        *("Friday, February 28th, 2025", "28. Februar 2025", "2025年2月28日", "45716"),
        *(45716, date(2025, 2, 28), datetime(2025, 2, 28, 23, 10)),
    ],
)
def test_date_spellings(cell):
    assert dates(cell) == [date(2025, 2, 28)]


def test_one_date_settles_the_order_of_its_column():
    assert dates("03/02/2025", "28/02/2025")[0] == date(2025, 2, 3)
    assert dates("03/02/2025", "02/28/2025")[0] == date(2025, 3, 2)
    assert dates("03/02/2025", order="month-first") == [date(2025, 3, 2)]
    assert dates("03/03/2025", "", "n/a", None, "00.00.0000") == [date(2025, 3, 3), *[None] * 4]


@pytest.mark.parametrize(
    ("cells", "order", "message"),
    [
        (
            ["2025-01-20", "03/02/2025"],
            None,
            "row 3 of column 'Date' could be .* date_order='day-first'",
        ),
        (["28/02/2025", "02/28/2025"], None, "row 2 .* is day-first, but .* row 3"),
        (["28/02/2025"], "month-first", "is not month-first"),
        (["30.02.2025"], None, "is not a date"),
    ],
)
def test_doubtful_dates_are_never_guessed(cells, order, message):
    with pytest.raises(InputError, match=message):
        dates(*cells, order=order)


@pytest.mark.parametrize(
    ("cell", "amount"),
    [
        *[("1.234,56", 1234.56), ("1,234.56", 1234.56), ("1 234,5", 1234.5), ("1'234.5", 1234.5)],
        *[("75,10-", -75.1), ("(75.10)", -75.1), ("-$75.10", -75.1), ("$1,200", 1200)],
        *[("1.200 €", 1200), ("AUD 12", 12), ("1,23,456", 123456), ("0,125", 0.125)],
        *[("1.2E+3", 1200), (1.234, 1.234), (Decimal("1.234"), 1.234), (0, 0)],
        *[("", None), ("n/a", None), ("$ -", None), (None, None), (float("nan"), None)],
    ],
)
def test_amount_spellings(cell, amount):
    assert amounts(cell) == [amount]


def test_one_amount_settles_the_decimal_mark_of_its_column():
    assert amounts("1.234", "7,5") == [1234, 7.5]
    assert amounts("1.234", "7.5") == [1.234, 7.5]
    assert amounts("1.234", decimal="comma") == [1234]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["12", "1.234"], "row 3 of column 'Cost' could be 1.234 or 1234. Add decimal='point'"),
        (["7.5", "7,5"], "has a decimal point, but .* row 3"),
        (["about 12"], "is not an amount"),
        (["03.02.2025"], "is not an amount"),
        (["E0"], "is not an amount"),
    ],
)
def test_doubtful_amounts_are_never_guessed(cells, message):
    with pytest.raises(InputError, match=message):
        amounts(*cells)


@pytest.mark.parametrize(
    ("cell", "amount"),
    [
        *[("20,-", 20), ("Fr. 20.–", 20), ("1.200,-- €", 1200), ("-20,-", -20), ("20-", -20)],
        *[("20:-", 20), ("20,- Kč", 20), ("₺20,=", 20)],
    ],
)
def test_a_dash_for_the_cents_is_no_minus(cell, amount):
    assert amounts(cell) == [amount]


@pytest.mark.parametrize(
    "cell",
    [
        *("00/01/1900", "0/1/00", "1/0/1900 0:00", "00-Jan-00", "1900-01-00", "12:00:00 AM"),
        *("0", 0, 0.0, time(0)),
    ],
)
def test_the_zero_date_is_no_date(cell):
    assert dates(cell, "28/02/2025") == [None, date(2025, 2, 28)]


def test_the_year_may_come_first():
    assert dates("24/11/30", "24-Dec-01", "2024-12-02", order="year-first") == [
        date(2024, 11, 30),
        date(2024, 12, 1),
        date(2024, 12, 2),
    ]
    with pytest.raises(InputError, match="could have its year first or last"):
        dates("24/11/30", "24/12/01")
    with pytest.raises(InputError, match="is not a date with its year first"):
        dates("30/11/2024", order="year-first")


def test_a_named_month_may_follow_its_year():
    days, notes = [date(2024, 11, 13 + day) for day in range(9)], []
    assert dates(*(day.strftime("%y-%b-%d") for day in days)) == days
    assert dates("13-Nov-23", "13-Nov-24", notes=notes)[1] == days[0]
    assert notes == []
    with pytest.raises(InputError, match="could have its year first or last"):
        dates("24-Nov-30", "24-Dec-01")


@pytest.mark.parametrize(
    ("form", "count", "note"),
    [("%y/%m/%d", 9, "year first."), ("%d/%m/%y", 9, None), ("%d/%m/%y", 2, "Cannot tell if")],
)
def test_a_short_year_is_told_from_the_day_or_else_a_note_says_so(form, count, note):
    days, notes = [date(2024, 11, 13 + day) for day in range(count)], []
    assert dates(*(day.strftime(form) for day in days), notes=notes) == days
    assert note in notes[0] if note else notes == []
