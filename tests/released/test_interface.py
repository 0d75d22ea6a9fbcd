import inspect
from functools import reduce
from importlib import import_module
from pathlib import Path

import pytest
import typer

from maintlex.cli import build_app


def promised(name):
    lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
    return [pytest.param(*map(str.split, line.split(":")), id=line.split(":")[0]) for line in lines]


@pytest.fixture(scope="module")
def root():
    return typer.main.get_command(build_app())


@pytest.mark.parametrize(("path", "flags"), promised("flags.txt"))
def test_a_released_command_has_its_flags(root, path, flags):
    command = reduce(lambda group, name: group.get_command(None, name), path[1:], root)
    offered = {flag for option in command.params for flag in (*option.opts, *option.secondary_opts)}
    assert set(flags) <= offered


@pytest.mark.parametrize(("place", "parameters"), promised("names.txt"))
def test_a_released_name_has_its_parameters_in_order(place, parameters):
    module, name = place
    found = reduce(getattr, name.split("."), import_module(module))
    if parameters:
        assert list(inspect.signature(found).parameters)[: len(parameters)] == parameters
