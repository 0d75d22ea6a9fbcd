"""The text that a browser would show of a long description that was stored as HTML."""

import re
from html import unescape
from html.parser import HTMLParser

_BLOCKS = frozenset([
    "p", "div", "br", "hr", "li", "ul", "ol", "dl", "dt", "dd", "tr", "table", "tbody", "thead",
    "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote", "center", "html", "head", "body",
])  # fmt: skip
_INLINE = frozenset([
    "b", "i", "u", "a", "s", "em", "strong", "span", "font", "sub", "sup", "strike", "img", "meta",
    "o:p", "td", "th", "col", "colgroup",
])  # fmt: skip
_UNSEEN = frozenset(["style", "script", "xml", "title"])
# Technicians write `<5 bar` and `pump <A>`, so only a closing tag, a break or a comment is proof.
_PROOF = re.compile(
    rf"</(?:{'|'.join(_BLOCKS | _INLINE | _UNSEEN)})>|<p>|<!--"
    r"|<(?:br|hr|div|img)(?:\s+[\w:-]+\s*=[^<>]*+)?\s*/?>",
    re.IGNORECASE,
)
_CLOSED = re.compile(r"</([\w:]+)>")
_LESS_THAN = re.compile(r"<(?!!--|[^<>]*+>)")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[0-9a-fA-F]{1,6});")


def without_html(text: str) -> str:
    """Remove tags, and decode entities. Other text comes back as it is."""
    if "<" in text and _PROOF.search(text):
        lines = _decode_entities(_TextParser().read(text)).splitlines()
        return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))
    return _decode_entities(text) if "&" in text else text


class LenientParser(HTMLParser):
    def parse_marked_section(self, i: int, report: bool = True) -> int:
        try:
            return super().parse_marked_section(i, report)
        except AssertionError:  # How older Pythons meet a stray `<![`.
            self.handle_data("<![")
            return i + 3


class _TextParser(LenientParser):
    """Keeps what a browser would show, and what a technician put in angle brackets."""

    def read(self, markup: str) -> str:
        self._parts: list[str] = []
        self._closed = set(_CLOSED.findall(markup.lower()))
        self._inside: str | None = None
        # A field's length may cut off one of Word's comments. Any other open comment is text.
        before, end, after = markup.rpartition("-->")
        markup = before + end + after.partition("<!--[if")[0].replace("<!--", "\0!--")
        # Entities are left for later, since the parser would find one in `see&noted;`.
        markup = _LESS_THAN.sub("\0", markup).replace("&", "&amp;").replace("\0", "&lt;")
        self.feed(markup)
        self.close()
        return "".join(self._parts)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_known = tag in _BLOCKS or tag in _INLINE or re.fullmatch(r"[ovwm]:\w+", tag)
        if tag in _UNSEEN and tag in self._closed:
            self._inside = self._inside or tag
        elif (is_known and not attrs) or tag in self._closed or any(value for _, value in attrs):
            self._separate(tag)
        else:
            self.handle_data(unescape(self.get_starttag_text() or ""))

    def handle_endtag(self, tag: str) -> None:
        if tag == self._inside:
            self._inside = None
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        if self._inside is None:
            self._parts.append(data)

    def _separate(self, tag: str) -> None:
        self.handle_data("\n" if tag in _BLOCKS else " " if tag in ("td", "th") else "")


def _decode_entities(text: str) -> str:
    def decode(entity: re.Match[str]) -> str:
        # unescape() also reads the start of `&noted;` as an entity, and leaves the rest.
        character = unescape(entity[0])
        return character.replace("\xa0", " ") if len(character) == 1 else entity[0]

    return _ENTITY.sub(decode, text)
