import pytest

from maintlex import InputError
from maintlex.research.evaluation.experiments import run_experiments
from maintlex.research.evaluation.trials import Trials
from maintlex.research.settings import NeuralSettings


@pytest.mark.parametrize(
    ("neural", "part", "message"),
    [
        (NeuralSettings(steps=5), "errors", "takes neural settings"),
        (NeuralSettings(), "comparison", "two engines"),
        (NeuralSettings(), "errors", "is a file"),
    ],
)
def test_choices_that_cannot_be_met_are_refused(tmp_path, neural, part, message):
    (tmp_path / "kept").touch()
    with pytest.raises(InputError, match=message):
        run_experiments(Trials({}, tmp_path / "kept", 0, neural, print), ["mfr"], [part], 1)


def test_the_baselines_reproduce_the_paper_and_results_are_kept(
    public_data, tmp_path, run_maintlex
):
    def run(options):
        command = ["experiments", public_data / "maintnorm", "-o", tmp_path, "--engine", "mfr"]
        done = run_maintlex(*command, *options.split())
        assert done.returncode == 0, done.stderr
        rows = [line.strip("|").split("|") for line in done.stdout.replace(" ", "").splitlines()]
        return done, [row[1:] for row in rows if row[0] == "mfr"]

    first, [companies] = run("--part companies --workers 2")
    assert companies[::2] == ["90.9", "90.2", "78.6", "89.4"]
    assert first.stderr.count("Finished") == 4

    second, [again, errors, curve] = run("--engine leave-as-is")
    assert again == companies
    assert second.stderr.count("Finished mfr") == 9
    assert sum(int(cell.partition("(")[0]) for cell in errors) == 14 + 441
    assert curve == sorted(curve, key=float)
    assert curve[0] != curve[-1] == "89.4"
    assert "leave-as-is against mfr: -89.43" in second.stdout
