"""The plain text of a long description that was stored as HTML, or with an export's escapes."""

import re
from html import unescape

_BLOCKS = "p|div|br|hr|li|ul|ol|tr|table|tbody|thead|h[1-6]|pre|blockquote|html|head|body"
_INLINE = "b|i|u|a|s|em|strong|span|font|sub|sup|strike|img|meta|o:p|td|th|col|colgroup"
_ATTRIBUTES = r"(?:\s+[\w:-]+\s*=[^<>]*+)?\s*/?"
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCKS}){_ATTRIBUTES}>", re.IGNORECASE)
_INLINE_TAG = re.compile(rf"</?({_INLINE}){_ATTRIBUTES}>", re.IGNORECASE)
_UNSEEN = re.compile(r"<!--[^<>]*+>|<!doctype[^<>]*+>|<(style|script)\b[^<>]*+>[^<]*+</\1>", re.I)
# Technicians write `<5 bar` and `pump <A>`, so only a closing tag, a break or a comment is proof.
_PROOF = re.compile(
    rf"</(?:{_BLOCKS}|{_INLINE})>|<(?:br|hr|div|img){_ATTRIBUTES}>|<p>|<!--", re.IGNORECASE
)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
# SAP's long texts write a comma as `<(>,<)>`.
_SAP_LITERAL = re.compile(r"<\(>([^<]{0,200}|<)<\)>")
# A workbook's carriage return, as it is left in a CSV that pandas or Power Query made from one.
_ESCAPED_RETURN = re.compile(r"_x000D_(?:\r?\n)?")


def plain_text(text: str) -> str:
    """Remove HTML tags, and decode entities and escapes. Other text comes back as it is."""
    if "_x000D_" in text:
        text = _ESCAPED_RETURN.sub("\n", text)
    if "<(>" in text:
        text = _SAP_LITERAL.sub(r"\1", text)
    if "<" in text and _PROOF.search(text):
        text = _BLOCK_TAG.sub("\n", _UNSEEN.sub("", text))
        text = _INLINE_TAG.sub(lambda tag: " " * (tag[1].lower() in ("td", "th")), text)
        lines = (" ".join(line.split()) for line in _decode_entities(text).splitlines())
        return "\n".join(filter(None, lines))
    return _decode_entities(text) if "&" in text else text


def _decode_entities(text: str) -> str:
    def decode(entity: re.Match[str]) -> str:
        # unescape() also reads the start of `&noted;` as an entity, and leaves the rest.
        character = unescape(entity[0])
        return character.replace("\xa0", " ") if len(character) == 1 else entity[0]

    return _ENTITY.sub(decode, text)
