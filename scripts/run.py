"""Install maintlex in .venv if need be, and run it: python scripts/run.py clean FILE -o OUT"""

import sys

from environment import PYTHON, install, run

if __name__ == "__main__":
    install("--editable", ".")
    run(PYTHON, "-m", "maintlex", *sys.argv[1:], cwd=None)
