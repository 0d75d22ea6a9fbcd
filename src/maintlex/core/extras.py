"""Optional dependencies."""

import os
from importlib.util import find_spec

from maintlex.core.errors import InputError

# ONNX Runtime and Hugging Face report their use unless these are set before they are imported.
_NO_TELEMETRY = {"ORT_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}


def require_extra(extra: str, *modules: str) -> None:
    """Stop with the install command if any of `modules`, which `extra` provides, is missing.

    Call it before importing them, since it also turns their telemetry off.
    """
    os.environ.update(_NO_TELEMETRY)
    for module in modules:
        if find_spec(module) is None:
            raise InputError(
                f"This needs the '{extra}' extra ({module} is not installed). "
                f'In the maintlex folder, run: pip install ".[{extra}]"'
            )
