"""Model-written cases for the shipped model. Each line stands for a kind of input."""

import json
import re
from pathlib import Path

import pytest

import maintlex
from maintlex import Edit, InputError, Mask, Normaliser
from maintlex.normalise.glossary import Glossary

CASES = [
    json.loads(line)
    for path in sorted(Path(__file__).parent.glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def holds(text, phrase):
    return re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.I) is not None


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['kind']}: {case['text']}")
def test_case(normaliser, case):
    words = iter(case.get("args", []))
    options = dict(zip(words, words, strict=True))
    glossary = Glossary.load([options["--glossary"]]) if "--glossary" in options else None
    cleaned = Normaliser(normaliser.engine, glossary, options.get("--mask", "all")).clean(
        case["text"]
    )
    assert [phrase for phrase in case["has"] if not holds(cleaned, phrase)] == [], cleaned
    assert [phrase for phrase in case.get("lacks", []) if holds(cleaned, phrase)] == [], cleaned


def test_clean_takes_one_text():
    assert maintlex.clean("TK4412 C/O U/S R/H HYD CYL") == (
        "<id> change out unserviceable right hand hydraulic cylinder"
    )


def test_explain_gives_spans_reasons_and_hidden_characters(normaliser):
    mask, merge, word = normaliser.explain("TK4412 repl ace hyd hose")
    assert mask == Edit(0, 6, (Mask("id", "TK4412"),), "mask", 1.0)
    assert (merge[:4], word[:4]) == (
        (7, 15, ("replace",), "merge"),
        (16, 19, ("hydraulic",), "abbreviation"),
    )


def test_doubt_shows_in_the_confidence(normaliser):
    doubtful, sure = normaliser.explain("rep hyd hose")
    assert doubtful.confidence < sure.confidence <= 1


def test_line_breaks_stay_and_nothing_merges_across_them(normaliser):
    assert (
        normaliser.clean("repl hyd hose\r\n\r\ndog\nbone")
        == "replace hydraulic hose\r\n\r\ndog\nbone"
    )


def test_a_long_text_is_cleaned_to_its_end(normaliser):
    cleaned = normaliser.clean("REPL HYD HOSE TK4412. " * 2000)
    assert cleaned == " ".join(["replace hydraulic hose <id>."] * 2000)


@pytest.mark.parametrize("text", ["", "...", "…", "\n", "\ue000\ue001", "🔧"])
def test_a_text_without_words_stays(normaliser, text):
    assert normaliser.clean([text]) == [text]


def test_a_listed_name_is_not_respelt_as_a_word(normaliser):
    cleaned = normaliser.clean("hose for Bryce")
    assert cleaned in ("hose for <sensitive>", "hose for Bryce", "hose for bryce")


def test_an_unknown_mask_kind_is_refused():
    with pytest.raises(InputError, match="id,sensitive,num,date"):
        Normaliser.load(mask="id,names")
