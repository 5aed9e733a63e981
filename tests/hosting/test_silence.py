import asyncio

import pytest

from bot.hosting.silence import Listener
from tests.support.loopback.server import is_refusal, until

IMPATIENT = """
import sys, bot.cli, bot.client
start = bot.client.Boxcars.setup_hook
def setup_hook(client):
    client._connection.heartbeat_timeout = 1
    return start(client)
bot.client.Boxcars.setup_hook = setup_hook
sys.argv[1:] = ["run"]
sys.exit(bot.cli.main())
"""


async def test_a_gateway_that_goes_silent_is_resumed(host, stand_in):
    await host.start(("-c", IMPATIENT))
    await until(lambda: stand_in.gateway.resumes)
    assert not is_refusal(await stand_in.seat(1).slash("roll", dice="1d6"))
    assert stand_in.gateway.identifies == 1


async def test_only_the_wait_in_hand_is_timed():
    messages = asyncio.Queue()
    listener = Listener(messages.get)
    messages.put_nowait("first")
    assert await listener.receive(0.01) == "first"
    asyncio.get_running_loop().call_later(0.05, messages.put_nowait, "second")
    assert await listener.receive(0.5) == "second"
    with pytest.raises(TimeoutError):
        await listener.receive(0.5)
    assert not asyncio.current_task().cancelling()


async def test_being_cancelled_is_not_taken_for_silence():
    waiting = asyncio.create_task(Listener(asyncio.Queue().get).receive(60))
    await asyncio.sleep(0)
    waiting.cancel()
    with pytest.raises(asyncio.CancelledError):
        await waiting
