import shutil
from importlib import import_module
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
import pytest

from maintlex import Edit, InputError, Normaliser
from maintlex.normalise.baselines import MostFrequentReplacement
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.ranker.alignment import align
from maintlex.normalise.ranker.atoms import Splitter
from maintlex.normalise.ranker.calibration import calibrated, fit_calibration
from maintlex.normalise.ranker.training import train_ranker
from maintlex.normalise.store import load_engine, write_engine
from maintlex.research.evaluation.scores import score_engine

FROZEN = Path(__file__).parent / "format-1"
SWEDISH = {
    "byt": "byt", "BYT": "byt", "lgr": "lager", "lager": "lager", "på": "på", "pmp": "pump",
    "pump": "pump", "ds": "drivsida", "givare": "givare", "trasig": "trasig", "motor": "motor",
    "kontr.": "kontrollera", "läckage": "läckage", "läck": "läckage", "12": "12", "och": "och",
}  # fmt: skip


def labelled(text, *targets):
    return LabelledText(tuple(text.split()), targets)


def corpus_of(words, size=80):
    random = Random(0)
    texts = [random.sample(sorted(words), 4) for _ in range(size)]
    return [LabelledText(tuple(text), tuple(words[word] for word in text)) for text in texts]


@pytest.fixture(scope="module")
def swedish():
    return train_ranker([corpus_of(SWEDISH)])


def test_a_label_is_split_into_lessons_for_its_parts():
    text = labelled("TK12-Insp dog bone #3", "<id> - inspection", "dogbone", "", "number <num>")
    lessons = [(text.text[start:end], target) for start, end, target in align(text, Splitter("-#"))]
    assert lessons == [
        ("TK12", "<id>"),
        ("-", " - "),
        ("Insp", "inspection"),
        ("dog bone", "dogbone"),
        ("#", "number"),
        ("3", "<num>"),
    ]


def test_another_language_is_learnt_and_its_typos_are_mended(swedish):
    assert swedish.setting.language == "sv"
    cleaned = Normaliser(swedish).clean(["BYT lgr på pmp", "kontr. ds", "trasig givrae"])
    assert cleaned == ["byt lager på pump", "kontrollera drivsida", "trasig givare"]


def test_a_corpus_without_masks_gives_a_model_that_does_not_mask(swedish):
    text = "byt TK4412 21-PU-104B 2024-03-18 500 mm anna@example.com"
    assert Normaliser(swedish).clean(text) == text


def test_another_script_is_learnt_without_word_lists():
    words = {"зам": "замена", "насос": "насос", "подш": "подшипник", "течь": "течь", "泵": "水泵"}
    engine = train_ranker([corpus_of(words, 30)], language=None)
    assert Normaliser(engine).clean("зам подш 泵") == "замена подшипник 水泵"


def test_the_same_seed_writes_the_same_model(swedish, tmp_path):
    again = train_ranker([corpus_of(SWEDISH)])
    write_engine(again, tmp_path)
    loaded = load_engine(tmp_path)
    assert all(map(np.array_equal, chain(*loaded.network), chain(*swedish.network)))
    assert loaded.memory.replacements == swedish.memory.replacements


def test_one_text_is_enough_to_train_on():
    engine = train_ranker([[labelled("eng oil", "engine", "oil")]])
    assert Normaliser(engine).clean("eng oil") == "engine oil"


@pytest.fixture(scope="module")
def chatty():
    """Keeps case and punctuation, and only writes short forms out."""
    words = {"ff": "even", "Ff": "Even", "FF": "EVEN", "mss,": "misschien,", "2day": "vandaag"}
    kept = ("Morgen", "GOED", "weer", ":P", "@anna", "<X>", "huis.", "10km", "aan/uit", "fiets")
    return train_ranker([corpus_of(words | dict(zip(kept, kept, strict=True)))], language="nl")


def test_a_model_makes_only_the_kinds_of_edit_in_its_corpus(chatty):
    assert chatty.setting.conventions == ["expansion", "source-case"]
    kept = ["Kijk :D @Bram <Y> NU", "25km op/af, KLAAR.", "mor gen fietsweer", "fiest x weer"]
    assert Normaliser(chatty).clean(kept) == kept


def test_a_replacement_takes_the_case_and_punctuation_of_its_source(chatty):
    assert Normaliser(chatty).clean("Mss ff, MSS. 2day") == "Misschien even, MISSCHIEN. vandaag"


def test_a_corpus_overrules_the_senses_of_its_language():
    words = {"temp": "temp", "hyd": "hydraulic", "repair": "repair", "patch": "patch", "fix": "fix"}
    corpus = [*corpus_of(words, 10), *[labelled("temp repair", "temp", "repair")] * 30]
    engine = train_ranker([corpus], language="en")
    assert Normaliser(engine).clean("hyd temp repair") == "hydraulic temp repair"


def test_training_warns_if_a_table_of_replacements_does_better():
    # The ranker never drops a negation, whatever the labels say.
    words = {"not": "ok", "12": "<num>", "pump": "pump", "oil": "oil", "hot": "hot"}
    with pytest.warns(UserWarning, match="loses to a simpler one.*100.0 for most frequent"):
        train_ranker([corpus_of(words, 100)], language="en")


@pytest.mark.filterwarnings("error:This model loses")
def test_training_beats_the_baseline_under_other_conventions(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "benchmarks")
    made_up = import_module("other_conventions").made_up_corpus
    training, test = made_up("en", 200, 1), made_up("en", 200, 2)
    ours = score_engine(train_ranker([training], language="en"), test)
    assert ours.err >= score_engine(MostFrequentReplacement.train(training), test).err + 5


def test_calibration_gives_the_share_that_was_right():
    sure, unsure = (Edit(0, 1, ("x",), "spelling", confidence) for confidence in (0.99, 0.8))
    results = [(sure, n % 10 > 0) for n in range(1000)] + [(unsure, n % 2 > 0) for n in range(1000)]
    fitted = calibrated(np.array([0.99, 0.8]), *fit_calibration(results)["spelling"])
    assert fitted == pytest.approx([0.9, 0.5], abs=0.01)


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="no word lists for the language 'xx'"):
        train_ranker([corpus_of(SWEDISH)], language="xx")


def test_a_model_of_format_1_still_opens():
    assert Normaliser.load(FROZEN).clean("BYT lgr på pmp givrae") == "byt lager på pump givare"


@pytest.mark.parametrize("damage", ["missing", "truncated", "wrong shape"])
def test_damaged_arrays_are_refused_on_loading(tmp_path, damage):
    folder = shutil.copytree(FROZEN, tmp_path / "model")
    path = folder / "arrays.npz"
    if damage == "missing":
        path.unlink()
    elif damage == "truncated":
        path.write_bytes(path.read_bytes()[:2000])
    else:
        arrays = dict(np.load(path))
        np.savez(path, **arrays | {"from_arcs": arrays["from_arcs"][:, 1:]})
    with pytest.raises(InputError, match="is damaged"):
        load_engine(folder)
