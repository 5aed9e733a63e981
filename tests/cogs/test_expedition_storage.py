"""An expedition through exports, imports, restarts, erasing and `/forget`."""

import json
import random
import re
from functools import partial

import pytest

from bot.play.adventuring import delves, employers, game_time
from bot.play.history import undo
from bot.play.treasure import loot, stash
from bot.rules.adventuring.encounter import Encounter
from bot.rules.clocks.clock import Clock
from bot.rules.errors import Refusal
from bot.rules.notes.note import Note
from bot.rules.sheets.character import Character
from bot.rules.tables.table import RandomTable
from bot.rules.treasure.loot import MOST_PILES, Loot
from tests.cogs.test_campaign_import_guards import body_of, check, edited
from tests.cogs.test_campaign_transfer import export, import_
from tests.cogs.test_forget import forget, left_of
from tests.support.campaigns import another_server, look_as, new_channel
from tests.support.evening import FRIEND, HERO, press_about
from tests.support.expedition import (
    CLOCK,
    HIRELING,
    MULE,
    NOTE,
    SETTINGS,
    SPEECH,
    do,
    newest_with,
    play_expedition,
    press,
)
from tests.support.table import controls_of, text_of
from tests.support.undoing import everything

KINDS = {"game_time", "delve", "encounter", "loot", "haul", "stash", "clock", "note"}


async def set_out(table, ruleset="classic"):
    await table.choose(ruleset, **SETTINGS)
    await do(table.ann, "character create", name=HERO)
    await do(table.bob, "character create", name=FRIEND)
    await play_expedition(table.gm, table.ann, table.bob, HERO)


async def play_on(gm, bob):
    """Take the idol, fight what was met, and go home."""
    await do(gm, "explore", action="show")
    await press(gm, "Encounter")
    await press(gm, "Fight")
    tracker = text_of(newest_with(gm, "End"))
    assert "goblin" in tracker and MULE in tracker
    await do(gm, "combat end")
    await do(gm, "explore", action="show")
    assert "comes home with treasure worth" in (await press(gm, "Go home")).text
    assert "Mirror" in (await do(bob, "stash")).text.title()


@pytest.mark.parametrize("ruleset", ["classic", "glog"])
async def test_it_arrives_whole_on_another_server_and_play_goes_on(table, ruleset):
    await set_out(table, ruleset)
    gm, ann, bob = await another_server(table, table.ann, table.bob)
    sent = await export(table.gm)
    arrived = await import_(gm, sent)
    assert "2 clocks, 2 notes" in arrived.text and "Left behind" not in arrived.text
    before, after = (json.loads(each) for each in (sent, await export(gm)))
    assert {each["kind"] for each in before["things"]} >= KINDS
    assert any(
        e["body"]["sighting"]["loot_ticket"] for e in before["things"] if "sighting" in e["body"]
    )

    def counted_from_the_campaign(tree):
        first, channel = body_of(tree, "campaign")["id"], tree["channel_id"]

        def number(found):
            value = int(found[0])
            return f"#{value - first}" if first <= value <= tree["last_id"] else found[0]

        text = re.sub(r'"loot_ticket": \d+', "", json.dumps(tree["things"]))
        return re.sub(r"\d+", number, text.replace(str(channel), "here"))

    assert counted_from_the_campaign(after) == counted_from_the_campaign(before)
    assert not any(e.sighting.loot_ticket for e in await look_as(gm, lambda tx: tx.all(Encounter)))
    assert f"Torch ({HERO})" in (await do(gm, "explore", action="show")).text or ruleset == "glog"
    place = await look_as(gm, lambda tx: tx.get(RandomTable, delves.current(tx).table_id))
    assert place.name == "Crypt" and HIRELING in (await do(ann, "hireling list")).text
    menu = await gm.click(arrived, "Loot")
    [piles] = [e for e in controls_of(menu.message) if "earlier" in e.get("placeholder", "")]
    pile = await gm.select(menu, "earlier", piles["options"][0]["value"])
    assert HERO in pile.text and not (await bob.click(pile, "Stash")).refused
    await play_on(gm, bob)


async def test_an_amount_that_equals_an_id_is_not_renumbered(table):
    await set_out(table)
    number = (await table.character(HERO)).id

    def hoard(tx):
        hero = tx.get(Character, number)
        hired = employers.hireling_sheets(tx, number)[0].character.hireling
        hero.xp = hero.coins = hero.items[0].worth = hired.owed = hired.wage = number
        hero.conditions[0].ends_at = delves.current(tx).flame.ends_at = number
        hero.small_coins = {"sp": number}
        loot.piles(tx)[0].coins = stash.current(tx).coins = {"": number, "sp": number}
        game_time.stored(tx).minutes = number - 1

    def amounts(tx):
        hero = next(each for each in tx.all(Character) if each.name == HERO)
        hired = employers.hireling_sheets(tx, hero.id)[0].character.hireling
        return (
            (hero.xp, hero.coins, hero.small_coins, hero.items[0].worth, hired.owed, hired.wage),
            (hero.conditions[0].ends_at, delves.current(tx).flame.ends_at, game_time.now(tx)),
            (loot.piles(tx)[0].coins, stash.current(tx).coins),
        )

    await table.arrange(hoard)
    [gm] = await another_server(table)
    await import_(gm, await export(table.gm))
    assert await look_as(gm, amounts) == await table.look(amounts)


async def test_loot_from_other_channels_comes_here_and_what_stays_behind_is_counted(table):
    await table.choose("classic")
    cave, office = [table.gm.at(await new_channel(table, name)) for name in ("cave", "office")]
    for seat in (cave, table.gm):
        await do(seat, "explore")
    await do(table.gm, "loot", what="1 gp")
    for _ in range(MOST_PILES):
        await do(cave, "loot", what="2 gp")
    [gm] = await another_server(table)
    arrived = await import_(gm, await export(office))
    assert "Left behind in other channels: 1 exploration and 1 pile of loot." in arrived.text
    assert await look_as(gm, delves.current)
    assert len(await look_as(gm, loot.piles)) == MOST_PILES
    assert check(await export(gm)).holds[Loot.KIND] == MOST_PILES + 1


async def test_an_edited_file_is_refused_for_too_many_or_for_a_value_that_play_cannot_use(table):
    await set_out(table)
    saved = await export(table.gm)

    def find(tree, kind):
        if kind != "hireling":
            return next(each for each in tree["things"] if each["kind"] == kind)
        return next(each for each in tree["things"] if each["body"].get("hireling"))

    for kind, copies, said in (
        *(
            (each, 1, f"`{each}` too many for a campaign")
            for each in ("game_time", "haul", "stash")
        ),
        ("delve", 1, "`delve` too many for its user or its channel"),
        ("encounter", 10, "`encounter` too many"),
        ("loot", 24, "`loot` too many"),
        ("hireling", 40, "too many for its employer"),
        ("clock", 99, "limit is 100 clocks"),
        ("note", 399, "limit is 400 notes"),
    ):
        tree = json.loads(saved)
        tree["things"] += [find(tree, kind)] * copies
        with pytest.raises(Refusal, match=said):
            check(json.dumps(tree).encode())
    tree = json.loads(saved)
    hired = find(tree, "hireling")
    for employer_id in range(99):
        body = hired["body"] | {"hireling": {"employer_id": employer_id}}
        tree["things"].append(hired | {"body": body})
    with pytest.raises(Refusal, match="limit is 100 hirelings"):
        check(json.dumps(tree).encode())
    for kind, change, said in (
        ("clock", {"ticks": 5, "size": 4}, "should have no more"),
        ("game_time", {"minutes": -1}, "minutes"),
        ("delve", {"step": 1 << 62}, "step` should be from 0"),
        ("loot", {"coins": {"": 0}}, "coins"),
        ("haul", {"value": -5}, "value"),
        ("note", {"text": "x" * 4001}, "text"),
        ("hireling", {"hireling": {"employer_id": hired["body"]["id"]}}, "another character's"),
    ):
        tree = json.loads(saved)
        find(tree, kind)["body"].update(change)
        with pytest.raises(Refusal, match=said):
            check(json.dumps(tree).encode())


async def test_two_stacks_of_one_name_in_a_files_stash_can_both_be_taken(table):
    await set_out(table)
    tree = json.loads(await export(table.gm))
    body_of(tree, "stash")["items"] = [{"name": "Gong"}, {"name": "Gong"}]
    gm, ann = await another_server(table, table.ann)
    await import_(gm, json.dumps(tree).encode())
    for _ in range(2):
        shown = await do(ann, "stash")
        menu = controls_of(shown.message)[0]
        [gong] = menu["options"]
        await ann.select(shown, menu["custom_id"], gong["value"])
    assert "Gong ×2" in (await do(ann, "item list")).text


async def test_a_file_cannot_hide_a_foe_whose_name_is_too_long_to_reveal(table):
    await do(table.gm, "combat start", foes="goblin")
    tree = json.loads(await export(table.gm))
    body_of(tree, "fight")["combatants"][0]["reveal_as"] = "x" * 61
    with pytest.raises(Refusal, match="reveal_as` should have from 0 to 60"):
        check(json.dumps(tree).encode())


@pytest.mark.parametrize(("ruleset", "seed"), [("classic", 1), ("glog", 2)])
async def test_an_edited_expedition_is_refused_or_can_be_played(table, ruleset, seed):
    await set_out(table, ruleset)
    saved, chance, played = await export(table.gm), random.Random(seed), 0
    for _ in range(3):
        table.now += 3600
        seats = gm, ann, _bob = await another_server(table, table.ann, table.bob)
        answer = await import_(gm, edited(json.loads(saved), chance, 60))
        if answer.refused:
            assert "can't be played" in answer.text or "can't import" in answer.text
            continue
        played += 1
        # The table fails the test at any error that isn't a refusal.
        for name in ("sheet", "party", "hireling list", "note list", "recap", "stash"):
            await ann.slash(name)
        await gm.slash("clock", name=CLOCK)
        await gm.slash("rest", kind="sleep", party=True)
        await gm.slash("explore", action="show")
        await press_about(seats, 12, seed)
    assert played


async def test_it_survives_a_restart_and_its_buttons_still_work(table):
    await set_out(table)
    before = await table.look(everything)
    await table.restart()
    assert await table.look(everything) == before
    await press(table.gm, "As loot")
    await press(table.bob, "Split")
    await press(table.ann, "+1")
    await play_on(table.gm, table.bob)


async def test_erasing_counts_clocks_and_notes_and_takes_it_all(table):
    await set_out(table)
    traces = [HERO, HIRELING, MULE, NOTE, CLOCK, SPEECH, "floor is a lid", "goblins", "irror"]
    assert left_of(table, *traces) == traces
    asked = await table.gm.slash("campaign erase")
    assert "2 clocks, 2 notes" in asked.text
    await table.gm.click(asked, "Erase for good")
    assert left_of(table, *traces) == []
    assert await table.bot.services.database.rows("SELECT kind FROM things") == []


@pytest.mark.parametrize("ruleset", ["classic", "glog"])
async def test_forget_leaves_no_byte_of_a_player_and_the_rest_play_on(table, ruleset):
    await set_out(table, ruleset)
    await do(table.gm, "explore", scale="wilderness")
    for label in ("Walk", "Walk", "Sleep", "Sleep", "Sleep", "Sleep"):
        await press(table.gm, label)
    traces = [table.ann.id, HERO, HIRELING, NOTE, CLOCK, SPEECH, "inkwell", "**Ann**", '"Ann"']
    assert left_of(table, *traces) == traces
    await forget(table.ann)
    assert left_of(table, *traces) == []
    kept = await table.look(lambda tx: [*tx.titles(Clock).values(), *tx.titles(Note).values()])
    assert kept == ["Alarm", "Plans"]
    await play_on(table.gm, table.bob)
    while offered := [e for e in await table.look(undo.list_undoable) if not e.obstacle]:
        await table.arrange(partial(undo.undo, entry_id=offered[0].entry_id))
        if len(offered) == 1:
            break
    assert left_of(table, *traces) == []


async def test_forget_leaves_no_byte_of_the_gm_who_ran_it(table):
    await set_out(table)
    traces = [table.gm.id, "Gamemaster", "floor is a lid", "Alarm", "Onwards"]
    assert left_of(table, *traces) == traces
    await forget(table.gm)
    assert left_of(table, *traces) == []
    await play_on(table.gm, table.bob)


async def test_a_characters_export_says_what_it_leaves_out_of_hirelings(table):
    await set_out(table)
    exported = await table.ann.slash("character export")
    assert f"doesn't hold the sheets of **{HIRELING}**" in exported.text
    own = await table.ann.slash("character export", character=HIRELING)
    assert "but for the employer, job, wage and morale" in own.text
    [gm] = await another_server(table)
    await do(gm, "character import", file=("a.json", table.file(exported)))
    assert HIRELING in (await do(gm, "hireling list")).text


async def test_going_home_is_not_undone_once_the_party_has_set_out_again(table):
    await table.choose("classic")
    await do(table.gm, "explore")
    await press(table.gm, "Go home")
    [(home,)] = await table.bot.services.database.rows("SELECT max(id) FROM journal")
    await do(table.gm, "explore", action="light")
    with pytest.raises(Refusal, match="set out again"):
        await table.arrange(lambda tx: undo.undo(tx, home))
