"""A hidden foe reaches no player until it is revealed."""

from dataclasses import replace

import pytest

from bot.play.damage import targeting
from tests.support.fights import FAIL, PASS, begun, monsters, press, shown, stored, tracker, up
from tests.support.table import id_of, labels_of, text_of


async def seen_by_players(table):
    ann = table.ann
    answers = [
        await ann.slash("party"),
        await ann.slash("recap"),
        await press(ann, "Attack"),
        await ann.slash("sheet", character="hidden"),
        await ann.slash("sheet", character="goblin"),
        await ann.slash("attack", target="hidden goblin"),
        await ann.slash("attack", target="lurker"),
        await ann.slash("odds attack", target="hidden goblin"),
        await ann.slash("damage", amount="1", target="hidden"),
        await ann.slash("combat remove", who="hidden goblin"),
        await ann.slash("combat add", who="hidden goblin"),
    ]
    return [
        shown(table),
        labels_of(tracker(table)),
        *[(each.text, each.labels) for each in answers],
        await ann.complete("attack", "target"),
        await ann.complete("sheet", "character"),
        await ann.complete("combat remove", "who"),
        await ann.complete("combat add", "who", "goblin"),
    ]


@pytest.mark.parametrize("ruleset", ["variant", "glog"])
async def test_a_player_sees_the_same_with_and_without_one(table, ruleset):
    await table.choose(ruleset)
    await begun(table, PASS if ruleset == "variant" else 1)
    before = await seen_by_players(table)
    public = len(table.channel.history(viewer=table.eve.member))
    assert (await table.gm.slash("combat add", who="goblin", hidden=True, place="first")).private
    await table.gm.slash("combat add", who="Lurker 2 HD, fire 2d6 slow", hidden=True)
    assert len(await monsters(table)) == 4
    assert len(table.channel.history(viewer=table.eve.member)) == public
    assert await seen_by_players(table) == before
    for _ in range(4):
        await press(table.gm, "Next")
        assert "hidden" not in shown(table) and "fire" not in shown(table)
    await press(table.gm, "End")
    assert "hidden" not in shown(table) + (await table.ann.slash("recap")).text
    assert await monsters(table) == []


async def test_it_is_numbered_only_when_the_gm_reveals_it(table):
    await begun(table, PASS, gm=table.eve)
    added = await table.eve.slash("combat add", who="goblin", hidden=True)
    assert "hidden goblin" in await table.eve.complete("sheet", "character")
    await table.eve.slash("combat add", who="goblin")
    assert "goblin 3" in shown(table) and "goblin 4" not in shown(table)
    assert "is hidden" in (await table.eve.slash("damage", amount="1", target="hidden")).text
    assert "hidden" not in (await table.eve.slash("damage", amount="1", target="foes")).text
    assert "Reveal goblin" in (await press(table.eve, "GM's view")).labels
    reveal = id_of(added, "Reveal goblin")
    await table.eve.click(added, "Reveal goblin")
    assert "**goblin 4** appears!" in shown(table)
    assert "no longer hidden" in (await table.eve.press_id(added, reveal)).text
    await press(table.ann, "End turn")
    assert await up(table) == ["goblin 1", "goblin 2", "goblin 4", "goblin 3"]


@pytest.mark.parametrize("ruleset", ["variant", "glog"])
async def test_attacking_reveals_it(table, ruleset):
    await table.choose(ruleset)
    await begun(table, FAIL)
    await table.gm.slash("combat add", who="bear", hidden=True)
    assert await table.gm.complete("attack", "weapon", character="hidden bear")
    table.script(2)
    await table.gm.slash("attack", character="hidden bear", target="Rogal")
    assert "**bear** appears!" in shown(table)


async def test_removing_one_or_undoing_it_names_it_to_nobody(table):
    await begun(table, PASS)
    await table.gm.slash("combat add", who="bear", hidden=True)
    removed = await table.gm.slash("combat remove", who="hidden bear")
    assert removed.private and "leaves the fight" in removed.text
    assert "bear" not in (await table.ann.slash("undo")).text
    offer = await table.gm.slash("undo")
    await table.gm.click(offer, offer.labels[0])
    assert (await stored(table)).combatants[-1].hidden
    assert not any("bear" in text_of(m) for m in table.channel.history(viewer=table.eve.member))


async def test_the_gm_can_read_its_sheet_but_not_name_it_to_the_table(table):
    await begun(table, PASS)
    await table.gm.slash("combat add", who="bear", hidden=True)
    sheet = await table.gm.slash("sheet", character="hidden bear")
    assert sheet.private and not sheet.refused
    for answer in (
        await table.gm.slash("check", ability="dex", character="hidden bear"),
        await table.gm.slash("character kill", target="hidden bear"),
    ):
        assert answer.refused and "Reveal it first" in answer.text


async def test_a_player_cannot_look_one_up_by_its_id(table):
    await begun(table, PASS)
    await table.gm.slash("combat add", who="bear", hidden=True)
    number = (await stored(table)).combatants[-1].thing_id

    def look_up(tx):
        tx.caller = replace(tx.caller, user_id=table.ann.id, manages_server=False)
        return targeting.look_up(tx, number)

    assert await table.look(look_up) is None
    assert (await table.look(lambda tx: targeting.look_up(tx, number))).name == "hidden bear"


async def test_a_character_cannot_be_hidden(table):
    await begun(table, PASS)
    await table.bob.create("Mira")
    assert "Only new monsters" in (await table.gm.slash("combat add", who="Mira", hidden=True)).text
