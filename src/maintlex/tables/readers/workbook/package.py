"""Opens an .xlsx file with openpyxl, which is stricter than Excel about what a file holds."""

import io
import re
import zipfile
from typing import IO, Any
from xml.etree import ElementTree

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.xml.constants import ARC_STYLE, REL_NS, SHARED_STRINGS, SHEET_MAIN_NS

# Strict Open XML is the same format under other names.
_STRICT = re.compile(rb'(?<=")http://purl\.oclc\.org/ooxml/(spreadsheetml/main|officeDocument/rel)')
_USUAL = {
    b"spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"officeDocument/rel": REL_NS.removesuffix("ationships").encode(),
}
_START = 1024**2


def load_workbook(file: IO[bytes], results: bool) -> Any:
    reader = _Reader(file, read_only=True, data_only=results, keep_links=False)
    reader.archive = _Package(file)
    reader.read()
    return reader.wb


class _Reader(ExcelReader):  # type: ignore[misc]
    def read_strings(self) -> None:
        """Keep the escapes whole. openpyxl would turn a typed `_x0020_` into one for a space."""
        if (part := self.package.find(SHARED_STRINGS)) is not None:
            with self.archive.open(part.PartName[1:]) as strings:
                for _, node in ElementTree.iterparse(strings):
                    if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                        self.shared_strings.append(Text.from_tree(node).content)
                        node.clear()

    def read_properties(self) -> None:
        """The author and the dates are not needed."""

    read_custom = read_properties


class _Package(zipfile.ZipFile):
    def open(self, name: Any, *args: Any, **options: Any) -> IO[bytes]:
        member = super().open(name, *args, **options)
        start = _STRICT.sub(lambda found: _USUAL[found[1]], member.read(_START))
        part = io.BufferedReader(_Resumed(start, member))
        if name != ARC_STYLE:
            return part
        with part:
            return io.BytesIO(_number_formats_only(part))


class _Resumed(io.RawIOBase):
    """A stream whose start has been read already."""

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start, self._rest = io.BytesIO(start), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._start.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(block)] = block
        return len(block)

    def close(self) -> None:
        self._rest.close()
        super().close()


def _number_formats_only(styles: IO[bytes]) -> bytes:
    """Exporters write fills, fonts and borders that openpyxl refuses, and none is needed."""
    source = ElementTree.parse(styles).getroot()
    plain = ElementTree.fromstring(
        "<styleSheet><numFmts/><fonts><font/></fonts><fills><fill><patternFill/></fill></fills>"
        "<borders><border/></borders><cellXfs/></styleSheet>"
    )
    plain[0].extend(source.iterfind("{*}numFmts/{*}numFmt"))
    for style in source.iterfind("{*}cellXfs/{*}xf"):
        ElementTree.SubElement(plain[-1], "xf", numFmtId=style.get("numFmtId", "0"))
    return bytes(ElementTree.tostring(plain))
