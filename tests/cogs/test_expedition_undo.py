import random
from functools import partial

import pytest

from bot.play.history import undo
from tests.cogs.test_campaign_import_guards import check
from tests.cogs.test_campaign_transfer import export
from tests.cogs.test_undo import GAMES
from tests.support.expedition import SETTINGS, play_expedition
from tests.support.monkey import Monkey
from tests.support.undoing import everything

COMMANDS = (
    "explore", "loot", "stash", "xp", "clock", "note", "say", "hireling", "rest", "condition",
    "table roll", "item give", "damage", "combat end", "chase end",
)  # fmt: skip


@pytest.mark.parametrize("seed", range(GAMES // 3))
async def test_random_play_of_an_expedition_exports_and_is_undone_to_the_start(table, seed):
    await table.choose(("classic", "glog")[seed % 2], **SETTINGS)
    await table.ann.slash("character create", name="Rogal")
    await table.bob.slash("character create", name="Sal")
    start = await table.look(everything)
    last_before = (await table.look(undo.list_undoable))[0].entry_id
    await play_expedition(table.gm, table.ann, table.bob, "Rogal")
    monkey = Monkey(table, random.Random(seed), only=COMMANDS)
    for _ in range(120):
        await monkey.act()
    assert check(await export(table.gm)).holds["game_time"] == 1
    while (newest := (await table.look(undo.list_undoable))[0].entry_id) != last_before:
        await table.arrange(partial(undo.undo, entry_id=newest))
    assert await table.look(everything) == start
