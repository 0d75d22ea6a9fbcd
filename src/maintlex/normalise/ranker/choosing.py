"""Choosing each text's path: the likeliest, but without any change that is too unsure."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from maintlex.normalise.ranker.calibration import UNCHANGED, calibrated
from maintlex.normalise.ranker.caution import Caution, Need
from maintlex.normalise.ranker.choices import Risk
from maintlex.normalise.ranker.decoding import IMPOSSIBLE, Paths, Scores
from maintlex.normalise.ranker.evidence import Evidence
from maintlex.normalise.ranker.lattice import Lattice
from maintlex.normalise.ranker.layout import Indices, distinct, offsets
from maintlex.normalise.ranker.network import Network, mean_scores
from maintlex.normalise.ranker.setting import Setting
from maintlex.normalise.ranker.spans import SpanFinder

_CAPITALISED = re.compile("[A-Z] ?[a-z]")
_LONE_CAPITAL = re.compile("(?<=[a-z] )[A-Z](?! [A-Z])")
_SPANS_PER_BLOCK = 1024  # keeps the network's activations in the processor's cache

# The least confidence in this very change, and in there being one to make. Doubt between two
# readings of shorthand is no reason to leave it.
_LEAST_BY_RISK = {
    Risk.NONE: (0.0, 0.0),
    Risk.PUNCTUATION: (0.0, 0.0),
    Risk.SHORTHAND: (0.3, 0.5),
    Risk.WORD: (0.35, 0.55),
    Risk.NEGATION: (0.5, 0.5),
    Risk.GUESS: (0.5, 0.6),
    Risk.SHORT_GUESS: (0.6, 0.75),
    Risk.LETTER: (0.7, 0.8),
    Risk.GUESS_AT_WORD: (0.85, 0.85),
}
_LEAST_FOR_A_WORD_IN_PROSE = 0.95
_LEAST_CALIBRATED = 0.4
_AT_HOME = 0.4  # as telling as a neighbour
_POSSIBLE, _CERTAIN = 0.02, 0.93
LEAST_CONFIDENCE = np.array([least for _, least in sorted(_LEAST_BY_RISK.items())])


class Chosen(NamedTuple):
    """The spans of the path in order, each with its candidate and the confidence in it."""

    span: Indices
    candidate: Indices
    confidence: Scores


def choose(
    lattice: Lattice,
    evidence: Evidence,
    networks: Sequence[Network],
    finder: SpanFinder,
    setting: Setting,
    foreign: NDArray[np.bool_],
) -> Chosen:
    """In the texts marked `foreign`, nothing changes but case and the masking of digits."""
    closed, spans = np.flatnonzero(~lattice.is_open), np.flatnonzero(lattice.is_open)
    certain = Chosen(closed, lattice.arcs(closed)[1], np.ones(len(closed)))
    if not len(spans):
        return certain

    blocks = np.array_split(spans, len(spans) // _SPANS_PER_BLOCK + 1)
    scored = ((mean_scores(networks, rows), fits) for rows, fits in map(evidence.inputs, blocks))
    scores, fits_neighbour = map(np.concatenate, zip(*scored, strict=True))
    owner, options = lattice.arcs(spans)
    risks = [candidate.risk for candidate in lattice.candidates]
    risk, guards = np.array(risks)[options], finder.guards
    layout, first_atom = lattice.layout, lattice.start[spans][owner]
    for arc in np.flatnonzero(risk == Risk.NEGATION):
        if not guards.precedes_label(layout.joined, layout.atom_end[first_atom[arc]]):
            scores[arc] = IMPOSSIBLE
    for arc in np.flatnonzero(risk == Risk.LETTER):
        if not guards.stands_free(layout.joined, layout.atom_start[first_atom[arc]]):
            scores[arc] = IMPOSSIBLE

    paths = Paths(lattice.start[spans], lattice.end[spans], np.bincount(owner))
    probability, _ = paths.marginals(scores)
    any_change = np.bincount(first_atom, probability * (risk != Risk.NONE))[first_atom]
    confidence = probability
    kinds, kind = distinct([candidate.reason for candidate in lattice.candidates])
    if setting.calibration:
        curves = np.array([setting.calibration.get(reason, UNCHANGED) for reason in kinds])
        confidence = calibrated(probability, *curves[kind[options]].T)
    least, least_for_any = LEAST_CONFIDENCE[risk].T
    if setting.is_cautious:  # A neighbour that the corpus had beside the target lowers the bar.
        bars = np.minimum((least, least_for_any), LEAST_CONFIDENCE[Risk.SHORTHAND, :, None])
        least, least_for_any = np.where(
            fits_neighbour & (risk != Risk.LETTER), bars, (least, least_for_any)
        )
    unsure = (probability < least) | (any_change < least_for_any)
    text = layout.atom_text[first_atom]
    unsure |= foreign[text] & (risk != Risk.NONE)
    # Real labels exist only for short texts. In prose a lone letter is mostly a reference.
    in_prose = layout.text_length[text] > setting.longest_terse
    unsure |= in_prose & (risk == Risk.LETTER)
    unsure |= in_prose & (risk == Risk.WORD) & (any_change < _LEAST_FOR_A_WORD_IN_PROSE)
    familiarity = evidence.familiarity(spans)[owner]
    is_at_home = (familiarity > _AT_HOME) & (risk != Risk.LETTER)
    met = Need.NEIGHBOUR * (fits_neighbour | is_at_home) + Need.TRADE * (familiarity > 0)
    met += Need.VERY_WORD * fits_neighbour
    met = (met + Need.TERSE_TEXT) * ~in_prose + Need.CERTAINTY * (probability > _CERTAIN)
    if setting.is_cautious:  # `vib ration` may be joined or left, but is no `vibration ration`.
        is_merge = np.array([reason == "merge" for reason in kinds])[kind[options]]
        pieces = first_atom[is_merge & (probability > _POSSIBLE)]
        is_piece = np.isin(first_atom, [pieces, pieces + 1]) & ~is_merge
        unsure |= in_prose & is_piece & (risk != Risk.NONE)
    unsure |= confidence < np.minimum(least, _LEAST_CALIBRATED)
    is_change = np.array([reason != "case" for reason in kinds])[kind[options]]
    asked, need = is_change & ~unsure, np.full(len(options), Need.NOTHING)
    need[asked] = _needs(lattice, options[asked], finder.caution)
    for arc in np.flatnonzero((need & Need.NO_CAPITAL > 0) & ~fits_neighbour):
        start = layout.atom_start[first_atom[arc]]
        if _CAPITALISED.match(layout.joined, start):
            is_article = risk[arc] == Risk.NONE and start == layout.text_start[text[arc]]
            met[arc] &= 0 if is_article else Need.NEIGHBOUR
    for arc in np.flatnonzero(need & Need.LONE_CAPITAL):
        start = layout.atom_start[first_atom[arc]]
        met[arc] += Need.LONE_CAPITAL * bool(_LONE_CAPITAL.match(layout.joined, start))
    unsure |= (need != Need.NOTHING) & (need & met == 0)
    best = paths.best(np.where(unsure, IMPOSSIBLE, scores))

    ranked = Chosen(spans[owner[best]], options[best], confidence[best])
    order = np.argsort(np.concatenate([certain.span, ranked.span]))
    return Chosen(*(np.concatenate(both)[order] for both in zip(certain, ranked, strict=True)))


def _needs(lattice: Lattice, options: Indices, caution: Caution) -> Indices:
    unique, which = np.unique(options, return_inverse=True)
    firsts = offsets(lattice.type_sizes)
    types = np.searchsorted(firsts, unique, side="right") - 1
    choices = map(lattice.types.__getitem__, types.tolist())
    needs = map(caution.need, choices, (unique - firsts[types]).tolist())
    return np.fromiter(needs, np.intp)[which]
