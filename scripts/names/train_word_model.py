"""Train the word model that the names model and the normaliser read.

    pip install scikit-learn spacy-lookups-data==1.0.5 nicknames==1.0.1
    apt-get install wamerican wbritish wamerican-large wbritish-large
    python scripts/names/train_word_model.py DATA/maintnorm/combined/train.norm

Two classifiers learn from Faker's names which words are given names and family names, judging by
how often a word has a capital and by the company that it keeps (spaCy's Brown clusters). So they
also find names that Faker lacks. A third learns the spelling of names against mistyped words.
"""

import argparse
import gzip
import json
import pkgutil
import random
import re
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import faker.providers.person
import nicknames
import numpy as np
import wordfreq
from scipy.sparse import csr_matrix
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from maintlex.tagging.word_model import (
    GRAM_BUCKETS,
    GRAM_SCALE,
    NAME_DATA,
    Usage,
    gram_buckets,
    word_hash,
)
from maintlex.text.tokens import fold

LETTERS = re.compile(r"[a-z]{2,}")
UNSEEN = -20.5  # A log probability just under the lowest in spaCy's table.
ENGLISH_LOCALES = ("en_US", "en_GB", "en_NZ", "en_IE")


def faker_names(role, locales=None):
    """The folded words of Faker's `first` or `last` names in the Latin script."""
    names = set()
    for module in pkgutil.iter_modules(faker.providers.person.__path__):
        if locales is None or module.name in locales:
            provider = import_module(f"faker.providers.person.{module.name}").Provider
            for attribute in dir(provider):
                listed = getattr(provider, attribute)
                if role in attribute and isinstance(listed, list | tuple | dict):
                    spelt = " ".join(name for name in listed if isinstance(name, str))
                    names.update(re.split("[ -]", fold(spelt)))
    return {name for name in names if LETTERS.fullmatch(name)}


def training_names():
    """The given names and the family names to learn from."""
    short_forms = nicknames.NickNamer().nickname_lookup
    return faker_names("first").union(short_forms, *short_forms.values()), faker_names("last")


def spacy_table(name):
    packed = files("spacy_lookups_data") / "data" / f"en_lexeme_{name}.json.gz"
    return json.loads(gzip.decompress(packed.read_bytes()))


def read_dictionary(folder, suffix):
    return {
        word
        for variety in ("american", "british")
        for word in (folder / f"{variety}-english{suffix}").read_text(encoding="utf-8").split()
    }


def foreign_words():
    """Everyday words of other languages, such as `dann`, which look like names to English."""
    return {
        fold(word)
        for language in ("da", "de", "es", "fr", "it", "nl", "pt", "sv")
        for word in wordfreq.top_n_list(language, 600)
        if wordfreq.zipf_frequency(word, language) - wordfreq.zipf_frequency(word, "en") > 1.6
    }


def mistype(word, others, rng):
    place = rng.randrange(len(word) - 1)
    letter = rng.choice("abcdefghilmnoprstuvwy")
    return rng.choice(
        [
            word[:place] + word[place + 1 :],
            word[:place] + letter + word[place:],
            word[:place] + letter + word[place + 1 :],
            word[:place] + word[place + 1] + word[place] + word[place + 2 :],
            word[: max(3, place)],
            word[0] + re.sub("[aeiou]", "", word[1:]),
            word + rng.choice(others),
        ]
    )


def gram_matrix(words):
    rows = [gram_buckets(word) for word in words]
    columns = np.concatenate(rows)
    starts = np.cumsum([0, *map(len, rows)])
    return csr_matrix((np.ones(len(columns)), columns, starts), (len(words), GRAM_BUCKETS))


def train_spelling(names, trade_words, common_words, rng):
    sources = trade_words * 12 + common_words * 2
    slips = {mistype(word, trade_words, rng) for word in sources} | {*trade_words, *common_words}
    positive, negative = sorted(names), sorted(slips - names)
    labels = [1] * len(positive) + [0] * len(negative)
    model = LogisticRegression(C=0.3, class_weight="balanced", max_iter=300)
    return model.fit(gram_matrix(positive + negative), labels)


def name_levels(words, features, listed, listed_in_english):
    """Grade each word from 0 to 3, by the classifier's belief and the lists' together."""
    labels = np.array([word in listed for word in words])
    belief = LogisticRegression(max_iter=300).fit(features, labels).predict_proba(features)[:, 1]
    english = np.array([word in listed_in_english for word in words])
    return np.digitize(belief + 0.2 * labels + 0.25 * english, [0.12, 0.35, 0.7]).tolist()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path, help="MaintNorm's training split")
    parser.add_argument("--dictionaries", type=Path, default=Path("/usr/share/dict"))
    parser.add_argument("-o", "--output", type=Path, default=NAME_DATA / "words.npz")
    arguments = parser.parse_args()

    probability, cluster = spacy_table("prob"), spacy_table("cluster")
    standard = read_dictionary(arguments.dictionaries, "")
    large = read_dictionary(arguments.dictionaries, "-large")
    ordinary = {fold(word) for word in large if word.islower()}
    proper = {fold(word) for word in large if word.istitle()}
    given, family = training_names()

    def capital(word):
        return probability.get(word.title(), UNSEEN) - probability.get(word, UNSEEN)

    capitalised = {
        word.lower()
        for word, log in probability.items()
        if word.istitle() and log > -17.7 and capital(word.lower()) > 1.5
    }
    words = sorted(filter(LETTERS.fullmatch, ordinary | proper | given | family | capitalised))

    targets = re.findall(r"\t(.*)", arguments.corpus.read_text(encoding="utf-8"))
    trade_words = sorted(set(re.findall(r"\b[a-z]{4,}\b", " ".join(targets))) & ordinary)
    common_words = [
        word
        for word in wordfreq.top_n_list("en", 25_000)
        if len(word) > 3 and word.isalpha() and word in standard and capital(word) < 0
    ]
    spelling = train_spelling(
        (given | family) - ordinary, trade_words, common_words, random.Random(0)
    )

    features = DictVectorizer().fit_transform(
        {
            f"capital {round(capital(word))} {word in ordinary}": 1,
            f"cluster {cluster.get(word.title(), 0)}": 1,
            f"lower cluster {cluster.get(word, 0) & 63}": 1,
            f"seen {round(probability.get(word.title(), UNSEEN))} {word in ordinary}": 1,
            f"proper {word in proper} {word in ordinary}": 1,
            "spelling": odds / 4,
        }
        for word, odds in zip(words, spelling.decision_function(gram_matrix(words)), strict=True)
    )
    features.indices = features.indices.astype(np.int32)
    features.indptr = features.indptr.astype(np.int32)
    givens = name_levels(words, features, given, faker_names("first", ENGLISH_LOCALES))
    families = name_levels(words, features, family, faker_names("last", ENGLISH_LOCALES))

    table = {}
    foreign = foreign_words()
    for word, given_level, family_level in zip(words, givens, families, strict=True):
        level = 0
        if word in ordinary:
            common = wordfreq.zipf_frequency(word, "en") >= 3.3
            level = 1 if word not in standard else 3 if common else 2
        if word in foreign:
            given_level, family_level = min(given_level, 1), min(family_level, 1)
        usage = Usage(level, given_level, family_level, capital(word))
        # Where two hashes collide, the less ordinary word wins: a mask too many is the safe side.
        table[word_hash(word)] = min(usage, table.get(word_hash(word), usage))

    hashes = sorted(table)
    np.savez_compressed(
        arguments.output,
        hash_gaps=np.diff(hashes, prepend=0).astype(np.uint32),
        usages=np.array([table[key].pack() for key in hashes], dtype=np.uint16),
        gram_weights=np.clip(np.round(spelling.coef_[0] * GRAM_SCALE), -127, 127).astype(np.int8),
        gram_bias=spelling.intercept_[0],
    )
    print(f"{len(table):,} words, {arguments.output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
