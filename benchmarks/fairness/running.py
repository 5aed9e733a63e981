"""Runs each case on a full campaign, and reports what the other server saw."""

import asyncio
import contextlib
import gc
import gzip
import time
from dataclasses import dataclass

from benchmarks import world
from benchmarks.fairness import campaign, expeditions, watching
from benchmarks.fairness.cases import (
    FULL_SERVERS,
    GIANT_PARTY,
    OTHER,
    PRESS,
    REBUILD,
    SHARERS,
    SMALL,
    TIMED,
    WALKERS,
    File,
    cases,
)
from benchmarks.fairness.watching import Seen
from bot.store import erasure, schema
from tests.support.loopback import stored
from tests.support.loopback.api import ACKNOWLEDGED, UPDATE
from tests.support.loopback.server import (
    PATIENCE,
    answered,
    buttons_of,
    is_refusal,
    shown,
    text_of,
    until,
)
from tools.loading import load_cogs

MOST_WAIT, MOST_RISE_MB = 0.25, 200
_AT_ONCE, _MOST_FLOODS = 8, 50
_RATE_LIMITED = "a lot of heavy work"
_FORM = 9
_EXPEDITIONS = {
    TIMED: expeditions.fill_timed,
    SHARERS: expeditions.fill_sharers,
    GIANT_PARTY: expeditions.fill_giant_party,
    WALKERS: expeditions.fill_walkers,
}


@dataclass
class Result:
    outcome: str
    is_measured: bool  # the work ran, or was refused for its own sake
    seen: Seen


class Asker:
    """Whoever runs one case."""

    def __init__(self, host, case, number):
        self.host, self.case = host, case
        user = case.user or campaign.USUAL_GIANTS[number % len(campaign.USUAL_GIANTS)]
        self.seat = host.stand_in.seat(user, _server_of(case, number), manages=case.is_gm)
        self._received = b""

    async def prepare(self, step):
        """What comes before the timing starts. Gives the step's options."""
        if step.path == REBUILD:
            await self._make_rebuild_due()
        return {key: self._attached(value) for key, value in step.options.items()}

    async def _make_rebuild_due(self):
        """The upkeep runs soon after a start, and a large database is rebuilt only there."""
        await self.host.stop()
        with contextlib.closing(schema.connect(self.host.database)) as connection:
            connection.execute("DELETE FROM meta WHERE key = 'rebuild last due'")
        assert self._owes_rebuild(), "an erasure must have left a rebuild to do"
        await self.host.start(BOXCARS_BACKUPS=0)
        await self.host.stand_in.seat(1, OTHER).slash("check", ability="dex")

    def _owes_rebuild(self):
        query = "SELECT 1 FROM meta WHERE key = ?"
        return stored.rows(self.host.database, query, erasure.REBUILD_PENDING)

    def _attached(self, value):
        if not isinstance(value, File):
            return value
        content = value.content or self._received
        if value.padded_to:
            text = gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
            content = gzip.compress(text.ljust(value.padded_to))
        return self.host.stand_in.attach(value.name, content)

    async def run(self, step, options):
        """Gives the outcome, in words."""
        try:
            if self.case.floods:
                return await self._flood(step, options)
            if step.path == REBUILD:
                await until(lambda: not self._owes_rebuild())
                return "rebuilt"
            if step.path == PRESS:
                return await self._press_newest(step.press)
            return await self._ask(step, options)
        except TimeoutError:
            return f"timed out after {PATIENCE} s"

    async def _ask(self, step, options):
        exchange = await answered(await self.seat.type(step.path, **options))
        if exchange.answer["type"] == _FORM:
            return "opened a form"
        message, outcome = await shown(exchange), "answered"
        self._received = exchange.upload or self._received
        if step.press in buttons_of(message):
            message, outcome = await self._press(message, step.press), f"pressed {step.press}"
        elif step.press and not is_refusal(message) and not step.may_refuse:
            return f"had no {step.press} button, among {', '.join(buttons_of(message))}"
        return _unless_refused(message, outcome)

    async def _press_newest(self, label):
        for message in reversed(self.host.stand_in.api.messages.values()):
            if message["channel_id"] == str(self.seat.channel_id) and label in buttons_of(message):
                return _unless_refused(await self._press(message, label), f"pressed {label}")
        return f"had no {label} button"

    async def _press(self, message, label):
        before = text_of(message)
        exchange = await self.seat.click(message, label)
        if exchange.answer["type"] == ACKNOWLEDGED:
            await until(lambda: exchange.edit or exchange.messages or text_of(message) != before)
        if exchange.answer["type"] == UPDATE or not exchange.messages:
            return message
        return await shown(exchange)

    async def _flood(self, step, options):
        served = 0
        for _ in range(_MOST_FLOODS):
            outcomes = await asyncio.gather(*(self._ask(step, options) for _ in range(_AT_ONCE)))
            served += outcomes.count("answered")
            if any(_RATE_LIMITED in each for each in outcomes):
                return f"answered {served} times, and then rate limited"
        return f"never rate limited, in {served} answers"


def _unless_refused(message, outcome):
    return f"refused: {' '.join(text_of(message).split())}" if is_refusal(message) else outcome


def _server_of(case, number):
    return number % FULL_SERVERS if case.server is None else case.server


def _is_measured(step, outcome):
    if outcome.startswith("refused"):
        return step.may_refuse and _RATE_LIMITED not in outcome
    return outcome.startswith(("answered", "pressed", "rebuilt"))


async def _run_case(host, case, number, resting_mb):
    print(f"  {case.name}")
    asker, results = Asker(host, case, number), []
    for step in case.steps:
        work, began = asker.run(step, await asker.prepare(step)), time.perf_counter()
        before = watching.resident_mb(host.process.pid)
        outcome, seen = await watching.watch(host, OTHER, work)
        results.append(result := Result(outcome, _is_measured(step, outcome), seen))
        rise, in_all = seen.peak_mb - before, seen.peak_mb - resting_mb
        is_met = result.is_measured and seen.worst_wait < MOST_WAIT and rise < MOST_RISE_MB
        name = {REBUILD: REBUILD, PRESS: f"[{step.press}]"}.get(step.path, f"/{step.path}")
        print(
            f"  {' ' if is_met else '!'} {name:<21}{time.perf_counter() - began:5.1f} s, "
            f"wait {seen.worst_wait * 1000:5.0f} ms, {rise:+4.0f} MB ({in_all:+4.0f} in all)  "
            f"{outcome[:110]}"
        )
    return results


async def measure(folder, only):
    every = cases()
    if not any(only in case.name for case in every):
        raise SystemExit(f"No such case. There are: {'; '.join(case.name for case in every)}.")
    first = await world.first_server(folder)
    database = world.multiply(first, folder, OTHER + 1) / first.name
    chosen = [(number, case) for number, case in enumerate(every) if only in case.name]
    for guild in sorted({_server_of(case, number) for number, case in chosen} - {SMALL}):
        if guild in _EXPEDITIONS:
            expeditions.arrange(database, guild, _EXPEDITIONS[guild])
        else:
            campaign.enlarge(database, guild)
    print(f"  with the full campaigns, {database.stat().st_size / 1e6:,.0f} MB")
    results = []
    async with world.hosting(database.parent, OTHER + 1) as host:
        _, idle = await watching.watch(host, OTHER, asyncio.sleep(2))
        print(f"  at rest: wait {idle.worst_wait * 1000:.0f} ms, {idle.peak_mb:.0f} MB")
        gc.disable()  # This process's own pauses would be counted as the bot's.
        try:
            for number, case in chosen:
                results += await _run_case(host, case, number, idle.peak_mb)
        finally:
            gc.enable()
    left_out = load_cogs().handlers.keys() - {step.path for case in every for step in case.steps}
    wait = max(each.seen.worst_wait for each in results)
    rise = max(each.seen.peak_mb for each in results) - idle.peak_mb
    print(f"  worst wait {wait * 1000:.0f} ms, and memory rose by {rise:.0f} MB at most")
    return {
        f"every command has a case {', '.join(sorted(left_out))}".strip(): not left_out,
        "every case did its work": all(each.is_measured for each in results),
        "the other server was never refused": not any(each.seen.refused for each in results),
        "the other server waits under 250 ms": wait < MOST_WAIT,
        "memory rises by under 200 MB": rise < MOST_RISE_MB,
    }
