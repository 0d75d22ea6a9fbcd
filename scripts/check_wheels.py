"""Say where maintlex installs from wheels alone, so that it needs no compiler."""

import subprocess
import sys
import tempfile
import tomllib

from environment import ROOT
from packaging.requirements import Requirement

PLATFORMS = {
    "Windows": "win_amd64",
    "Windows on Arm": "win_arm64",
    "Mac with Apple silicon": "macosx_14_0_arm64",
    "Mac with Intel": "macosx_14_0_x86_64",
}
PYTHONS = ("3.11", "3.13")


def needed_on(platform: str, requirements: list[str]) -> list[str]:
    """pip would test each marker against this machine, whatever its --platform."""
    is_windows, machine = platform.startswith("win"), platform.split("_", 1)[1].split("_0_")[-1]
    there = {
        "sys_platform": "win32" if is_windows else "darwin",
        "platform_machine": machine.upper() if is_windows else machine,
    }
    parsed = map(Requirement, requirements)
    return [f"{r.name}{r.specifier}" for r in parsed if not r.marker or r.marker.evaluate(there)]


def missing_wheel(requirements: list[str], platform: str, python: str) -> str | None:
    """Return pip's complaint, if it has one."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "install", "--dry-run", "--only-binary=:all:"]
        command += ["--target", folder, "--platform", platform, "--python-version", python]
        done = subprocess.run([*command, *requirements], capture_output=True, text=True)
    errors = [line for line in done.stderr.splitlines() if line.startswith("ERROR")]
    return errors[-1] if done.returncode else None


if __name__ == "__main__":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    installs = {"base": project["dependencies"]}
    installs["report"] = installs["base"] + project["optional-dependencies"]["report"]
    for system, platform in PLATFORMS.items():
        for python in PYTHONS:
            for name, requirements in installs.items():
                needed = needed_on(platform, requirements)
                verdict = missing_wheel(needed, platform, python) or "wheels"
                print(f"{system}, Python {python}, {name}: {verdict}", flush=True)
