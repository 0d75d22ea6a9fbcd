"""Python's collector of cycles, in a process of our own."""

import atexit
import gc


def collect_rarely() -> None:
    """Searching a model for cycles takes a tenth of the time."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # Nor need Python search it once more on the way out.
