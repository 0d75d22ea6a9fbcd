"""Optional dependencies."""

from importlib.util import find_spec

from maintlex.core.errors import InputError


def require_extra(extra: str, *modules: str) -> None:
    """Stop with the install command if any of `modules`, which `extra` provides, is missing."""
    for module in modules:
        if find_spec(module) is None:
            raise InputError(
                f"This needs the '{extra}' extra ({module} is not installed). "
                f'In the maintlex folder, run: pip install ".[{extra}]"'
            )
