import json
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zlib import crc32

import numpy as np
import pytest

from maintlex.core.errors import InputError
from maintlex.tagging.equipment import SCHEME, equipment_tagger
from maintlex.tagging.store import SHIPPED
from maintlex.tagging.tagger import Scheme, Tagger
from maintlex.tagging.vectors import Vectors, write_vectors
from maintlex.tagging.words import BUCKETS, describe
from maintlex.text.tokens import fold

WORDS = "replace the left pump hose on boom is not leaking cracked 3 , . zxqv P101 é 泵".split()  # noqa: SIM905


def made_up_texts(count, longest):
    chance = random.Random(0)
    return [chance.choices(WORDS, k=chance.randint(0, longest)) for _ in range(count)]


def test_spans_and_links_say_what_belongs_to_what():
    words = "replace cracked hose on left boom".split()  # noqa: SIM905
    spans, links, _ = next(equipment_tagger().tag([words]))
    assert [span.kind for span in spans] == ["activity", "state", "item", "position", "item"]
    to_items = [link for link in links if link.score > 0.5 and spans[link.tail].kind == "item"]
    assert {(words[spans[a].start], words[spans[b].start]) for a, b, *_ in to_items} == {
        ("replace", "hose"),
        ("cracked", "hose"),
        ("left", "boom"),
        ("boom", "hose"),
    }


def test_a_text_gets_exactly_the_same_result_in_any_batch():
    texts = made_up_texts(300, 12) + made_up_texts(10, 400)
    together = list(equipment_tagger().tag(texts))
    for words, batched in list(zip(texts, together, strict=True))[::7]:
        alone = next(equipment_tagger().tag([words]))
        assert alone[:2] == batched[:2]
        for name, column in alone.probabilities.items():
            assert np.array_equal(column, batched.probabilities[name])


def test_threads_do_not_disturb_each_other():
    def spans(count):
        return [tagged.spans for tagged in equipment_tagger().tag(made_up_texts(count, 12))]

    counts = range(100, 140, 5)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(spans, counts)) == list(map(spans, counts))


def test_the_span_column_alone_is_that_of_a_full_tagging():
    texts = made_up_texts(200, 12) + made_up_texts(3, 400)
    alone = np.vstack([tags for tags, _ in equipment_tagger().span_tags(texts)])
    whole = [tagged.probabilities["span"] for tagged in equipment_tagger().tag(texts)]
    assert np.array_equal(alone, np.vstack(whole))


def test_a_spelling_is_hashed_as_the_stored_models_expect():
    chance = random.Random(0)
    words = ["".join(chance.choices("aaabZ1'\"\\\né泵²_", k=size % 9)) for size in range(500)]
    for word, hashes in zip(words, describe(words, cased=False)[1].tolist(), strict=True):
        plain = re.sub(r"\d", "0", fold(word))
        shape = re.sub(r"(.)\1{4,}", r"\1" * 5, re.sub(r"[^\W\d]", "a", plain))
        features = enumerate([plain, plain[:4], plain[-4:], plain[-3:], plain[-2:], shape])
        assert hashes[:6] == [crc32(ascii(key).encode()) % BUCKETS for key in features]


def test_an_unknown_word_has_the_mean_of_its_longest_pieces(tmp_path):
    words = ["pump", "pu", "##mp", "##s", "##ing"]
    write_vectors(tmp_path, words, np.array([[10], [20], [40], [-2], [1]], np.int8), 0.2)
    vectors = Vectors(tmp_path)
    found = vectors.look_up(["pump", "pumps", "", "pu?ings", "?", "?mp"])
    assert found.ravel().tolist() == [10, 4, 0, 6, 0, 40]
    assert sorted(vectors.rows, key=vectors.rows.get) == words


@pytest.mark.parametrize("name", ["words.bin", "table.npy"])
def test_vectors_that_were_cut_short_are_refused(tmp_path, name):
    write_vectors(tmp_path, ["pump"], np.ones((1, 8), np.int8), 0.2)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-1])
    with pytest.raises(InputError, match="is damaged"):
        Vectors(tmp_path)


def test_spans_are_in_order_and_every_word_has_probabilities():
    texts = made_up_texts(50, 200)
    for words, (spans, links, columns) in zip(texts, equipment_tagger().tag(texts), strict=True):
        edges = [0, *(edge for span in spans for edge in span[:2]), len(words)]
        assert edges == sorted(edges)
        assert all(0 <= end < len(spans) for link in links for end in link[:2])
        for name, labels in SCHEME.labels.items():
            assert columns[name].shape == (len(words), len(labels))
            assert np.allclose(columns[name].sum(1), 1, atol=1e-5)


def test_a_text_of_many_batches_is_tagged_to_its_end():
    spans, links, _ = next(equipment_tagger().tag([["replace", "cracked", "hose", "."] * 1500]))
    assert [span.start for span in spans if span.kind == "item"] == list(range(2, 6000, 4))
    assert (len(spans) - 3, len(spans) - 1) in {link[:2] for link in links}


def test_texts_without_words():
    assert list(equipment_tagger().tag([])) == []
    assert [tagged.spans for tagged in equipment_tagger().tag([[], []])] == [[], []]


def test_the_vectors_and_the_equipment_model_are_under_15_mb():
    files = [path for name in ("vectors", "equipment") for path in (SHIPPED / name).iterdir()]
    assert sum(path.stat().st_size for path in files) < 15e6


def test_a_model_of_format_1_still_opens():
    tagger = Tagger.load(Path(__file__).parent / "format-1")
    assert [span[:3] for span in next(tagger.tag([["ask", "Mary"]])).spans] == [(1, 2, "name")]


def test_a_newer_or_damaged_model_is_refused(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "model")
    (folder / "arrays.bin").write_bytes((folder / "arrays.bin").read_bytes()[::-1])
    with pytest.raises(InputError, match="is damaged"):
        Tagger.load(folder)
    (folder / "model.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(InputError, match="Upgrade maintlex"):
        Tagger.load(folder)


def test_numpy_gives_what_pytorch_gives():
    torch = pytest.importorskip("torch")
    from maintlex.tagging.training import Model, Settings

    torch.manual_seed(0)
    scheme = Scheme(["thing"])
    model = Model(scheme, Settings(width=16)).eval()
    with torch.no_grad():
        for weights in model.parameters():
            weights *= 4
        expected = model.columns[0](model.read([WORDS]))[0].softmax(1).numpy()
    found = next(Tagger(scheme, model.export()).tag([WORDS])).probabilities["span"]
    assert expected.std(0).min() > 0.03
    assert np.abs(found - expected).max() < 0.03


def test_training_learns_from_case_and_survives_saving(tmp_path):
    pytest.importorskip("torch")
    from maintlex.tagging.training import Example, Settings, train

    examples = [
        Example(["ask", spelt], {"span": [["O"], ["B-name" if spelt.istitle() else "O"]]})
        for word in ("bill", "mark", "rod", "jack", "pat", "bob", "frank", "ray", "buck", "sue")
        for spelt in (word, word.title())
    ]
    settings = Settings(width=16, depth=1, dropout=0, rate=0.03)
    *_, (tagger, _) = train(Scheme(["name"], cased=True), lambda _: examples, 60, settings)
    tagger.save(tmp_path)
    named, plain = Tagger.load(tmp_path).tag([["ask", "Chip"], ["ask", "chip"]])
    assert [span[:3] for span in named.spans] == [(1, 2, "name")]
    assert plain.spans == []
