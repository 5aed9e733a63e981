import asyncio
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from bot import sandbox_worker
from bot.frame import sandbox
from bot.frame.sandbox import Sandbox
from bot.rules import names
from bot.rules.errors import Ambiguous, Refusal
from tests.support import sandbox_jobs as jobs

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits and /proc")


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def eventually(condition):
    for _ in range(1000):
        if condition():
            return True
        time.sleep(0.02)
    return False


async def test_a_slow_pattern_is_refused_and_the_next_job_runs():
    with pytest.raises(Refusal, match="more time or memory"):
        await Sandbox().run(jobs.slow_pattern, 0.3)
    assert await Sandbox().run(partial(pow, 2, 5)) == 32


@on_linux
async def test_memory_is_capped_and_given_back():
    with pytest.raises(Refusal, match="more time or memory"):
        await Sandbox().run(partial(jobs.hold, sandbox_worker.MOST_BYTES))
    small = await Sandbox().run(partial(jobs.hold, 1000))
    assert await Sandbox().run(partial(jobs.hold, sandbox.MOST_KEPT_BYTES)) == small
    assert not is_running(small)


@on_linux
async def test_a_large_worker_is_kept_only_for_the_jobs_that_allow_it():
    sandbox._worker.stop()
    large = await Sandbox().run(partial(jobs.hold, sandbox.MOST_KEPT_BYTES), most_kept=150_000_000)
    assert await Sandbox().run(os.getpid, most_kept=150_000_000) == large
    assert await Sandbox().run(os.getpid) != large


@on_linux
def test_a_job_that_is_run_once_leaves_no_process():
    pid = sandbox.run_once(os.getpid)
    assert pid != os.getpid() and not is_running(pid)


@on_linux
async def test_an_idle_worker_stops(monkeypatch):
    monkeypatch.setattr(sandbox, "IDLE_SECONDS", 0.01)
    pid = await Sandbox().run(os.getpid)
    assert eventually(lambda: not is_running(pid))


async def test_refusals_and_faults_come_back_as_they_were():
    with pytest.raises(Ambiguous, match="Which one") as doubt:
        await Sandbox().run(partial(names.find, "o", ["Bob", "Tom"], str, "person"))
    assert (doubt.value.typed, doubt.value.choices) == ("o", [("Bob", "Bob"), ("Tom", "Tom")])
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await Sandbox().run(partial(divmod, 1, 0))


async def test_the_worker_has_no_token_and_ignores_the_working_directory(monkeypatch, tmp_path):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    sandbox._worker.stop()
    assert await Sandbox().run(partial(os.getenv, "DISCORD_TOKEN")) is None
    sandbox._worker.stop()


async def test_servers_take_turns_and_a_queue_has_an_end():
    shared, order = Sandbox(), []

    async def read(server):
        await shared.run(os.getpid, server=server)
        order.append(server)

    most = sandbox.MOST_WAITING_A_SERVER
    ends = await asyncio.gather(*map(read, [1] * (most + 1) + [2]), return_exceptions=True)
    assert order == [1, 2] + [1] * (most - 1)
    assert [str(each) for each in ends if each] == [sandbox.BUSY]


@on_linux
def test_a_killed_bot_leaves_no_worker_even_mid_job(tmp_path):
    started = tmp_path / "pid"
    program = (
        "import asyncio, functools, sys\n"
        "from bot.frame.sandbox import Sandbox\n"
        "from tests.support.sandbox_jobs import slow_pattern\n"
        "asyncio.run(Sandbox().run(functools.partial(slow_pattern, sys.argv[1]), 60))"
    )
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", program, started], cwd=root) as bot:
        try:
            assert eventually(lambda: started.exists() and started.read_text())
        finally:
            bot.kill()
    assert eventually(lambda: not is_running(started.read_text()))
