import pytest

from maintlex import Edit, Mask
from maintlex.core.edits import apply_edits, token_targets, unmask


def edit(start, end, *pieces, reason="spelling"):
    return Edit(start, end, pieces, reason, 1.0)


@pytest.mark.parametrize(
    ("text", "span", "expected"),
    [("x oil", (0, 1), "oil"), ("a x oil", (2, 3), "a oil"), ("oil x\nleak", (4, 5), "oil\nleak")],
)
def test_a_deleted_token_leaves_no_gap(text, span, expected):
    assert apply_edits(text, [edit(*span)]) == expected


def test_a_merge_goes_on_its_first_token():
    edits = [edit(0, 7, "engine"), edit(8, 11, "change out")]
    assert token_targets("eng ine c/o now", edits) == ["engine", "", "change out", "now"]


def test_unmasking_gives_back_the_exact_characters():
    pair = edit(0, 4, Mask("num", "24"), " / ", Mask("num", "7"), reason="mask")
    tag = edit(5, 8, Mask("id", "tK1"), reason="mask")
    assert apply_edits("24/7 tK1", [pair, tag]) == "<num> / <num> <id>"
    assert unmask("24/7 tK1", [pair, tag], {"id"}) == [tag]
