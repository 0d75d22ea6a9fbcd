"""What only Windows does: console events, files that are locked while open, and code pages."""

import subprocess
import sys

import psutil
import pytest

from maintlex.core.errors import InputError
from maintlex.core.outputs import atomic_file

# Runs the command, and sends it an event once its workers are busy.
INTERRUPTED = """
import ctypes, sys, threading, time
from pathlib import Path
import psutil
from maintlex.cli import main

def send(event):
    while not any(len(each.read_bytes()) > 200_000 for each in Path().glob(".maintlex-*/out.csv")):
        time.sleep(0.2)
    print(*(worker.pid for worker in psutil.Process().children()), flush=True)
    if event == 0:
        ctypes.windll.kernel32.GenerateConsoleCtrlEvent(event, 0)
    else:  # No call sends a close, but this is how Windows delivers one.
        ctypes.windll.kernelbase.CtrlRoutine(event)

ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # A CI run may have Ctrl-C turned off.
threading.Thread(target=send, args=[int(sys.argv.pop(1))], daemon=True).start()
main()
"""


@pytest.mark.parametrize("event", [0, 2], ids=["Ctrl-C", "closing the window"])
def test_a_stopped_job_leaves_the_earlier_output_and_no_worker(event, small_model, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n" + "".join(f"1,HYD {n}\n" for n in range(200_000)))
    (tmp_path / "out.csv").write_text("earlier")
    job = ["clean", "a.csv", "-o", "out.csv", "--model", small_model, "--workers", "2"]
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTED, str(event), *job],
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        creationflags=subprocess.CREATE_NO_WINDOW,  # A console of its own, which pytest is not on.
    )
    assert done.returncode == 130 and "Traceback" not in done.stderr, done.stderr
    workers = set(map(int, done.stdout.split()))
    assert workers and not workers & set(psutil.pids())
    assert (tmp_path / "out.csv").read_text() == "earlier"
    assert not list(tmp_path.glob(".maintlex-*"))


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.parquet"])
def test_an_output_that_is_open_elsewhere_is_named_and_kept(name, clean, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,REPL HYD\n")
    (tmp_path / name).write_text("earlier")
    with (tmp_path / name).open() as held:
        done = clean("a.csv", "-o", name)
        assert held.read() == "earlier"
    assert done.returncode == 2
    assert done.stderr.endswith(f"{name}. Close it if it is open in another program.\n")
    assert {path.name for path in tmp_path.iterdir()} == {"a.csv", name}


def test_an_open_output_is_refused_before_the_work_starts(tmp_path):
    with (tmp_path / "out.csv").open("w"), pytest.raises(InputError, match="Close it"):  # noqa: SIM117
        with atomic_file(tmp_path / "out.csv"):
            pytest.fail("The job would have run, and been lost.")


def test_names_outside_the_code_page_reach_a_log_whole(clean, tmp_path):
    folder = tmp_path / "Données de l'usine & Łódź"
    folder.mkdir()
    (folder / "泵.csv").write_text("id,Opis usterki ż\n1,REPL HYD żuraw\n", encoding="utf-8")
    done = clean(folder / "泵.csv", "-c", "Opis usterki ż", "--changes", folder / "zmiany ż.xlsx")
    assert "replace hydraulic żuraw" in done.stdout, done.stderr
    assert (folder / "zmiany ż.xlsx").exists()
    assert "Łódź" in clean(folder / "none.csv").stderr
