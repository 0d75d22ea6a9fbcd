"""What only Windows does: console events, files that are locked while open, and code pages."""

import os
import subprocess
import sys

import psutil
import pytest

from maintlex.core.errors import InputError
from maintlex.core.outputs import atomic_file

pytestmark = pytest.mark.skipif(os.name != "nt", reason="needs Windows, or Wine")

# An event reaches every process on a console, so the job and its sender get one of their own.
PRESS_A_KEY = """
import ctypes, signal, subprocess, sys, time
from pathlib import Path
import psutil

ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # A CI run may have Ctrl-C turned off.
signal.signal(signal.SIGINT, lambda *_: None)
signal.signal(signal.SIGBREAK, lambda *_: None)
job = subprocess.Popen(sys.argv[2:], stdin=subprocess.DEVNULL, stderr=sys.stderr)
while not any(len(draft.read_bytes()) > 200_000 for draft in Path().glob(".maintlex-*/out.csv")):
    assert job.poll() is None
    time.sleep(0.05)
started = [process.pid for process in psutil.Process(job.pid).children(recursive=True)]
ctypes.windll.kernel32.GenerateConsoleCtrlEvent(int(sys.argv[1]), 0)
print(job.wait(60), *started)
"""


@pytest.mark.parametrize("event", [0, 1], ids=["Ctrl-C", "Ctrl-Break"])
def test_a_stopped_job_leaves_the_earlier_output_and_no_worker(event, small_model, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n" + "".join(f"1,HYD {n}\n" for n in range(500_000)))
    (tmp_path / "out.csv").write_text("earlier")
    job = [sys.executable, "-m", "maintlex", "clean", "a.csv", "-o", "out.csv"]
    job += ["--model", small_model, "--workers", "2"]
    done = subprocess.run(
        [sys.executable, "-c", PRESS_A_KEY, str(event), *job],
        cwd=tmp_path,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    status, *workers = map(int, done.stdout.split())
    assert status == 130
    assert workers and not set(workers) & set(psutil.pids())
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
