import csv
import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from maintlex import InputError
from maintlex.analysis import Labeller
from maintlex.cli import build_app
from maintlex.normalise.glossary import Entry, Glossary
from maintlex.research.study.corpus import build_corpus, split_by_group
from maintlex.research.study.page import answer, verdict
from maintlex.research.study.planes import kmeans_score
from maintlex.research.study.spread import compare

PARTS = {"pump": "pumps", "zqv": "pumps", "belt": "conveyors", "conveyor": "conveyors"}
FAULTS = ["leaking", "cracked", "noisy"]
ACTIONS = ["", "replace", "replaced", "repair"]
ORDERS = [
    [f"{action} {part} {fault} {number}", PARTS[part]]
    for action, part, fault, number in product(ACTIONS, PARTS, FAULTS, (1, 2))
]
ORDERS += [["pump", "<u>rare</u>"], ["123", "NA"], ["qqj leaking", "conveyors"]]
GLOSSARY = (
    "term,expansion,description\nzqv,,water pump\nqqj,conveyor belt,\nxyz,,<b>xylotrope</b>\n"
)


def study(folder, *options, orders=ORDERS):
    with (folder / "orders.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["text", "system"], *orders])
    (folder / "terms.csv").write_text(GLOSSARY)
    arguments = [folder / "orders.csv", "-c", "text", "--glossary", folder / "terms.csv"]
    arguments += ["-o", folder / "study", *options]
    build_app()(["study", *map(str, arguments)], standalone_mode=False)
    return json.loads((folder / "study" / "study.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("study")


@pytest.fixture(scope="module")
def results(folder):
    small_bert = "sentence-transformers/all-MiniLM-L6-v2"
    options = ["--labels", "system", "--seeds", 2, "--epochs", 40, "--token-encoder", small_bert]
    return study(folder, *options)


def test_profiles_each_stage(results):
    assert {stage["stage"]: stage["texts"] for stage in results["profile"]} == {
        "original": 99,
        "filtered": 98,
        "unique": 50,
        "clearly defined": 49,
        "unclear": 1,
    }
    assert results["profile"][3]["mean_words"] == pytest.approx(134 / 49)
    assert results["variants"]["substituted"]["changed"] == 13


def test_finds_chopped_words_and_chopped_substitutes(results):
    commonest = results["jargon"]["commonest"][0]
    assert (commonest["word"], commonest["count"], commonest["in_glossary"]) == ("zqv", 12, True)
    assert [item["word"] for item in results["jargon"]["chopped_substitutes"]] == [
        "conveyor",
        "xylotrope",
    ]


def test_a_helpful_substitution_shows_as_helpful(results):
    common, helpful, unused = results["substitutions"]
    assert (common["texts"], helpful["texts"], unused["texts"]) == (12, 1, 0)
    assert helpful["agreement_change"]["system"]["mean"] > 0
    assert results["real_labels"]["system"]["nmi"]["substituted"]["change"]["mean"] > 0


def test_the_lstm_learns_and_its_matrices_match_its_accuracy(results):
    for output in ("fault", "action"):
        matrix = np.array(results["lstm"]["confusion"]["raw"][output])
        accuracy = results["lstm"]["accuracy"][output]["raw"]
        assert len(accuracy["values"]) == 2
        assert matrix.trace() / matrix.sum() == pytest.approx(accuracy["mean"])
    assert results["lstm"]["accuracy"]["fault"]["raw"]["mean"] > 0.8


def test_the_page_draws_offline(results, folder, new_page):
    address = (folder / "study" / "study.html").as_uri()
    requests, errors = [], []
    page = new_page()
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address)
    expect(page.locator("main p").first).to_have_text(answer(results))
    expect(page.locator("#summary tbody tr")).to_have_count(9)
    expect(page.locator("#jargon")).to_contain_text("xylotrope")
    expect(page.locator("#map-other circle")).to_have_count(50)
    expect(page.locator("#kmeans-score .legend span")).to_have_count(4)
    expect(page.locator(".pair .matrix")).to_have_count(4)

    page.locator("#map-raw").scroll_into_view_if_needed()
    page.locator("#map-raw circle").first.hover(force=True)
    expect(page.locator("#tooltip")).to_contain_text("system: <u>rare</u>")
    page.select_option("#map-variant", "both")
    page.select_option("#colour-by", "cluster")
    expect(page.locator("#map-other-title")).to_have_text("Both")
    assert (requests, errors) == ([address], [])


@pytest.mark.parametrize(
    ("changes", "changed", "seeds", "said"),
    [
        ([2, 2, 0, 0], 5, 5, "helped: 2 of 4 measures rose"),
        ([2, 0, 0, 0], 5, 5, "may have helped a little"),
        ([2, -2, 0, 0], 5, 5, "mixed effect"),
        ([0, -2, 0, 0], 5, 5, "did not help: 1 of 4 measures fell"),
        ([0.5, 0, 0, 0], 5, 5, "no clear difference"),
        ([2, 2, 2, 2], 5, 1, "cannot say"),
        ([0, 0, 0, 0], 0, 5, "changes none"),
    ],
)
def test_the_first_sentence_says_whether_the_glossary_helped(changes, changed, seeds, said):
    scores = [{"substituted": {"change": {"mean": mean, "interval": 1}}} for mean in changes]
    names = ("nmi", "nmi_on_map", "accuracy", "accuracy_few")
    results = {
        "kmeans": None,
        "lstm": None,
        "real_labels": {"system": dict(zip(names, scores, strict=True))},
        "variants": {"substituted": {"changed": changed}},
        "settings": {"seeds": range(seeds)},
    }
    assert said in answer(results)


def test_runs_with_no_download_and_repeats(tmp_path):
    options = ["--encoder", "tfidf", "--no-lstm", "--seeds", 1, "--max-texts", 12]
    first = study(tmp_path, *options)
    assert (first["jargon"], first["lstm"], first["settings"]["sampled_from"]) == (None, None, 50)
    assert study(tmp_path, *options) == first


def test_too_few_texts_or_labels_are_explained(tmp_path):
    options = ["--encoder", "tfidf", "--no-lstm"]
    with pytest.raises(InputError, match="at least 10 different texts"):
        study(tmp_path, *options, orders=ORDERS[:6])
    with pytest.raises(InputError, match="cannot serve as labels"):
        study(tmp_path, *options, "--labels", "text")
    assert not (tmp_path / "study").exists()


def test_texts_that_are_equal_in_any_variant_share_a_group():
    texts = ["HYD pump", "hydraulic pump", "zqv", "big pump", *(text for text, _ in ORDERS[:20])]
    corpus = build_corpus(texts, {}, Glossary([Entry("zqv", "big pump")]), Labeller.load(), 99, 0)
    assert corpus.groups[0] == corpus.groups[1] != corpus.groups[2] == corpus.groups[3]


@given(st.lists(st.integers(0, 30), min_size=1), st.integers(0, 99))
def test_a_split_uses_every_text_and_divides_no_group(groups, seed):
    groups = np.array(groups)
    parts = split_by_group(groups, (0.6, 0.2, 0.2), seed)
    assert sorted(np.concatenate(parts)) == list(range(len(groups)))
    assert sum(len(set(groups[part])) for part in parts) == len(set(groups))


def test_the_kmeans_score_ignores_the_scale_of_the_plane():
    plane = np.array([[-4, 3], [-4, -3], [4, 3], [4, -3]], dtype=np.float32)
    assert kmeans_score(plane, 2, 0) == pytest.approx(3 / 5)
    assert kmeans_score(plane * 10 + 7, 2, 0) == pytest.approx(3 / 5)


def test_changes_are_paired_by_seed():
    compared = compare({"raw": [1, 5, 9], "steady": [2, 6.1, 9.9], "noisy": [9, 1, 8]})
    assert compared["steady"]["change"]["interval"] == pytest.approx(4.303 * 0.1 / 3**0.5, 1e-3)
    assert [verdict(value["change"]) for value in compared.values()] == ["", "better", ""]


def test_says_so_if_the_glossary_changes_nothing(tmp_path, capsys):
    orders = [order for order in ORDERS if "belt" in order[0]]
    study(tmp_path, "--no-lstm", "--seeds", 1, "--encoder", "tfidf", orders=orders)
    assert "did not help: it changes none" in capsys.readouterr().out
