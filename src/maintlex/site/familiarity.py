"""What a model already knows of a word, whichever engine it has."""

from maintlex.normalise.engine import Engine
from maintlex.normalise.ranker.contexts import Role, pair_keys
from maintlex.normalise.ranker.counts import text_hashes
from maintlex.normalise.ranker.engine import Ranker
from maintlex.site.model import SiteModel
from maintlex.text.lexicon import load_lexicon

WELL_KNOWN = 3


class Familiarity:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine.base if isinstance(engine, SiteModel) else engine
        self._knowledge = self._engine.knowledge if isinstance(self._engine, Ranker) else None
        self.lexicon = self._knowledge.lexicon if self._knowledge else load_lexicon("en")
        self.vocabulary = self._engine.vocabulary

    def times_seen(self, key: str) -> int:
        """How often the training texts had it, as typed or as a clean word."""
        if self._knowledge:
            return max(self._knowledge.times_seen(key), self._knowledge.word_count.get(key, 0))
        return WELL_KNOWN * any(map(self._engine.has_seen, (key, key.upper(), key.title())))

    def times_together(self, first: str, second: str) -> int:
        """How often the clean training texts had these as two words."""
        if not self._knowledge:
            return 0
        keys = pair_keys(Role.NEXT_WORD, text_hashes([first]), text_hashes([second]))
        return int(self._knowledge.memory.in_context.look_up(keys)[0])

    def is_familiar(self, key: str) -> bool:
        return self.times_seen(key) >= WELL_KNOWN or key in self.lexicon.rules.trade_words

    def is_word(self, key: str) -> bool:
        return key in self.lexicon.rules.trade_words or self.lexicon.is_everyday(key)

    def is_name_like(self, written: str) -> bool:
        names = self._knowledge.names if self._knowledge else None
        return names is not None and names.is_name_like(written)

    def may_be_name(self, word: str) -> bool:
        """Tell whether taking it for a trade word could stop a name from being masked."""
        names = self._knowledge.names if self._knowledge else None
        if names is None or word in self.vocabulary:
            return False
        return names.word(word).name_level > 0 or names.is_name_like(word)

    def reading(self, key: str) -> str | None:
        """The usual clean form of a spelling that the model knows."""
        known = self._knowledge
        return known.readings[key] if known and known.is_known(key) else None

    def senses(self, key: str) -> list[str]:
        """What a short form may stand for, the usual sense first."""
        listed = self._knowledge.language.senses.get(key, ()) if self._knowledge else ()
        readings = [self.reading(key), *(sense.means for sense in listed if not sense.is_usual)]
        return [reading for reading in readings if reading and reading.lower() != key]
