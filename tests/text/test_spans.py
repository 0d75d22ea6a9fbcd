from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from maintlex.text.spans import Span, join_overlaps, overlapping, uncovered, without_overlaps

a_span = st.builds(lambda at, size: Span(at, at + size), st.integers(0, 30), st.integers(1, 8))
spans = st.lists(a_span)


def covered(spans):
    return {position for span in spans for position in range(*span[:2])}


@given(spans)
def test_the_first_claim_wins(wanted):
    winners = []
    for span in wanted:
        if covered(winners).isdisjoint(covered([span])):
            winners.append(span)
    assert without_overlaps(wanted) == sorted(winners)


@given(spans)
def test_joining_loses_no_character(wanted):
    joined = join_overlaps(wanted)
    assert covered(joined) == covered(wanted)
    assert all(first.end <= second.start for first, second in pairwise(joined))


def test_a_joined_span_has_the_longest_kind_and_the_best_score():
    parts = [Span(0, 4, "person", 9), Span(2, 12, "firm", 1)]
    assert join_overlaps(parts) == [Span(0, 12, "firm", 9)]


@given(a_span, spans.map(without_overlaps))
def test_a_span_is_its_overlaps_and_the_rest(span, others):
    whole = covered([span])
    assert overlapping(span, others) == [other for other in others if covered([other]) & whole]
    assert covered(uncovered(span, others)) == whole - covered(others)
