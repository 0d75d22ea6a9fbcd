import csv
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maintlex import InputError
from maintlex.cli import build_app
from maintlex.report.repeats import days_since_same_fault
from maintlex.similarity.vocabulary import cooccurrence
from maintlex.tables.orders.strays import find_stray_dates

PLACES = ["front", "rear", "upper", "lower", "inner", "outer", "main", "spare"]
TOPICS = ["hydraulic hose leaking", "air conditioner not cooling", "replace bucket tooth"]
ORDERS = [[f"{topic} {place}"] for topic in TOPICS for place in PLACES]


def exported(page):
    with page.with_name("rows.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_chooses_k_and_names_clusters_by_their_words(make_report):
    rows = exported(make_report(["Text"], ORDERS, encoder="minilm"))
    assert [row["Text"] for row in rows] == [text for (text,) in ORDERS]
    names = [{row["cluster_name"] for row in rows[start : start + 8]} for start in (0, 8, 16)]
    [hose], [cooling], [tooth] = names
    assert "hydraulic hose" in hose
    assert "not cooling" in cooling
    assert "bucket tooth" in tooth
    assert "replace" not in tooth


@pytest.mark.parametrize(
    "topics",
    [("पम्पबाट तेल चुहियो", "मोटर धेरै तातियो"), ("குழாயில் எண்ணெய் கசிவு", "மோட்டார் அதிக சத்தம்")],
    ids=["Nepali", "Tamil"],
)
def test_names_have_whole_words_in_scripts_with_combining_marks(make_report, topics):
    rows = exported(make_report(["Text"], [[topic] for topic in topics * 4], "-k", 2))
    for row in rows:
        assert set(row["cluster_name"].replace(",", "").split()) == set(row["Text"].split())


@pytest.mark.parametrize(("asked", "found"), [(1, 1), (5, 5), (100, 24)])
def test_k_can_be_given(make_report, asked, found):
    rows = exported(make_report(["Text"], ORDERS, "-k", asked))
    assert {int(row["cluster"]) for row in rows} == set(range(1, found + 1))


def test_a_seed_makes_runs_repeat(make_report):
    first, second = (make_report(["Text"], ORDERS, "--seed", 3).read_bytes() for _ in range(2))
    assert first == second


def test_a_guessed_column_that_is_unreadable_is_noted_but_a_named_one_stops(make_report, capsys):
    rows = [["hose leaking", "03/02/2025", "soon"]]
    make_report(["Text", "Date", "Cost"], rows)
    notes = capsys.readouterr().err
    assert "Went on without dates" in notes
    assert "--date-order" in notes
    with pytest.raises(InputError, match="'soon' in row 2 of column 'Cost'"):
        make_report(["Text", "Date", "Cost"], rows, "--cost", "cost")


def test_columns_that_were_not_found_are_noted(make_report, capsys):
    make_report(["Text", "Tag", "WONUM"], [["hose leaking", "P1", "7"]], "--cost", "none")
    notes = capsys.readouterr().err
    assert "Found no asset column. Name one with --asset." in notes
    assert "order number from column 'WONUM'" in notes
    assert "--cost" not in notes


def test_unlabelled_totals_are_not_orders(make_report, capsys):
    rows = [["hose leaking", "10.10"], ["fan noisy", "20.20"], ["", "30.30"]]
    rows += [["", "5"], ["tank cracked", "5"], ["", "10"], ["", "40.30"]]
    page = make_report(["Text", "Cost"], rows)
    assert [(row["Cost"], row["fault"]) for row in exported(page)] == [
        ("10.10", "Leaking"),
        ("20.20", "Noise"),
        ("5", ""),
        ("5", "Structural deficiency"),
    ]
    assert "Left out rows 4, 7, 8 as totals" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("years", "strays"),
    [
        ([2005, 2015, 2025], set()),
        ([2024, 2025, 2025, 2052, 1970], {3, 4}),
        ([9999, 9999, 9999, 1900, 2025], {0, 1, 2, 3}),
        ([9999], {0}),
    ],
)
def test_placeholders_and_mistyped_years_are_strays(years, strays):
    assert find_stray_dates([*(date(year, 1, 1) for year in years), None]) == strays


def test_a_name_keeps_an_action_that_completes_its_word(make_report):
    rows = exported(make_report(["Text"], [["500 hour service"], ["250 hour service"]]))
    assert rows[0]["cluster_name"] == "hour service"


def test_refuses_too_many_rows(make_report, monkeypatch):
    monkeypatch.setattr("maintlex.report.orders.MAX_ROWS", 10)
    with pytest.raises(InputError, match="too large for one report"):
        make_report(["Text"], ORDERS)


def test_never_writes_over_the_input(tmp_path):
    source = tmp_path / "orders.html"
    source.write_text("<table><tr><th>Text</th></tr><tr><td>hose leaking</td></tr></table>")
    with pytest.raises(InputError, match="also an input"):
        build_app()(["report", str(source), "-o", str(source)], standalone_mode=False)


def test_cooccurrence_is_row_given_column():
    table = cooccurrence([["oil", "leak", "oil"], ["oil"]], [1, 3], how_many=2)
    assert table == (["oil", "leak"], [4, 1], [[1, 1], [0.25, 1]])


EVENTS = st.tuples(
    st.sampled_from(["A", "B", ""]),
    st.none() | st.integers(0, 30).map(lambda days: date(2025, 1, 1) + timedelta(days)),
    st.sampled_from(["Leaking", ""]),
    st.sets(st.sampled_from(["hose", "pump", "seal"])),
)


@given(st.lists(EVENTS, min_size=1, max_size=40))
def test_repeats_follow_their_definition(events):
    def expected(asset, day, fault, words):
        gaps = [
            (day - then).days
            for other, then, same, named in events
            if asset and fault and day and then and (other, same) == (asset, fault)
            if not words or not named or words & named
        ]
        return min((gap for gap in gaps if 0 < gap <= 10), default=0)

    found = days_since_same_fault(*zip(*events, strict=True), window=10)
    assert found == [expected(*event) for event in events]


def test_costs_add_up_and_exact_repeats_can_be_counted_once(make_report, capsys):
    rows = [["hose leaking", "24/11/30", "10", "2"]] * 2 + [["fan noisy", "24/12/01", "5", ""]]
    options = ["--cost", "A", "--cost", "B", "--date-order", "year-first"]
    assert len(exported(make_report(["Text", "Date", "A", "B"], rows, *options))) == 3
    assert "cost of 12.00 (row 3). Use --drop-duplicates" in capsys.readouterr().err
    page = make_report(["Text", "Date", "A", "B"], rows, *options, "--drop-duplicates")
    assert [row["Text"] for row in exported(page)] == ["hose leaking", "fan noisy"]
