import json
import re
from pathlib import Path

import pytest

from maintlex.corpus.labelled import LabelledText
from maintlex.engines.baselines import MostFrequentReplacement
from maintlex.glossary import Glossary
from maintlex.privacy.redactor import Redactor
from maintlex.privacy.rules import Rules

CASES = (Path(__file__).parent / "data" / "sensitive.jsonl").read_text(encoding="utf-8")


@pytest.fixture
def redact(normaliser):
    def run(text, deny=(), allow=(), **options):
        return Redactor(normaliser.engine, Rules.of(deny, allow), **options)([text])[0].with_tags

    return run


def holds(text, phrase):
    return re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.IGNORECASE) is not None


@pytest.mark.parametrize("normalise", [True, False])
@pytest.mark.parametrize(
    "case", [*map(json.loads, CASES.splitlines())], ids=lambda case: case["text"]
)
def test_cases(redact, case, normalise):
    written = redact(case["text"], normalise=normalise)
    assert [phrase for phrase in case["has"] if not holds(written, phrase)] == [], written
    assert [phrase for phrase in case["lacks"] if holds(written, phrase)] == [], written


@pytest.mark.parametrize("word", ["zorblatt", "QXV", "Иван", "王", "प्रिया", "ⓑⓞⓑ", "Oka\u200bfor"])
def test_an_unknown_word_is_masked(redact, word):
    assert redact(f"replace seal, {word}, then test") == "replace seal, <sensitive>, then test"


def test_a_confident_correction_is_shown(redact):
    assert redact("REPL craked HYD HOSE") == "replace cracked hydraulic hose"


def test_a_name_is_never_corrected_into_a_word():
    engine = MostFrequentReplacement.train([LabelledText(("Bolton",), ("bolt on",))])
    assert Redactor(engine)(["hose, Bolton"])[0].with_tags == "hose, <sensitive>"


def test_digits_that_the_engine_leaves_are_masked():
    engine = MostFrequentReplacement.train([LabelledText(("seal",), ("seal",))])
    assert Redactor(engine)(["seal P7 at 1.5"])[0].with_tags == "seal <id> at <num>"


def test_without_normalising_the_words_stay_as_typed(redact):
    written = redact("TK4412 REPL  HYD HOSE 250hr, call Priya", normalise=False)
    assert written == "<id> REPL  HYD HOSE <num>hr, call <sensitive>"


@pytest.mark.parametrize("typed", ["Iron Bridge", "IRON-BRIDGE", "ironbridge", "iron\nbridge"])
def test_a_denied_value_is_masked_however_it_is_typed(redact, typed):
    assert redact(f"pump at {typed} leaks", deny=["Iron Bridge"]) == "pump at <sensitive> leaks"


def test_a_correction_cannot_spell_out_a_denied_value(redact):
    assert redact("hyd pump noisy", deny=["hydraulic pump"]) == "<sensitive> noisy"


def test_allow_frees_words_but_not_denied_ones_or_longer_names(redact):
    allow = ["Cummins", "R134a", "zorblatt"]
    assert redact("Cummins needs R134a", allow=allow) == "Cummins needs R134a"
    assert redact("call Derek Cummins", allow=allow) == "call <sensitive>"
    assert redact("zorblatt", deny=["zorblatt"], allow=allow) == "<sensitive>"


def test_glossary_terms_are_known_words(redact):
    glossary = Glossary.load(["condition-monitoring"])
    assert "free side" in redact("noise on FS", glossary=glossary)
    assert redact("noise on FS", glossary=glossary, normalise=False) == "noise on FS"
