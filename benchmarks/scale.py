"""10,000 servers of 20 channels and 10 roles, beside a tenth of that."""

import asyncio
import random

from benchmarks import checks, mix, world

LARGE, SMALL = 10_000, 1000
# Short rounds, so that a slow spell of the machine falls on both sizes alike.
ROUNDS, SECONDS_A_ROUND = 30, 2
FLOODS, A_FLOOD = 4, 25_000


async def measure(folder):
    first = await world.first_server(folder)
    folders = [
        world.number_apart(world.multiply(first, folder, guilds)) for guilds in (LARGE, SMALL)
    ]
    for each in folders:  # Most hosts have one, and reading it counts in the start.
        (each / ".env").write_text("# The settings are in the environment.\n")
    async with world.hosting(folders[0], LARGE) as large, world.hosting(folders[1], SMALL) as small:
        print(f"  first answer after {large.first_answer:.1f} s, and {small.first_answer:.1f} s")
        crowds = [mix.Crowd(large), mix.Crowd(small)]
        for crowd in crowds:
            await crowd.open_chases(ROUNDS * SECONDS_A_ROUND)
        for number in range(ROUNDS):
            for crowd in crowds[:: 1 if number % 2 else -1]:
                await crowd.play(SECONDS_A_ROUND)
        resident, chance = [world.resident_mb(large)], random.Random(3)
        for _ in range(FLOODS):
            await checks.rate(large, A_FLOOD, chance)
            resident.append(world.resident_mb(large))
        large.stand_in.gateway.drop(resumable=False)
        await large.stand_in.gateway.ready.wait()
        await large.stand_in.seat(1, LARGE - 1).slash("check", ability="dex")
        reconnected = world.resident_mb(large)
    async with world.hosting(folders[0], LARGE, checks.STOCK) as stock:
        await asyncio.sleep(3)
        print(f"  stock discord.py holds these servers in {world.resident_mb(stock):.0f} MB")
    for crowd in crowds:
        print(f"  {crowd.guilds:,} servers, {crowd.timings.describe()}")
    median, p99 = (
        world.percentile(crowds[0].timings.answers, share)
        / world.percentile(crowds[1].timings.answers, share)
        for share in (0.5, 0.99)
    )
    print(f"  latency ratios: median {median:.2f}, p99 {p99:.2f}")
    sizes = ", ".join(f"{each:.1f}" for each in resident)
    print(f"  resident MB after the mix, then after each {A_FLOOD:,} checks: {sizes}")
    print(f"  and after a new gateway session: {reconnected:.1f}")
    return {
        "median latency within 1.25 times": median <= 1.25,
        "p99 latency within 1.25 times": p99 <= 1.25,
        "under 300 MB resident": max(*resident, reconnected) < 300,
        "not growing (under 1% after the first flood)": resident[-1] < resident[1] * 1.01,
        "first answer within 10 s": large.first_answer < 10,
    }
