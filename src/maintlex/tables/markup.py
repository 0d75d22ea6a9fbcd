"""The plain text of a long description that was stored as HTML, or with an export's escapes."""

import re

# SAP's long texts write a comma as `<(>,<)>`.
_SAP_LITERAL = re.compile(r"<\(>([^<]{0,200}|<)<\)>")
# A workbook's carriage return, as it is left in a CSV that pandas or Power Query made from one.
_ESCAPED_RETURN = re.compile(r"_x000[dD]_(?:\r?\n)?")


def plain_text(text: str) -> str:
    """Remove HTML tags, and decode entities and escapes. Other text comes back as it is."""
    if "_x000" in text:
        text = _ESCAPED_RETURN.sub("\n", text)
    if "<(>" in text:
        text = _SAP_LITERAL.sub(r"\1", text)
    if "<" in text or ("&" in text and ";" in text):
        from maintlex.tables.html_text import without_html

        return without_html(text)
    return text
