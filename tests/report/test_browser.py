import csv
from itertools import product

import pytest
from playwright.sync_api import expect

MARKUP = "</script><!--<img src=x onerror=\"document.title='run'\"><b>bold</b> leak"
HEADER = ["Text", "Equipment", "Date", "Cost", "Crew"]
ORDERS = [
    ["HYD CYL LEAKING", "TK1", "2025-01-01", "100", "day"],
    ["HYD CYL LEAKING", "TK1", "2025-01-11", "250", "day"],
    ["HYD CYL LEAKING", "TK1", "2025-06-01", "1,000.00", "night"],
    ["handrail cracked", "tk1", "2025-02-01", "5000", "night"],
    ["replace tyre", "TK2", "2025-03-01", "", "day"],
    ["=fan noisy", "TK2", "", "40", "day"],
    ["", "TK2", "2025-03-05", "10", ""],
]


@pytest.fixture
def visit(browser):
    """Open a page, and check afterwards that it made no request and logged no error."""
    page = browser.new_page(viewport={"width": 1300, "height": 1000})
    requests, errors, opened = [], [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))

    def go(path):
        opened.append(path.as_uri())
        page.goto(path.as_uri())
        return page

    yield go
    page.close()
    assert requests == opened
    assert errors == []


@pytest.fixture(scope="module")
def report(make_report):
    return make_report(HEADER, ORDERS, "--colour-by", "crew")


def cells(page, table):
    return [
        [" ".join(text.split()) for text in row.locator("td").all_inner_texts()]
        for row in page.locator(f"#{table} tbody tr").all()
    ]


def hover_dot(page):
    page.locator("#map").scroll_into_view_if_needed()
    box = page.locator("#map .point").first.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    return page.locator("#tooltip")


def test_draws_every_section_with_the_right_figures(visit, report):
    page = visit(report)
    assert page.locator(".tile b").all_inner_texts() == ["7", "5", "1", "6.4K"]
    assert cells(page, "faults") == [
        ["Leaking", "3", "43%", "1,350"],
        ["Structural deficiency", "1", "14%", "5,000"],
        ["Noise", "1", "14%", "40"],
        ["No fault stated", "2", "29%", "10"],
    ]
    assert cells(page, "assets")[0] == ["TK1", "4", "4", "1", "6,350", "Leaking (3)"]
    assert sum(int(row[1]) for row in cells(page, "clusters")) == 7
    expect(page.locator("#history")).to_contain_text("repeat after 10 days")
    expect(page.locator("#map .point")).to_have_count(4)
    expect(page.locator("#timeline .point")).to_have_count(4)
    expect(page.locator("#trend .point")).to_have_count(6)
    expect(page.locator("#sample-note")).to_have_count(0)


def test_search_and_filters_narrow_the_page_and_hover_shows_both_texts(visit, report):
    page = visit(report)
    page.fill("#search", "hydraulic")
    expect(page.locator("#shown")).to_have_text("3 of 7 orders")
    expect(page.locator("#map .point")).to_have_count(1)
    expect(hover_dot(page)).to_contain_text("HYD CYL LEAKINGhydraulic cylinder leaking")

    page.get_by_label("Crew", exact=True).select_option(label="night")
    assert cells(page, "faults") == [["Leaking", "1", "100%", "1,000"]]
    page.fill("#search", "nothing like this")
    expect(page.locator("#headlines")).to_have_text("No order passes the filters.")
    page.click("#clear")
    page.locator("#faults tbody tr", has_text="Noise").click()
    expect(page.locator("#history-title")).to_have_text("History of TK2")


def test_orders_are_found_by_number_or_asset_and_odd_values_stand_out(visit, make_report):
    rows = [[f"000{400 + n}", "hose leaking", f"PU-{n % 3}", "2025-03-01", "10"] for n in range(30)]
    rows[0][3:] = ["9999-12-31", "290"]
    rows[1][3] = "2025-03-21"
    page = visit(make_report(["Order", "Text", "Equipment", "Date", "Cost"], rows))
    expect(page.locator("header")).to_contain_text("1 March 2025 to 21 March 2025")
    expect(page.locator("#headlines")).to_contain_text("A single order carries 50% of all cost")
    expect(page.locator("#headlines")).to_contain_text("among those with the most faults")
    bars = [bar.bounding_box() for bar in page.locator("#trend .point").all()]
    days_apart = abs(bars[1]["x"] - bars[0]["x"]) / bars[0]["width"] * 0.85
    assert days_apart == pytest.approx(20, rel=0.1)

    page.fill("#search", "pu-1 leak")
    expect(page.locator("#shown")).to_have_text("10 of 30 orders")
    page.fill("#search", "405")
    expect(page.locator("#shown")).to_have_text("1 of 30 orders")
    assert cells(page, "orders")[0][:5] == ["7", "000405", "2025-03-01", "PU-2", "hose leaking"]
    assert page.locator("#trend .ytick").all_text_contents() == ["0", "1"]
    for chart in ("#trend", "#timeline"):
        assert " 1 Mar2025" in page.locator(f"{chart} .xtick").all_text_contents()


def test_the_map_is_coloured_by_any_facet(visit, report):
    page = visit(report)
    for facet, first, colours in [
        ("Fault", "Leaking3", 4),
        ("Action", "Replace1", 2),
        ("Crew", "day4", 2),
    ]:
        page.select_option("#colour-by", label=facet)
        expect(page.locator("#legend li").first).to_have_text(first)
        fills = page.locator("#map .point").evaluate_all("dots => dots.map(dot => dot.style.fill)")
        assert len(set(fills)) == colours


def test_the_filtered_rows_download_safely(visit, report):
    page = visit(report)
    page.select_option("#filter-asset", label="TK2")
    with page.expect_download() as download:
        page.click("#download")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["text"] for row in rows] == ["replace tyre", "'=fan noisy", ""]
    assert [bool(row["cluster"]) for row in rows] == [True, True, False]


def test_markup_shows_as_text(visit, make_report, tmp_path):
    (tmp_path / "t.toml").write_text('[faults."<i>Leak</i>"]\nen = ["leak"]')
    options = ["--taxonomy", tmp_path / "t.toml", "--title", MARKUP, "--colour-by", "<u>x</u>"]
    rows = [[MARKUP, MARKUP, "2025-01-31", MARKUP]]
    page = visit(make_report(["Text", "Asset", "Date", "<u>x</u>"], rows, *options))
    assert page.title() == MARKUP
    expect(hover_dot(page)).to_contain_text(MARKUP)
    for place in ("h1", "#orders", "#assets", "#clusters", "#history-title"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    for chart in ("#trend", "#timeline"):
        expect(page.locator(chart)).to_contain_text("<i>Leak</i>")
    expect(page.locator("img, u")).to_have_count(0)


THIRTY = [
    f"{part} {fault}"
    for part, fault in product(
        ["pump", "hose", "valve", "tank", "motor", "door"],
        ["leaking", "cracked", "noisy", "loose", "blocked"],
    )
]


@pytest.mark.parametrize(
    ("texts", "dots"),
    [(THIRTY[:1], 1), (THIRTY[:2], 2), (THIRTY, 30), (THIRTY[:1] * 50, 1), (["123", "456"], 0)],
    ids=["one", "two", "thirty", "identical", "no words"],
)
def test_small_and_odd_inputs(visit, make_report, texts, dots):
    page = visit(make_report(["Text"], [[text] for text in texts]))
    expect(page.locator(".tile b").first).to_have_text(str(len(texts)))
    expect(page.locator("#map .point")).to_have_count(dots)


def test_a_sampled_map_says_so_and_the_counts_cover_every_row(visit, make_report, monkeypatch):
    monkeypatch.setattr("maintlex.report.findings.MAP_POINTS", 12)
    page = visit(make_report(["Text"], [[text] for text in THIRTY * 400], "-k", 4))
    expect(page.locator("#sample-note")).to_contain_text("12 of 30")
    expect(page.locator("#map .point")).to_have_count(12)
    assert sum(int(row[1].replace(",", "")) for row in cells(page, "clusters")) == 12_000
    assert [row[1] for row in cells(page, "faults")] == ["2,400"] * 5
