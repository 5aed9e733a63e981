"""Bring the party, when some of it can't come."""

import pytest

from bot.play import scenes
from tests.support.table import text_of


@pytest.mark.parametrize("start", ["chase race", "chase foot"])
async def test_one_who_is_down_is_left_out_and_the_rest_come(table, start):
    await table.ann.create("Rogal", "1 1 1 1 1 1", ruleset="guerilla")
    await table.bob.create("Brakka")
    await table.gm.slash("damage", amount="25", target="Rogal")
    await table.gm.click(await table.gm.slash(start), "Bring the party")
    scene = await table.look(lambda tx: scenes.current(tx, "chase"))
    assert [each.user_id for each in scene.names() if each.user_id] == [table.bob.id]
    assert any("**Rogal** is left out" in text_of(each) for each in table.channel.history())
    again = await table.gm.click(table.board(), "Bring the party")
    assert again.refused and "**Rogal** is left out" in again.text


async def test_the_party_is_entered_by_id_whatever_its_names_resemble(table):
    await table.ann.create("goblin x3")
    await table.gm.click(await table.gm.slash("chase start"), "Bring the party")
    scene = await table.look(lambda tx: scenes.current(tx, "chase"))
    assert ([each.name for each in scene.runners], scene.foe_ids) == (["goblin x3"], [])
