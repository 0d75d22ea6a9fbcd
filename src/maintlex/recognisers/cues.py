"""The English context words that the recognisers of people, firms and addresses go by."""

import tomllib

from maintlex.recognisers.word_model import NAME_DATA
from maintlex.text.language import FORMAT_1, load_language

_LISTS = tomllib.loads((NAME_DATA / "cues.toml").read_text(encoding="utf-8"))


def _words(name: str) -> frozenset[str]:
    return frozenset(entry.replace("_", " ") for entry in _LISTS[name].split())


def _weights(**weights: float) -> dict[str, float]:
    return {phrase: weight for name, weight in weights.items() for phrase in _words(name)}


FUNCTION_WORDS = _words("function_words")
CONTRACTIONS = _words("contractions")
MODAL_WORDS = _words("modal_words")
BEFORE_NO_VERB = _words("before_no_verb")
TITLES = _words("titles")
UNSURE_TITLES = _words("unsure_titles")
PARTICLES = _words("particles")
JOB_VERBS = _words("job_verbs")
LEGAL_FORMS = _words("legal_forms")
CLOSING_FORMS = LEGAL_FORMS | _words("unsure_legal_forms")
STREET_TYPES = _words("street_types")
UNSURE_STREET_TYPES = _words("unsure_street_types")
RARE_STREET_TYPES = _words("rare_street_types")
BEFORE_FIRMS = _words("before_firms")
WORK_NAMES = _words("work_names")
NOT_NAMES = _words("not_names")
_ENGLISH = load_language("en", FORMAT_1)
WORK_WORDS = _words("work_words").union(
    _words("short_forms"), _ENGLISH.trade_words, _ENGLISH.abbreviations
)

# What a neighbour adds to the evidence for a name.
BEFORE = _weights(
    determiners=-3, possible_before=1.5, unsure_titles=3.5, likely_before=3.5, sure_before=5
)
AFTER = _weights(likely_after=3, sure_after=4.5)
FIRM_ENDINGS = _weights(trade_names=2.5, firm_words=5)

# For the cautious finder alone. The default engine is trained on what the other one finds.
CAUTIOUS_BEFORE = _weights(cautious_before=3.5) | BEFORE
CAUTIOUS_AFTER = _weights(cautious_after=4.5) | AFTER
CAUTIOUS_FIRM_ENDINGS = _weights(unsure_trade_names=1, cautious_trade_names=2.5) | FIRM_ENDINGS
DEALINGS = _words("dealings")
DEALING_PREPOSITIONS = _words("dealing_prepositions")
DEALING_VERBS = _words("dealing_verbs")
AFTER_FIRMS = _words("after_firms")
PLAIN_STREET_TYPES = _words("plain_street_types")
BEFORE_ADDRESSES = _words("before_addresses")
SAFE_WORDS = _words("safe_words")
ROLES = _words("roles")
AFTER_SPEAKERS = _words("after_speakers")
DEEDS = _words("deeds")
OBJECTS = _words("objects")
BEFORE_INITIALS = _words("before_initials")
FUNCTION_NAMES = _words("function_names")
SURE_AFTER_FIRMS = _words("sure_after_firms")
AFTER_MODALS = _words("after_modals")
AFTER_ARTICLE = _words("after_article")
PAST_TENSES = _words("past_tenses")
