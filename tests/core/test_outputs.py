import pytest

from maintlex import InputError
from maintlex.core.outputs import atomic_file, atomic_folder, refuse_overwrite


def test_a_failure_leaves_the_earlier_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("earlier")
    with pytest.raises(KeyboardInterrupt), atomic_file(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [(entry.name, entry.read_text()) for entry in tmp_path.iterdir()] == [
        ("out.csv", "earlier")
    ]


def test_an_input_is_recognised_under_another_name(tmp_path):
    (tmp_path / "in.csv").write_text("x")
    (tmp_path / "link.csv").hardlink_to(tmp_path / "in.csv")
    with pytest.raises(InputError, match="is also an input"):
        refuse_overwrite([tmp_path / "link.csv"], [tmp_path / "in.csv"])


def test_a_folder_of_other_things_is_not_replaced(tmp_path):
    (tmp_path / "thesis.txt").write_text("x")
    with (
        pytest.raises(InputError, match="holds something else"),
        atomic_folder(tmp_path, "model.json"),
    ):
        pass


def test_replacing_our_folder_keeps_what_the_user_put_there(tmp_path):
    (tmp_path / "model.json").write_text("old")
    (tmp_path / "notes.txt").write_text("mine")
    with atomic_folder(tmp_path, "model.json") as draft:
        (draft / "model.json").write_text("new")
    assert {entry.name: entry.read_text() for entry in tmp_path.iterdir()} == {
        "model.json": "new",
        "notes.txt": "mine",
    }
