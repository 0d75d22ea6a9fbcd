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


def test_an_empty_query_is_refused(table_from, orders):
    with pytest.raises(InputError, match="no words"):
        table_from("search", orders, " ? ", "--encoder", "tfidf")


def test_a_terminal_gets_a_table_with_cells_as_text(orders, monkeypatch, capsys):
    orders.write_text("Order,Description\n001,[red]replace tyre\x1b[2J\n")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    build_app()(["search", str(orders), "tyre", "--encoder", "tfidf"], standalone_mode=False)
    assert "[red]replace tyre [2J" in capsys.readouterr().out
