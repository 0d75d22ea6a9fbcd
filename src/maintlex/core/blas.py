"""NumPy's threads for matrix products."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Small products gain nothing from threads, and on a busy machine they wait long for them.

    Only a count above one is put back, or this could make another thread's limit last for good.
    """
    counts = ((library, library.num_threads or 1) for library in _libraries())
    lowered = [(library, count) for library, count in counts if count > 1]
    try:
        for library, _ in lowered:
            library.set_num_threads(1)
        yield
    finally:
        for library, count in lowered:
            library.set_num_threads(count)


@cache
def _libraries() -> list[Any]:
    from threadpoolctl import ThreadpoolController

    return list(ThreadpoolController().select(user_api="blas").lib_controllers)
