"""The built-in adventure: loading it, what its tables give, and its card."""

import re

import pytest

from bot.play import access
from bot.play.campaigns import campaigns
from bot.play.campaigns.adventure import ADVENTURE
from bot.play.treasure import loot
from bot.rules.adventuring.encounter import Encounter
from bot.rules.bestiary.stat_block import BestiaryEntry
from bot.rules.chases.high.state import HighChase
from bot.rules.clocks.clock import Clock
from bot.rules.notes.note import Note
from bot.rules.sheets.character import Character
from bot.rules.tables.table import RandomTable
from bot.rules.text import safe
from tests.support.fights import shown
from tests.support.table import id_of, labels_of, text_of

TITLE = "Last Services"
CARD = ["Make a character", "Explore", "GM's notes", "Clock", "The chase"]


async def offer(seat):
    return await seat.click(await seat.slash("help"), "Adventure")


async def load(seat):
    return await seat.click(await offer(seat), "Load it here")


async def load_in(seat, channel, offered=None):
    return await seat.select(offered or await offer(seat), "pick a channel", channel)


async def names(table):
    return await table.look(campaigns.all_names)


def seen_by(seat):
    return "\n".join(map(text_of, seat.channel.history(viewer=seat.member)))


async def test_it_loads_here_and_players_see_only_the_hook(table):
    card = await load(table.gm)
    assert not card.private and card.labels == CARD
    assert await table.look(lambda tx: (tx.campaign.name, tx.campaign.ruleset)) == (
        TITLE,
        "classic",
    )
    notes = (await table.ann.slash("note list")).text
    assert "The job" in notes and "forecourt" not in notes
    assert "Lost Property" not in (await table.ann.slash("table list")).text
    assert (await offer(table.gm)).labels == CARD


async def test_in_a_picked_channel_it_leaves_the_existing_campaign_as_it_was(table):
    await table.ann.create("Rogal")
    await table.gm.slash("bestiary add", stats="Bone Raider 7 HD")

    def everything(tx):
        kinds = (Character, BestiaryEntry, RandomTable, Note, Clock)
        return tx.campaign.model_dump(), [each.model_dump() for k in kinds for each in tx.all(k)]

    before, spare = await table.look(everything), table.guild.create_text_channel("spare")
    assert len(before[1]) == 2
    await load_in(table.gm, spare)
    assert labels_of(spare.history()[-1]) == CARD
    assert await table.look(everything) == before
    assert "Rogal" not in (await table.gm.at(spare).slash("party")).text
    raider = await table.gm.at(spare).slash("bestiary show", monster="Bone Raider")
    assert "tyre iron" in raider.text.lower()


async def test_a_second_copy_has_its_own_name_and_a_bound_channel_is_refused(table):
    first, second = (table.guild.create_text_channel(name) for name in ("first", "second"))
    await load_in(table.gm, first)
    again = await load_in(table.gm, first)
    assert again.private and f"is bound to **{TITLE}**" in again.text
    await load_in(table.gm, second)
    assert [each for each in await names(table) if TITLE in each] == [TITLE, f"{TITLE} 2"]
    assert "Next room" in (await table.gm.at(second).click(second.history()[-1], "Explore")).labels


async def test_a_channel_with_an_open_scene_is_refused(table):
    await table.gm.slash("combat start", foes="goblin")
    refused = await load(table.gm)
    assert refused.refused and "fight" in refused.text
    assert TITLE not in await names(table)


async def test_a_player_can_neither_load_it_nor_run_it(table):
    assert "Adventure" not in (await table.ann.slash("help")).labels
    anchor = await table.ann.slash("roll", dice="1")
    refused = await table.ann.press_id(anchor, id_of(await offer(table.gm), "Load it here"))
    assert "GM can load the adventure" in refused.text and TITLE not in await names(table)
    card = await load(table.gm)
    for label in CARD[1:]:
        assert "GM can run the adventure" in (await table.ann.click(card, label)).text


async def test_each_encounter_gives_its_monsters_and_no_treasure(table):
    panel = await table.gm.click(await load(table.gm), "Explore")
    rolled, met = await table.gm.click(panel, "Encounter"), []
    for face in range(1, 9):
        table.script(face, 3)
        await table.gm.click(rolled, "Roll again")
        [sighting] = [each.sighting for each in await table.look(lambda tx: tx.all(Encounter))]
        assert (sighting.doubts, sighting.loot_ticket) == ([], 0), sighting.text
        met.append([(each.count, each.name) for each in sighting.groups])
    assert met == [
        [(3, "Bone Raider")],
        [(3, "Chip Gull")],
        [(3, "Queue Ghoul")],
        [(1, "Pump Python")],
        [(1, "Wet Floor")],
        [(2, "Bone Raider")],
        [],
        [],
    ]


TREASURE = {  # with every die showing 2
    "Lost Property": [
        "40 sp; Umbrella",
        "6 gp; Flask of oil ×2; Lantern",
        "Chrome hubcap, worth 60 gp",
        "Ration ×2; Travel sweets, worth 15 gp",
        "8 gp; Furry dice, worth 40 gp",
        "Road atlas, worth 80 gp; Torch ×2",
        "4 gp; Left glove; Wedding ring, worth 100 gp",
        "10 gp; Air freshener, worth 50 gp",
    ],
    "The Safe": [
        "800 gp, 300 sp; Gold loyalty card, worth 200 gp",
        "850 gp, 120 sp; Long service medal, worth 150 gp",
    ],
}


@pytest.mark.parametrize("name", TREASURE)
async def test_each_treasure_reads_as_loot(table, name):
    panel = await table.gm.click(await load(table.gm), "Explore")
    [stored] = [e for e in await table.look(lambda tx: tx.all(RandomTable)) if e.name == name]
    found = []
    for face in range(1, len(stored.entries) + 1):
        menu = await table.gm.click(panel, "Loot")
        table.script(face, *[2] * 6)
        await table.gm.select(menu, "Roll a table", name)
        await table.gm.click(menu, "As loot")
        view = await table.look(lambda tx: loot.view(tx, loot.piles(tx)[-1].id))
        found.append("; ".join(view.pile.lines(view.rules)).replace("**", ""))
    assert found == TREASURE[name]


async def test_each_button_of_the_card_works_after_a_restart(table):
    card = await load(table.gm)
    await table.restart()
    assert not (await table.bob.click(card, "Make a character")).refused
    await table.ann.create("Rogal")
    assert "Next room" in (await table.gm.click(card, "Explore")).labels
    notes = await table.gm.click(card, "GM's notes")
    assert notes.private and all(safe(title) in notes.text for title in ADVENTURE["notes"])
    clock = await table.gm.click(card, "Clock")
    assert clock.private and "0 of 6" in clock.text
    assert "Lich King arrives" not in seen_by(table.ann)
    await table.gm.click(card, "The chase")
    [chase] = await table.look(lambda tx: tx.all(HighChase))
    in_it = await table.look(lambda tx: [tx.get(Character, n).name for n in chase.member_ids()])
    assert {"Rogal", "Lich King", "Bone Raider 4"} <= set(in_it)
    assert "Rogal" in text_of(table.board())


async def test_the_commands_in_its_notes_work(table):
    await load(table.gm)
    notes = "\n".join(ADVENTURE["notes"].values())
    assert "/combat start foes:2 Pump Pythons" in notes
    await table.gm.slash("combat start", foes="2 Pump Pythons")
    assert "Pump Python 2" in shown(table)
    assert "/chase start npcs:Bone Raider x4" in notes
    assert "Bone Raider" in (await table.gm.slash("chase start", npcs="Bone Raider x4")).text


async def test_the_first_place_gives_a_light(table):
    panel = await table.gm.click(await load(table.gm), "Explore")
    await table.ann.create("Rogal")
    await table.arrange(lambda tx: access.find_character(tx, "Rogal").items.clear())
    [torches] = re.findall(r"/loot what:(.*)", ADVENTURE["notes"]["1. The forecourt"])
    pile = await table.gm.slash("loot", what=torches)
    await table.ann.select(pile, "Take", "Torch ×4")
    await table.ann.click(panel, "Light a torch")
    assert "Torch (Rogal): 1 h left" in panel.text
