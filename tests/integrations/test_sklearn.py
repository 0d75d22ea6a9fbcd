import pickle
import shutil

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from maintlex import InputError
from maintlex.integrations.sklearn import TextCleaner


@pytest.fixture
def site_cleaner(site_files):
    return TextCleaner(site_files / "model", glossary=[site_files / "terms.csv"], mask="none")


@pytest.mark.parametrize("container", [list, np.array, pd.Series, pl.Series])
def test_any_sequence_gives_strings_with_nulls_empty(site_cleaner, container):
    cleaned = site_cleaner.fit_transform(container(["gzm qq", None]))
    assert cleaned.tolist() == ["grizzly motor wobbling", ""]


def test_a_clone_has_the_parameters_and_is_not_fitted(site_cleaner):
    copy = clone(site_cleaner.fit(["qq"]))
    assert copy.get_params() == site_cleaner.get_params()
    with pytest.raises(NotFittedError):
        copy.transform(["qq"])
    assert copy.set_params(glossary=()).fit_transform(["gzm qq"]).tolist() == ["gzm wobbling"]


def test_a_pipeline_learns_from_long_forms_and_reads_shorthand():
    pipeline = make_pipeline(TextCleaner(), TfidfVectorizer(), LogisticRegression())
    pipeline.fit(["hydraulic cylinder", "air conditioner"], ["hydraulics", "cab"])
    assert pipeline.predict(["HYD CYL", "A/C"]).tolist() == ["hydraulics", "cab"]
    assert "hydraulic" in pipeline[:-1].get_feature_names_out()


def test_a_pickled_pipeline_needs_none_of_the_files(site_cleaner, site_files):
    pipeline = make_pipeline(site_cleaner, TfidfVectorizer(), LogisticRegression())
    pickled = pickle.dumps(pipeline.fit(["wobbling", "grizzly"], ["shaft", "screen"]))
    shutil.rmtree(site_files)
    assert pickle.loads(pickled).predict(["qq", "gzm"]).tolist() == ["shaft", "screen"]


def test_a_search_tries_each_glossary(site_cleaner):
    search = GridSearchCV(
        make_pipeline(site_cleaner, TfidfVectorizer(), LogisticRegression()),
        {"textcleaner__glossary": [(), site_cleaner.glossary]},
        cv=[([0, 1], [2, 3])],
        scoring="neg_log_loss",
    )
    search.fit(["grizzly motor", "pump", "gzm", "pump"], [1, 0, 1, 0])
    without, with_glossary = search.cv_results_["mean_test_score"]
    assert with_glossary > without


def test_a_table_is_cleaned_by_column_and_keeps_names_and_index(site_cleaner):
    orders = pd.DataFrame({"Short": ["qq", None], "Long": ["gzm", "qq"]}, index=[5, 2])
    cleaned = site_cleaner.set_output(transform="pandas").fit_transform(orders)
    assert cleaned.to_dict() == {
        "Short": {5: "wobbling", 2: ""},
        "Long": {5: "grizzly motor", 2: "wobbling"},
    }
    with pytest.raises(ValueError, match="feature names"):
        site_cleaner.transform(orders[["Long", "Short"]])


def test_inside_a_column_transformer(site_cleaner):
    orders = pd.DataFrame({"Notes": ["qq", "gzm"], "Cost": [1, 2]})
    words = make_pipeline(site_cleaner, TfidfVectorizer())
    features = make_column_transformer((words, "Notes"), remainder="passthrough").fit(orders)
    names = [name.split("__")[1] for name in features.get_feature_names_out()]
    assert names == ["grizzly", "motor", "wobbling", "Cost"]


def test_one_string_is_refused(site_cleaner):
    with pytest.raises(InputError, match="list or column"):
        site_cleaner.fit("hyd cyl")
