import csv
import io

import pytest

from maintlex import InputError
from maintlex.tables import open_table

ROWS = "4001,P1,Feed pump two,seal leaking badly,10\n4002,P2,Main cooling fan,belt worn out,20\n"
TEXTS = ["seal leaking badly", "belt worn out"]


def texts(path, column=None):
    with open_table(path) as table:
        return table.read().texts(*table.text_columns(column and [column]))


@pytest.mark.parametrize(
    ("header", "column"),
    [
        ("Order,Equipment,,Work,\nNumber,Number,Description,Description,Cost", "Work Description"),
        ("Order,Equipment,,Work,Cost\n,ID,Description,Details,", "Details"),
        ("Order,Equipment,Equipment,Short,Total\nnumber,number,description,text,cost", "text"),
        ("Order,Equipment,,Description,Cost\n,ID,Name,,Actual", "Description"),
        ("May orders,,,,\nOrder,Equipment,,Work,\nNo,No,Description,Text,Cost", "Work Text"),
        ("Order,Asset,Asset name,Description,Cost\n,,(in full),(free text),(AUD)", "Description"),
        ("AUFNR,EQUNR,EQKTX,KTEXT,COST\nOrder,Asset,Asset name,Description,Cost", "Description"),
    ],
)
def test_a_header_of_two_rows(header, column, saved):
    path = saved(f"{header}\n{ROWS}")
    assert texts(path) == texts(path, column) == TEXTS


def test_both_rows_of_a_header_may_come_again(saved):
    assert texts(saved(f"Order,Equipment,,Work,\nNo,No,Name,Text,Cost\n{ROWS}" * 2)) == TEXTS * 2


@pytest.mark.parametrize(
    "title",
    [
        "Summary,Summary,Summary,Summary,Summary",
        "Work order details,North plant,Weekly,Confidential,Notes",
        "Maintenance,North plant,Mechanical,Weekly,Draft",
        "Report,Details,Printed,2025-05-01,Page 1\nPeriod,May 2025,Site,North,Page 1",
        "Site,North,,,",
    ],
)
@pytest.mark.parametrize("name", ["Description", "What was done"])
def test_a_title_may_fill_the_width(title, name, saved, read):
    header = f"Order,Asset,Asset name,{name},Cost"
    assert read(saved(f"{title}\n{header}\n{ROWS}")) == read(saved(f"{header}\n{ROWS}"))


@pytest.mark.parametrize("first", ["TBC,P0,fan,check start date,n/a", ",,Equipment,new job,"])
def test_a_first_order_without_figures_is_no_header(first, saved):
    assert len(texts(saved(f"Order,Asset,Asset name,Description,Cost\n{first}\n{ROWS}"))) == 3


def test_a_table_on_its_side(saved, read):
    header = "Order,Asset,Asset name,Description,Cost"
    rows = list(csv.reader(io.StringIO(f"{header}\n{ROWS}")))
    turned = "\n".join(map(",".join, zip(*rows, strict=True)))
    assert read(saved(turned)) == read(saved(f"May orders\n{turned}")) == rows


def test_a_list_of_headings_is_not_on_its_side(saved, read):
    assert read(saved("term,meaning\ndesc,description\nno,number\ndate,31\n"))[0][0] == "term"


@pytest.mark.parametrize(
    "content",
    [
        'id,text,cost\n1,ok,4\n2,"A frame bent,5\n3,worn,6\n4,hose 3/4",7\n',
        'id,text\n1,ok\n2,"A frame bent\n3,worn\n4,hose 3/4"\n',
        'text;cost\nok;4\n"A frame bent;5\nworn;6\nhose ½";7\n',
    ],
)
def test_a_stray_quotation_mark_that_an_inch_mark_closes(content, saved, read):
    with pytest.raises(InputError, match=r"line 3: a quotation mark opens .* in line 5"):
        read(saved(content))


def test_in_a_single_column_the_lines_are_named(saved):
    with open_table(saved('text\nok\n"A frame bent\nworn\nhose 3/4"\n')) as table:
        table.read()
    assert "(line 3). If it ends in an inch mark" in table.notes[0]


@pytest.mark.parametrize("text", ["bent, cracked\nsee items 2, 3", "a,b\nc,d", "leak\npos 3"])
def test_a_text_of_several_lines_is_one_cell(text, saved, read):
    assert read(saved(f'id,text,cost\n1,"{text}",5\n'))[1:] == [["1", text, "5"]]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize("separator", ["§", "::", "¦", "¬"])
def test_rare_separators(separator, name, saved, read):
    content = 'id§text§cost\n1§leak, 10:30§5\n2§"a§b"§6\n'.replace("§", separator)
    expected = [["1", "leak, 10:30", "5"], ["2", f"a{separator}b", "6"]]
    assert read(saved(content, name))[1:] == expected


def test_a_guess_of_windows_1252_is_told_with_the_way_out(saved):
    path = saved("id,text\n1,şanzıman yağ kaçağı\n".encode("cp1254"))
    with open_table(path) as table:
        assert "as Windows-1252" in table.notes[0]
        assert "encoding='cp1254'" in table.notes[0]
    with open_table(path, encoding="cp1254") as table:
        assert (table.read().texts("text"), table.notes) == (["şanzıman yağ kaçağı"], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("count", [1, 9000])
@pytest.mark.parametrize("text", ["45°C", "€12;£3", "½ charset=latin1"])
def test_symbols_and_length_do_not_sway_the_encoding(text, count, encoding, saved, read):
    path = saved((f"{text}\n" * count).encode(encoding), "a.txt")
    assert read(path)[1:] == [[text]] * count
