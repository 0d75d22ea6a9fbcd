"""A pytest plugin that skips a test once it turns out to need what the bundle does not have."""

import re

import pytest

ABSENT = "playwright|marionette_driver|onnxruntime|tokenizers|huggingface_hub|torch|transformers"
ABSENT += "|sentence_transformers|pyspark|lifelines"
_NEEDS = re.compile(rf"No module named '({ABSENT})\b|extra \(({ABSENT}) is not installed")


def _skip_if_absent(report):
    if report.failed and (found := _NEEDS.search(str(report.longrepr))):
        report.outcome = "skipped"
        report.longrepr = (report.fspath, 0, f"Skipped: needs {found[1] or found[2]}")
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _skip_if_absent((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _skip_if_absent((yield))
