import pytest

from maintlex.tables import open_table, write_table


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes under a name, and return the path."""

    def save(content, name="orders.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="session")
def read():
    """Return a file's rows, the column names first."""

    def rows(path, **options):
        with open_table(path, **options) as table:
            cells = table.read().cells
            return [table.columns, *map(list, zip(*cells.values(), strict=True))]

    return rows


@pytest.fixture(scope="session")
def convert():
    """Copy a table to another file, a few rows at a time, and return its path."""

    def copy(source, name, **options):
        path = source.with_name(name)
        with (
            open_table(source) as table,
            write_table(path, table.columns, source=table, **options) as writer,
        ):
            for batch in table.batches(2):
                writer.write(batch.cells)
        return path

    return copy
