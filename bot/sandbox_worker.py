"""The process behind `bot.frame.sandbox`: pickled jobs in, outcomes out, until its input ends."""

import contextlib
import ctypes
import os
import pickle
import signal
import sys
import time
import traceback
from pathlib import Path
from typing import BinaryIO

from bot.rules.errors import Ambiguous, Refusal

MOST_BYTES = 175_000_000  # chardet's tables take 25 MB of it
_PR_SET_PDEATHSIG = 1


def _run_job(jobs: BinaryIO) -> bytes:
    """Read one job and run it."""
    try:
        seconds, job = pickle.load(jobs)
        _set_kill_timer(seconds + 1)
        return pickle.dumps(("result", job()))
    except Ambiguous as doubt:
        return pickle.dumps(("ambiguous", (str(doubt), doubt.typed, doubt.choices)))
    except Refusal as refusal:
        return pickle.dumps(("refusal", str(refusal)))
    except (MemoryError, RecursionError):
        pass  # Leaving the handler frees what the job held.
    except Exception:
        return pickle.dumps(("error", traceback.format_exc()))
    finally:
        _set_kill_timer(0)
    return pickle.dumps(("too much", None))


def _set_kill_timer(seconds: float) -> None:
    """The bot kills a slow job first, unless it has been killed itself. 0 cancels."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _resident_bytes() -> int:
    if sys.platform != "linux":
        return 0
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE")


def main() -> None:
    # These reach a whole process group, and a stopping bot still finishes the work in hand.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with contextlib.suppress(BrokenPipeError), open(0, "rb", closefd=False) as jobs:
        while jobs.peek(1):
            began = time.process_time()
            answers.write(_run_job(jobs))
            pickle.dump((time.process_time() - began, _resident_bytes()), answers)
            answers.flush()


if __name__ == "__main__":
    main()
