"""The forms of e-mail, web and network addresses, phone numbers and logins."""

import re
from collections.abc import Iterator
from functools import lru_cache
from ipaddress import ip_address

from maintlex.text.dates import NUMERIC_DATE
from maintlex.text.spans import Span

_BY_FORM, _BY_CONTEXT, _POSSIBLE = 0.985, 0.917, 0.3

_ADDRESS_HINT = re.compile(r"[@\\]|\.[^\W\d]{2}|\.\d+\.\d+\.\d|:(?:[/:]|\w+:)")

_EMAIL = r"(?<![\w.+'-])[\w.+'-]{1,64}@[^\W\d_][\w-]{0,62}(?:\.[\w-]{1,63}){0,5}\.[^\W\d_]{2,24}\b"
_URL_END = r"""[^\s<>"]*[^\s<>".,;:!?)\]']"""
_WEB = rf"""
    \b(?:(?:https?|s?ftp|file)://|www\.){_URL_END}
  | (?<![\w\\])\\\\\w[\w.$-]{{1,63}}\\{_URL_END}
  | (?<![\w.-])(?:[a-z0-9][\w-]{{1,62}}\.){{1,4}}
    (?:(?:com|org|net|edu|gov|co)\.[a-z]{{2}}|com|org|edu|biz)(?![\w-])(?:/{_URL_END})?
"""
_IP = r"""
    (?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?::\d{2,5})?(?!\.?\w)
  | (?<![\w:])(?:[0-9a-f]{0,4}:){2,7}[0-9a-f]{1,4}(?![\w:])
"""
_MAC = r"(?<![\w:-])[0-9a-f]{2}(?::[0-9a-f]{2}){5}(?![\w:])"
_EXTENSION = r"(?:,?[ ]{0,2}(?:extension|extn?|x)[.:]?[ ]?\d{1,5})?"
# Digits in groups, after a country code, an area code in brackets or a trunk prefix.
_DIALLED = re.compile(
    rf"""(?<![\w.+/-])(
        \+[1-9](?:[ ().-]{{0,2}}\d){{7,14}}
      | (?:(?:1[ .-]?)?\(\d{{2,5}}\)[ -]?|(?:0\d{{1,4}}|1[38]00)(?:[ .-]|[ ]?/[ ]?))
        \d(?:[ .-]?\d){{5,9}}
      | (?:1[ .-])?[2-9]\d\d(?P<mark>[ .-])\d{{3}}(?P=mark)\d{{4}}
    ){_EXTENSION}(?!\w|[./-]\d)""",
    re.I | re.X,
)
# A text does not say where it was typed. Between them, these have most national ways of grouping.
_REGIONS = ("US", "AU", "GB", "DE", "SE", "FR", "NZ", "ZA", "IN", "NL", "IE", "CH", "BE", "BR")
_SECRET = r"(?:pass(?:word|wd|code|phrase)|pwd|kennwort|passwort)"
_ACCOUNT = r"(?:user[ _-]?(?:name|id)|log[io]n|ssid)"
# Alone, each of these two words has other meanings.
_USER_AND_PASS = re.compile(r"\buser ?[:=] ?(\S{1,64}\W{1,3}(?:pass\w*|pwd?) ?[:=] ?\S+)", re.I)
_POSSIBLE_PAIR = re.compile(
    r"\b(?:user|log[io]n) (\S{1,64}(?: (?:pass|pw|p/w):? |/(?!log[io]))[^\s,;]+)", re.I
)
_TYPED = r"""("[^"]{1,64}"|[^\s/]*[^\s/,.;)](?:[ ]?/[ ]?\S+)?)"""
_CREDENTIAL = re.compile(rf"\b(?:{_SECRET}|{_ACCOUNT}|p/?w)[ ]?[:=]\s{{0,3}}{_TYPED}", re.I)
# With no colon, what follows may be the state of the password, or the rest of the sentence.
_POSSIBLE_CREDENTIAL = re.compile(
    rf"""\b(?:{_SECRET}|user[ _-]?name|p/?w(?=[ ](?:is|was|now)[ ])|(?<=wifi[ ])(?:p/?w|pass|key))
    (?:[ ](?:for|on)(?:[ ]\w+){{1,3}}?(?=[ ]is[ ]|:))?:?
    (?:[ ](?:is|was|now|set|reset|changed|to|-)(?=[ ]))*+[ ]
    (?!(?:\w+(?:ed|ing)|and|or|for|on|in|at|of|from|with|not|no|has|does|will|won't|needs?|reset
      |change|request|wrong|incorrect|invalid|unknown|lost|forgotten|the|a|{_SECRET})\b){_TYPED}""",
    re.I | re.X,
)
# `pass` is also a test's result, and the end of `by-pass`.
_POSSIBLE_PASS = re.compile(
    rf"""(?<![\w/-])(?<!by[ ])pass[ ]?[:=]\s{{0,3}}
    (?!(?:y|yes|n|no|n/?a|ok|okay|good|true|false|pass|fail|\w+ed|\d{{1,3}})\b){_TYPED}""",
    re.I | re.X,
)
_ADDRESSES = [
    (kind, re.compile(pattern, re.I | re.X))
    for kind, pattern in (("email", _EMAIL), ("web", _WEB), ("ip", _MAC))
]
_IP_ADDRESS = re.compile(_IP, re.I | re.X)
_POST_BOX = re.compile(r"\b(?:p\.? ?o\.?|gpo) box \d{1,6}\b", re.I)
_CALLED_NUMBER = re.compile(
    rf"""\b(?:call|ring|phone|ph|tel|telephone|mobile|mob|cell|fax|contact|pager|text|sms)
    (?:[ ](?:on|at|no|number))?[ .:\#]{{1,3}}(\(?\d(?:[ ().-]{{0,2}}\d){{6,12}}{_EXTENSION})(?![\w])
    """,
    re.I | re.X,
)
# Short forms that parts and quantities share, so only a cautious search takes them for phones.
_POSSIBLE_PHONE = re.compile(
    r"(?<![\w.+/-])(?:(?:extn?[.:]? ?|x)\d{3,5}|[2-9]\d\d-\d{4}|0[1-9]\d{8,9})(?!\w|[./-]\d)", re.I
)
_POSSIBLE_ACCOUNT = re.compile(
    r"(?<![\w.+'-])[\w.+'-]{1,64}(?:@| ?[(\[]at[)\]] ?)[^\W\d_][\w-]{2,62}(?:\.[\w-]{1,63}){0,5}",
    re.I,
)
_SPELT_OUT_ACCOUNT = re.compile(
    r"\b\w{1,64}(?: dot \w{1,64}){0,3} at [\w-]{1,64}(?: dot \w{2,24}){1,4}\b", re.I
)
_HOME_FOLDER = re.compile(r"(?<=[\\/]users[\\/])[^\\/\n]{1,40}(?=[\\/])", re.I)
_POSSIBLE_HOST = re.compile(
    rf"(?<![\w.-])(?:[a-z0-9][\w-]{{1,62}}\.){{1,4}}"
    rf"(?:net|gov|io|info|local|lan|au|nz|uk|ca|za|de|se|fr|nl|eu)(?![\w-])(?:/{_URL_END})?",
    re.I,
)


def find_numbers_and_addresses(text: str, cautious: bool) -> Iterator[Span]:
    yield from _find_numbers(text, cautious)
    if _ADDRESS_HINT.search(text):
        yield from _find_addresses(text, cautious)


def find_spelt_out_accounts(text: str) -> list[Span]:
    return _matches(_SPELT_OUT_ACCOUNT, text, "email", _POSSIBLE)


def find_logins(text: str, cautious: bool) -> Iterator[Span]:
    yield from _matches(_HOME_FOLDER, text, "login", _BY_FORM)
    told = [*_CREDENTIAL.finditer(text), *_USER_AND_PASS.finditer(text)]
    yield from (Span(*match.span(1), "login", _BY_CONTEXT) for match in told)
    for pattern in (_POSSIBLE_CREDENTIAL, _POSSIBLE_PAIR, _POSSIBLE_PASS) if cautious else ():
        yield from (Span(*match.span(1), "login", _POSSIBLE) for match in pattern.finditer(text))


def _find_numbers(text: str, cautious: bool) -> Iterator[Span]:
    for match in _DIALLED.finditer(text):
        if not NUMERIC_DATE.match(match[1]) and _is_phone_number(match[1], cautious):
            yield Span(*match.span(), "phone", _BY_FORM)
    yield from _matches(_POST_BOX, text, "address", _BY_FORM)
    for match in _CALLED_NUMBER.finditer(text):
        if not NUMERIC_DATE.match(match[1]):
            yield Span(*match.span(1), "phone", _BY_CONTEXT)
    if cautious:
        yield from _matches(_POSSIBLE_PHONE, text, "phone", _POSSIBLE)


def _find_addresses(text: str, cautious: bool) -> Iterator[Span]:
    for kind, pattern in _ADDRESSES:
        yield from _matches(pattern, text, kind, _BY_FORM)
    for match in _IP_ADDRESS.finditer(text):
        if _is_ip_address(match[0]):
            yield Span(*match.span(), "ip", _BY_FORM)
    if cautious:
        yield from _matches(_POSSIBLE_ACCOUNT, text, "email", _POSSIBLE)
        yield from _matches(_POSSIBLE_HOST, text, "web", _POSSIBLE)


def _matches(pattern: re.Pattern[str], text: str, kind: str, score: float) -> list[Span]:
    return [Span(*match.span(), kind, score) for match in pattern.finditer(text)]


@lru_cache(10_000)
def _is_phone_number(written: str, cautious: bool) -> bool:
    """Part numbers come in groups too, so only caution takes a number that is oddly grouped."""
    from phonenumbers import Leniency, PhoneNumberMatcher

    leniency = Leniency.VALID if cautious else Leniency.STRICT_GROUPING
    if written[0] in "+(":
        leniency = Leniency.POSSIBLE
    return any(PhoneNumberMatcher(written, region, leniency).has_next() for region in _REGIONS)


def _is_ip_address(written: str) -> bool:
    host = written.partition(":")[0] if "." in written else written
    try:
        address = ip_address(host)
    except ValueError:
        return False
    # A section number such as 4.2.1.3 has the same form.
    return len(host) >= 8 and (address.version == 6 or address.packed[0] >= 10)
