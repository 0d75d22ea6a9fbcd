from importlib import import_module
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
WITH_EXAMPLES = [part.split("\n")[0] for part in PAGE.split("\n## ") if "```pycon" in part]
PUBLIC_MODULES = [
    "",
    ".analysis",
    ".jobs",
    *(f".integrations.{n}" for n in ("dataframes", "sklearn", "spark")),
]


# Spark's example runs with the other tests of its cluster.
@pytest.mark.parametrize("heading", [heading for heading in WITH_EXAMPLES if heading != "Spark"])
def test_the_examples_give_what_they_show(run_examples, heading):
    run_examples(heading)


@pytest.mark.parametrize("module", [f"maintlex{name}" for name in PUBLIC_MODULES])
def test_the_page_lists_exactly_what_each_public_module_exports(module):
    row = next(line for line in PAGE.splitlines() if line.startswith(f"| `{module}` |"))
    assert sorted(row.split("`")[3::2]) == sorted(import_module(module).__all__)
