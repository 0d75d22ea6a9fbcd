import shutil
from itertools import chain
from pathlib import Path
from random import Random

import numpy as np
import pytest

from maintlex import InputError, Normaliser
from maintlex.normalise.corpus.labelled import LabelledText
from maintlex.normalise.ranker.alignment import align
from maintlex.normalise.ranker.atoms import Splitter
from maintlex.normalise.ranker.training import train_ranker
from maintlex.normalise.store import load_engine, write_engine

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
