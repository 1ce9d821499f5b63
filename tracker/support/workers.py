"""Worker processes for CPU-bound work, which would hold the GIL and slow every request."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from importlib import import_module
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
THIS_PROCESS, BELOW_NORMAL_PRIORITY = ctypes.c_void_p(-1), 0x4000  # as Windows names them


class Worker:
    """One worker process of low priority, started when it is first needed."""

    def __init__(self, niceness: int = 5) -> None:
        self._niceness = niceness  # Windows has one low priority for all
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Wait for a plain function's answer. Never call this inside a transaction."""
        try:
            return self._started().submit(function, *args, **kwargs).result()
        except BrokenProcessPool:
            self.stop()  # the next call starts a new one
            raise

    def prepare(self, module: str) -> None:
        """Warm up: start the process and import a module, so that the first call is not slow."""
        with suppress(BrokenProcessPool):  # the next call deals with that
            self._started().submit(_load, module)

    def _started(self) -> ProcessPoolExecutor:
        with self._lock:
            if self._pool is None:
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(1, context, _start_helper, (self._niceness,))
            return self._pool

    def stop(self) -> None:
        with self._lock:
            if self._pool:
                self._pool.shutdown(cancel_futures=True)  # waiting lets it free its semaphores
            self._pool = None


def _load(module: str) -> None:
    import_module(module)


def _start_helper(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(THIS_PROCESS, BELOW_NORMAL_PRIORITY)
    else:
        os.nice(niceness)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


quick = Worker()  # while somebody waits: a bot's move, a hint
slow = Worker()  # for long work, which must not hold those up: a review, a recount
