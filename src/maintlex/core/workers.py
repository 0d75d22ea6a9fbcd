"""Batches of work spread over processes, with the results in order."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from contextvars import copy_context
from itertools import chain
from queue import SimpleQueue
from typing import Any, TypeVar

from maintlex.core.errors import InputError, option

Kept = TypeVar("Kept")
Payload = TypeVar("Payload")
Result = TypeVar("Result")
MakeWorker = Callable[[], Callable[[Payload], Result]]

# Each process holds its own copy of the model, and this many stay under 1 GB.
_MOST_BY_DEFAULT = 3
# Starting a process costs about this much, so a shorter job does without.
_SECONDS_ALONE = 1.0
_QUEUED_PER_HELPER = 3
_HELD_PER_WORKER = 5


def map_in_order(
    make_worker: MakeWorker[Payload, Result],
    jobs: Iterable[tuple[Kept, Payload]],
    workers: int | None = None,
    work: Callable[[Payload], Result] | None = None,
) -> Generator[tuple[Kept, Result], None, None]:
    """Yield `(kept, work(payload))` for each job, holding only a few jobs at a time.

    Every process calls `make_worker` once to get its `work`, unless this one already has it.
    This process is one of the `workers`. Left to itself, it starts the others only when the job
    turns out to be long.
    """
    work = work or make_worker()
    remaining = iter(jobs)
    count = (workers or default_workers()) - 1
    seconds = 0.0
    for done, (kept, payload) in enumerate(remaining):
        if count and done and (workers or seconds > _SECONDS_ALONE):
            with _start_helpers(make_worker, count) as helpers:
                for helper in helpers if workers else ():
                    helper.ready.wait()
                yield from _share(work, chain([(kept, payload)], remaining), helpers)
            return
        started = time.perf_counter()
        result = work(payload)
        # The first job also pays for whatever is loaded on demand.
        seconds += time.perf_counter() - started if done else 0
        yield kept, result


def default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_BY_DEFAULT)


def collect_rarely() -> None:
    """Only for a process of our own. Searching a model for cycles takes a tenth of the time."""
    gc.set_threshold(200_000)


def _share(
    work: Callable[[Payload], Result],
    jobs: Iterable[tuple[Kept, Payload]],
    helpers: list["_Helper"],
) -> Iterator[tuple[Kept, Result]]:
    pending: deque[tuple[Kept, Future[Result]]] = deque()
    most_held = (len(helpers) + 1) * _HELD_PER_WORKER
    for kept, payload in jobs:
        helper = min(helpers, key=_Helper.backlog)
        future: Future[Result] = Future()
        if helper.backlog() < _QUEUED_PER_HELPER:
            helper.submit(payload, future)
        else:
            future.set_result(work(payload))
        pending.append((kept, future))
        while pending and (pending[0][1].done() or len(pending) > most_held):
            kept, future = pending.popleft()
            yield kept, future.result()
    for kept, future in pending:
        yield kept, future.result()


@contextmanager
def _start_helpers(make_worker: MakeWorker[Any, Any], count: int) -> Iterator[list["_Helper"]]:
    from threadpoolctl import threadpool_limits

    with ExitStack() as stack:
        stack.enter_context(threadpool_limits(1))
        helpers = []
        for _ in range(count):
            helpers.append(_Helper(make_worker))
            stack.callback(helpers[-1].stop)
        yield helpers


class _Helper:
    """Another process, on a pipe of its own.

    The standard pools share one pipe, so they can hang if a process is killed, and their workers
    outlive a killed parent. Here either side sees the pipe close.
    """

    def __init__(self, make_worker: MakeWorker[Any, Any]) -> None:
        from multiprocessing import get_context

        # Spawning is all that Windows has, and forking is unsafe once a library has threads.
        context = get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(make_worker, far_end), daemon=True)
        with far_end, _ignoring_interrupts():
            self._process.start()
        self.ready = threading.Event()
        self._waiting: deque[Future[Any]] = deque()
        self._lost = False
        self._collector = threading.Thread(
            target=copy_context().run, args=[self._collect], daemon=True
        )
        self._collector.start()

    def backlog(self) -> int:
        return len(self._waiting) if self.ready.is_set() else _QUEUED_PER_HELPER

    def submit(self, payload: Any, future: Future[Any]) -> None:
        self._waiting.append(future)
        if self._lost:
            raise _lost_worker()
        try:
            self._pipe.send(payload)
        except OSError as error:
            raise _lost_worker() from error

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._collector.join()
        self._pipe.close()

    def _collect(self) -> None:
        try:
            with suppress(EOFError, OSError):
                self._pipe.recv()
                self.ready.set()
                while True:
                    result, error = self._pipe.recv()
                    future = self._waiting.popleft()
                    future.set_exception(error) if error else future.set_result(result)
        finally:
            self._lost = True
            self.ready.set()
            while self._waiting:
                self._waiting.popleft().set_exception(_lost_worker())


def _lost_worker() -> InputError:
    return InputError(
        f"A worker process stopped, perhaps for lack of memory. Try {option('workers', 1)}."
    )


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Let a new process inherit this, so that Ctrl-C cannot catch it while it imports."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(make_worker: MakeWorker[Any, Any], pipe: Any) -> None:
    from threadpoolctl import threadpool_limits

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the main process to handle.
    inbox: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_receive, args=(pipe, inbox), daemon=True).start()
    collect_rarely()
    work = make_worker()
    threadpool_limits(1)
    with suppress(OSError):
        pipe.send("ready")
        while True:
            try:
                outcome = work(inbox.get()), None
            except Exception as error:
                outcome = None, error  # type: ignore[assignment]
            pipe.send(outcome)


def _receive(pipe: Any, inbox: SimpleQueue[Any]) -> None:
    """Take in jobs during the work, and end the process at once if its parent is gone."""
    try:
        while True:
            inbox.put(pipe.recv())
    finally:
        os._exit(0)
