import os
import signal
import subprocess
import sys
from functools import partial

import psutil
import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals and sets limits")


def test_output_is_the_same_for_any_number_of_workers(run_maintlex, tmp_path):
    rows = (f"{n},TK{n} REPL HYD HOSE FS {n % 97} leakng\n" for n in range(4500))
    (tmp_path / "a.csv").write_text("id,text\n" + "".join(rows))
    outputs = []
    for workers in 1, 2:
        options = [
            "--workers",
            workers,
            "--glossary",
            "condition-monitoring",
            "--changes",
            "log.csv",
        ]
        result = run_maintlex("clean", "a.csv", *options, cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        outputs.append((result.stdout, result.stderr, (tmp_path / "log.csv").read_text()))
    assert outputs[0][0].count("free side") == 4500
    assert outputs[0] == outputs[1]


@pytest.fixture
def long_job(small_model, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n" + "".join(f"1,HYD {n}\n" for n in range(500_000)))

    def start(output="out.csv", **options):
        (tmp_path / output).write_text("earlier")
        command = [sys.executable, "-m", "maintlex", "clean", "a.csv", "-o", output]
        command += ["--model", small_model, "--workers", "2"]
        return subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, **options)

    return start


@posix_only
@pytest.mark.parametrize("way", ["Ctrl-C", "kill", "kill a worker"])
def test_a_stopped_job_leaves_the_earlier_output_and_no_worker(way, long_job, until, tmp_path):
    # A shell starts background jobs, such as a CI run, with Ctrl-C ignored.
    process = long_job(
        start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    (worker,) = until(psutil.Process(process.pid).children)
    until(lambda: any(f.stat().st_size > 200_000 for f in tmp_path.glob(".maintlex-*/out.csv")))
    if way == "Ctrl-C":
        os.killpg(process.pid, signal.SIGINT)
    else:
        (process if way == "kill" else worker).kill()
    # The workers share this pipe, so it closes only when they have all gone.
    errors = process.communicate(timeout=120)[1]
    assert process.returncode == {"Ctrl-C": 130, "kill": -9, "kill a worker": 2}[way]
    assert "Traceback" not in errors
    assert (tmp_path / "out.csv").read_text() == "earlier"
    assert way == "kill" or not list(tmp_path.glob(".maintlex-*"))


@posix_only
@pytest.mark.parametrize("output", ["out.csv", "out.xlsx", "out.parquet"])
def test_a_full_disk_leaves_the_earlier_output(output, long_job, tmp_path):
    import resource

    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (30_000, 30_000))
    # Under this limit Python would cache the first part of a module, and fail on it ever after.
    process = long_job(output, preexec_fn=limit, env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"})
    errors = process.communicate()[1]
    assert process.returncode == 2
    assert errors.startswith(f"maintlex: No room to write {output}.")
    assert errors.count("\n") == 1
    assert {path.name for path in tmp_path.iterdir()} == {"a.csv", output}
    assert (tmp_path / output).read_text() == "earlier"
