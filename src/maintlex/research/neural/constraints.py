"""Prefix constraints: outside a target, the decoder may only copy its input or write brackets."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

import torch
from transformers import LogitsProcessor

from maintlex.research.neural.codec import Codec, Pieces

# The pieces that each word's target is sure to have room for, however long the earlier ones were.
_TARGET_ROOM = 8


class State(NamedTuple):
    """Where a decoder is, how many words it has copied, and its pieces since the last whole one."""

    place: Literal["outside", "opened", "raw", "target", "ended"]
    copied: int = 0
    pending: Pieces = ()


def room_for(word: str, codec: Codec) -> int:
    """Return the pieces of output to set aside for changing `word`."""
    brackets = len(codec.open) + len(codec.middle) + len(codec.close)
    return 2 * len(codec.word(word)) + brackets + _TARGET_ROOM


class Grammar:
    """The outputs that align with one input and end within `limit` pieces."""

    def __init__(self, words: Sequence[str], codec: Codec, limit: int) -> None:
        self.codec = codec
        self.words = [codec.word(word) for word in words]
        rooms = [room_for(word, codec) for word in reversed(words)]
        # After n words, the length at which a target must close to leave room for the rest.
        self.deadlines = [limit - 2 - rest for rest in accumulate(rooms, initial=0)][::-1]

    def allowed(self, state: State, length: int) -> list[int] | None:
        """Return the pieces that may follow `length` others, or None for any part of a target."""
        if state.place == "target":
            return None if length < self.deadlines[state.copied] else [self.codec.close[-1]]
        at = len(state.pending)
        return [pieces[at] for pieces, _ in self._moves(state) if pieces[:at] == state.pending]

    def advance(self, state: State, piece: int) -> State:
        if state.place == "target":
            return State("outside", state.copied) if piece == self.codec.close[-1] else state
        pending = (*state.pending, piece)
        for pieces, following in self._moves(state):
            if pieces[: len(pending)] == pending:
                return following if pieces == pending else state._replace(pending=pending)
        # Beam search keeps impossible beams when there are too few others. They cannot win.
        return State("ended")

    def _moves(self, state: State) -> list[tuple[Pieces, State]]:
        place, copied, _ = state
        if place == "ended" or (place == "outside" and copied == len(self.words)):
            return [((self.codec.end,), State("ended"))]
        moves = []
        if copied < len(self.words):
            following = State("outside" if place == "outside" else "raw", copied + 1)
            moves.append((self.words[copied], following))
        if place == "outside":
            moves.append((self.codec.open, State("opened", copied)))
        elif place == "raw":
            moves.append((self.codec.middle, State("target", copied)))
        return moves


class PrefixConstraints(LogitsProcessor):
    """Holds each beam to its text's grammar, advancing a remembered state by one piece a step."""

    def __init__(self, grammars: Sequence[Grammar], codec: Codec) -> None:
        self.grammars = grammars
        self.in_target = torch.tensor([*codec.word_pieces, codec.close[-1]])
        self.states: dict[tuple[int, Pieces], State] = {}

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.FloatTensor:
        beams = len(input_ids) // len(self.grammars)
        states = {}
        free_rows, rows, columns = [], [], []
        for row, (_, *written) in enumerate(input_ids.tolist()):
            text = row // beams
            grammar = self.grammars[text]
            state = State("outside")
            if written:
                state = grammar.advance(self.states[text, tuple(written[:-1])], written[-1])
            states[text, tuple(written)] = state
            allowed = grammar.allowed(state, len(written))
            if allowed is None:
                free_rows.append(row)
            else:
                rows += [row] * len(allowed)
                columns += allowed
        self.states = states
        banned = torch.ones(scores.shape, dtype=torch.bool)
        banned[free_rows] = banned[0].index_fill(0, self.in_target, False)
        banned[rows, columns] = False
        return scores.masked_fill(banned.to(scores.device), -torch.inf)  # type: ignore[return-value]
