"""Sizes past which a file is refused. docs/files.md states them."""

CELL_LENGTH = 1_000_000
LINE_LENGTH = 10_000_000
COLUMNS = 16_384
JSON_NESTING = 32
UNPACKED_WORKBOOK = 2 * 1024**3
# Real sheets shrink 5 to 30 times. This applies past the size below.
WORKBOOK_COMPRESSION = 200
SMALL_WORKBOOK = 32 * 1024**2
OPEN_DOCUMENT_CELLS = 10_000_000
# For the formats that can only be parsed whole.
WHOLE_FILE = 256 * 1024**2

EXCEL_ROWS = 1_048_576
EXCEL_CELL_LENGTH = 32_767
