"""Runs parsers of users' input in another process, which is killed past a time or memory cap.

A thread wouldn't do: a regular expression holds Python's lock, and can't be interrupted.
"""

import asyncio
import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from bot.frame.rate_limits import CpuMeter
from bot.rules.errors import Ambiguous, Refusal

R = TypeVar("R")
MOST_SECONDS = 10.0
IDLE_SECONDS = 60.0
# Python seldom hands memory back, so a worker that is left holding more than this is replaced.
MOST_KEPT_BYTES = 95_000_000
MOST_WAITING_A_SERVER = 8
MOST_WAITING = 40
TOO_MUCH = (
    "That takes more time or memory to read than I can give it, so nothing has changed. "
    "Check that it is the right text or file, or send it in smaller parts."
)
BUSY = "I'm still reading other files, so nothing has changed. Try again in a few seconds."
# What Python needs to start. The rest of the environment, with the token, stays behind.
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE")


class Sandbox:
    """The queue for the worker, in which servers take turns."""

    def __init__(self) -> None:
        self._turns: defaultdict[int | None, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._waiting: Counter[int | None] = Counter()

    async def run(
        self,
        job: Callable[[], R],
        seconds: float = MOST_SECONDS,
        server: int | None = None,
        meter: CpuMeter | None = None,
        most_kept: int = MOST_KEPT_BYTES,
    ) -> R:
        """`job` and its result must pickle: use a module's function, in a `partial`.

        A worker that holds more than `most_kept` bytes, before the job or after it, is replaced.
        """
        if self._waiting[server] >= MOST_WAITING_A_SERVER or self._waiting.total() >= MOST_WAITING:
            raise Refusal(BUSY)
        self._waiting[server] += 1
        try:
            async with self._turns[server]:
                if meter:
                    meter.check()
                outcome, value, took = await asyncio.get_running_loop().run_in_executor(
                    _thread, _worker.ask, job, seconds, most_kept
                )
                if meter:
                    meter.record(took)
        finally:
            self._waiting[server] -= 1
            if not self._waiting[server]:
                del self._waiting[server], self._turns[server]
        result: R = _result_of(outcome, value)
        return result

    def close(self) -> None:
        """Kill a job that is still running. An idle worker stops by itself."""
        if self._waiting:
            _worker.kill()


def run_once(job: Callable[[], R]) -> R:
    """Run a job in a process of its own, which ends with it and gives back all that it loaded."""
    outcome, value, _ = _Worker().ask(job, MOST_SECONDS, most_kept=-1)
    result: R = _result_of(outcome, value)
    return result


def _result_of(outcome: str, value: Any) -> Any:
    if outcome == "result":
        return value
    if outcome == "error":
        raise RuntimeError(value)
    raise Ambiguous(*value) if outcome == "ambiguous" else Refusal(value or TOO_MUCH)


class _Worker:
    """The process, started when it is needed and stopped when it is idle."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._idle: threading.Timer | None = None
        self._lock = threading.RLock()
        self._resident = 0

    def ask(self, job: Callable[[], Any], seconds: float, most_kept: int) -> tuple[str, Any, float]:
        """The kind of outcome, its value, and the seconds that it took."""
        request = pickle.dumps((seconds, job))
        with self._lock:
            if self._idle:
                self._idle.cancel()
            if (
                self._process is None
                or self._process.poll() is not None
                or self._resident > most_kept
            ):
                self.stop()
                self._process = _start()
            process, began, is_spent = self._process, time.monotonic(), True
            assert process.stdin and process.stdout
            deadline = _start_timer(seconds, process.kill)
            try:
                process.stdin.write(request)
                process.stdin.flush()
                del request
                outcome, value = pickle.load(process.stdout)
                took, self._resident = pickle.load(process.stdout)
                is_spent = self._resident > most_kept or outcome in ("too much", "error")
            except (EOFError, OSError, pickle.UnpicklingError):
                outcome, value, took = "too much", None, time.monotonic() - began
            finally:
                deadline.cancel()
                if is_spent or time.monotonic() - began >= seconds:
                    self.stop()
                else:
                    self._idle = _start_timer(IDLE_SECONDS, self.stop)
            return outcome, value, took

    def kill(self) -> None:
        if process := self._process:
            process.kill()

    def stop(self) -> None:
        with self._lock:
            if process := self._process:
                self._process = None
                process.kill()
                process.communicate()


def _start() -> subprocess.Popen[bytes]:
    """It imports from where the bot does: `-P` keeps the working directory off its path."""
    root = str(Path(__file__).parents[2])
    paths = [root] * (root not in sys.path) + [each for each in sys.path if each]
    inherited = {key: os.environ[key] for key in _INHERITED if key in os.environ}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "bot.sandbox_worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=inherited | {"PYTHONPATH": os.pathsep.join(paths)},
    )


def _start_timer(seconds: float, call: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, call)
    timer.daemon = True
    timer.start()
    return timer


# One of each for the whole process. Linux kills the worker when the thread that started it ends.
_thread = ThreadPoolExecutor(1, "sandbox")
_worker = _Worker()
atexit.register(_worker.stop)
