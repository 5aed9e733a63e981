"""A campaign that the release stored can turn on each setting of an expedition."""

import shutil
from pathlib import Path

import pytest

from bot.play.rulesets import rules_here
from tests.cogs.test_expedition_storage import play_on
from tests.store.test_fixtures import FIXTURES
from tests.support.campaigns import new_channel, pick_setting
from tests.support.expedition import SETTINGS, do, play_expedition
from tests.support.table import open_table


def in_force(tx):
    rules = rules_here(tx)
    return {
        rules.time.enabled,
        rules.inventory.denominations,
        rules.treasure.xp,
        rules.encounters.morale,
        rules.encounters.reaction == "2d6",
        rules.hirelings.sheets,
    }


@pytest.fixture
async def released(tmp_path):
    async with open_table(Path(shutil.copy(FIXTURES / "version-1.db", tmp_path))) as table:
        query = "UPDATE campaigns SET guild_id = ?"
        await table.bot.services.database.execute(query, (table.guild.id,))
        # simcord's ids go by its clock, and must not be those that the journal has seen.
        await table.env.advance_time(600)
        yield table


async def test_its_house_rules_have_each_off_until_the_gm_turns_it_on_and_plays(released):
    table = released
    assert await table.look(lambda tx: tx.campaign.revision)
    assert await table.look(in_force) == {False}
    channel = await new_channel(table, "crypt")
    gm, gil, hal = (e.at(channel) for e in (table.gm, table.seat("Gil"), table.seat("Hal")))
    for key, choice in SETTINGS.items():
        await pick_setting(gm, await gm.slash("campaign settings"), f"{key}:{choice}")
    assert await table.look(in_force) == {True}
    await do(gil, "character create", name="Leader")
    await do(hal, "character create", name="Mate")
    await play_expedition(gm, gil, hal, "Leader")
    await play_on(gm, hal)
