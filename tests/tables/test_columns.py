import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from maintlex import InputError
from maintlex.tables import open_table
from maintlex.tables.markup import plain_text


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ("Order,SHORT TEXT,By\n1,leak,Ann Lee", "SHORT TEXT"),
        ("Equipment description,Description\nFeed pump two,seal leak", "Description"),
        ("Order,Kurztext,Notes\n1,Pumpe undicht,", "Kurztext"),
        ("Nr,Wer,Was\n1,Ann Lee,Pumpe am Tank undicht", "Was"),
        ("Text,Text_clean\nseal leak,seal leak", "Text"),
        ("Order,Description", "Description"),
    ],
)
def test_an_obvious_text_column_is_taken_and_named(content, column, saved):
    with open_table(saved(content)) as table:
        assert table.text_columns() == [column]
    assert repr(column) in table.notes[0]


@pytest.mark.parametrize("content", ["Problem,Remarks\nseal leak,seal changed", "a,b\n1,2"])
def test_otherwise_the_columns_are_listed(content, saved):
    first, second = content.split("\n")[0].split(",")
    with (
        open_table(saved(content)) as table,
        pytest.raises(InputError, match=f"column=.*'{first}', '{second}'"),
    ):
        table.text_columns()


def test_a_first_text_is_not_taken_for_the_header(saved):
    with (
        open_table(saved("pump leaking\nbelt worn")) as table,
        pytest.raises(InputError, match="Is 'pump leaking' the header"),
    ):
        table.text_columns()


def test_a_column_is_found_whatever_its_case_and_spacing(saved):
    with open_table(saved("Order,Short  Text\n1,leak")) as table:
        assert table.text_columns(["short_text", "Short Text"]) == ["Short  Text"]
        with pytest.raises(InputError, match=r"no column 'Long'\. Its columns are 'Order'"):
            table.column("Long")


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<p>Seal&nbsp;<b>le</b>aks</p><p>p &lt;5 bar</p><!-- RICH TEXT -->",
            "Seal leaks\np <5 bar",
        ),
        ('<style>p {x: y}</style><div class="a">one<br/>two <id></div>', "one\ntwo <id>"),
        ("nuts &amp; bolts", "nuts & bolts"),
        ("seal<(>,<)> nuts <(>&<)> bolts <(><<)>5", "seal, nuts & bolts <5"),
        ("one_x000D_\ntwo_x000D_three", "one\ntwo\nthree"),
    ],
)
def test_html_in_a_description_becomes_text(markup, text):
    assert plain_text(markup) == text


@pytest.mark.parametrize(
    "text", ["<5 bar, >2 bar", "pump <A> or <b>", "R&R; see&noted;", "<id>  x"]
)
def test_text_that_only_resembles_html_stays(text):
    assert plain_text(text) == text


def test_text_that_parquet_holds_as_bytes_is_read_as_text(tmp_path):
    pq.write_table(pa.table({"text": ["45°C".encode(), None]}), tmp_path / "a.parquet")
    with open_table(tmp_path / "a.parquet") as table:
        assert table.read().texts("text") == ["45°C", ""]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<!--[if gte mso 9]><xml><w:WordDocument><w:View>Normal</w:View></w:WordDocument></xml>"
            "<![endif]--><p class=MsoNormal><![if !supportLists]>1. <![endif]>Seal at <st1:place>"
            "pump</st1:place><o:p></o:p></p><!--[if gte mso 10]><style>td {x",
            "1. Seal at pump",
        ),
        ("<xml><o:Author>Ann Lee</o:Author></xml><p title='a>b'>leak</p>", "leak"),
        (
            "<p>temp <low and rising</p>see&noted; <b or c>",
            "temp <low and rising\nsee&noted; <b or c>",
        ),
        ("<p>ask <ann@example.com> <!-- today</p>", "ask <ann@example.com> <!-- today"),
        ("one_x000d_\ntwo", "one\ntwo"),
    ],
)
def test_what_word_adds_goes_and_what_was_typed_stays(markup, text):
    assert plain_text(markup) == text
