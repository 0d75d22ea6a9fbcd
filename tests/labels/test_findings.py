import pytest

from maintlex.labels.findings import find_all


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C/O L/H BOOM CYL LEAKING", ("boom cylinder", "", "left", "leaking")),
        ("replace blown hose on rh boom cyl", ("hose", "boom cylinder", "right", "blown")),
        ("pos 3 slew motor seal weeping", ("seal", "slew motor", "3", "weeping")),
        ("500 hr service", ("", "", "", "")),
    ],
)
def test_the_main_finding_names_component_parent_position_and_symptom(normaliser, text, expected):
    assert find_all([text], normaliser)[0][0][:4] == expected
