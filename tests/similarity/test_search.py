import pytest

from maintlex import InputError
from maintlex.cli import build_app

ORDERS = """\
Order,Description
001,replace cabin radio
002,TK4412 R/H HYD CYL LEAKING
003,
004,air conditioner not cooling
005,TK4415 R/H HYD CYL LEAKING
006,replace tyre
"""


@pytest.fixture
def orders(tmp_path):
    (tmp_path / "orders.csv").write_text(ORDERS)
    return tmp_path / "orders.csv"


@pytest.mark.parametrize("encoder", ["minilm", "tfidf"])
@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("hydraulic cylinder leak", "002"),
        ("A/C", "004"),
        ("TK4415 hyd cyl", "005"),
        ("TK4415", "005"),
    ],
)
def test_finds_orders_whatever_the_shorthand(table_from, orders, encoder, query, first):
    assert table_from("search", orders, query, "--encoder", encoder)[0]["Order"] == first


def test_gives_whole_rows_best_first(table_from, orders):
    rows = table_from("search", orders, "replace tyre", "-n", "2")
    assert rows[0] == {
        "similarity": "1.0",
        "row": "7",
        "Order": "006",
        "Description": "replace tyre",
    }
    assert [row["Order"] for row in rows] == ["006", "001"]


DATED = """\
Description,Equipment,Date,Cost
hose leaking,00071,15/01/2025,1
hose leaking,TK2,01/02/2025,2
Total,,,3
hose leaking,tk2,28/02/2025,3
hose leaking,TK2,,4
"""


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ("--only-asset tk2", "356"),
        ("--only-asset 71 --only-asset TK2 --to 2025-02-01", "23"),
        ("--from 01/02/2025 --date-order day-first", "35"),
        ("--only-asset 71 --since 2025-02-01", ""),
    ],
)
def test_keeps_to_an_asset_and_a_range_of_dates(table_from, orders, options, rows):
    orders.write_text(DATED)
    found = table_from("search", orders, "hose", "--encoder", "tfidf", *options.split())
    assert "".join(row["row"] for row in found) == rows


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--only-asset TK3", "No order is for 'TK3'"),
        ("--asset TK2", "use --only-asset TK2"),
        ("--from soon", "a date such as"),
        ("--from 2025-02-01 --to 2025-01-01", "Swap them"),
        ("--from 2025-02-01 --date none", "no date column"),
    ],
)
def test_a_filter_that_cannot_work_is_refused(table_from, orders, options, said):
    orders.write_text(DATED)
    with pytest.raises(InputError, match=said):
        table_from("search", orders, "hose", "--encoder", "tfidf", *options.split())


def test_an_empty_query_is_refused(table_from, orders):
    with pytest.raises(InputError, match="no words"):
        table_from("search", orders, " ? ", "--encoder", "tfidf")


def test_a_terminal_gets_a_table_with_cells_as_text(orders, monkeypatch, capsys):
    orders.write_text("Order,Description\n001,[red]replace tyre\x1b[2J\n")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    build_app()(["search", str(orders), "tyre", "--encoder", "tfidf"], standalone_mode=False)
    assert "[red]replace tyre [2J" in capsys.readouterr().out
