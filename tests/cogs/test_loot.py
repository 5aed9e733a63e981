from functools import partial

import pytest

from bot.play.treasure import haul, loot, loot_sharing, stash
from bot.rules.adventuring.delve import Delve
from bot.rules.magic.spellbook import name_checksum
from bot.rules.sheets import coins
from bot.rules.sheets.character import Character
from bot.rules.treasure.loot import MOST_PILES, Loot
from bot.views.adventuring.buttons import ENCOUNTER, FIND_LOOT, GO_HOME
from tests.support.table import Answer, controls_of, id_of, labels_of, text_of
from tests.support.undoing import everything, take_back

HOARD = "121 gp, 35 sp, 2d6 arrows, silver mirror worth 50 gp"


@pytest.fixture
async def party(table):
    await table.choose("classic", coins="denominations")
    await table.ann.create("Ada", scores="14 10 10 10 10 10")
    await table.bob.create("Bo", scores="14 10 10 10 10 10")

    def empty_purses(tx):
        for each in tx.all(Character):
            coins.set_purse(each, {})

    await table.arrange(empty_purses)
    return table


async def lay(table, what=HOARD):
    table.script(3, 4)
    return await table.gm.slash("loot", what=what)


async def purse(table, name):
    return coins.purse_of(await table.character(name))


async def held(table, name, item):
    return [each for each in (await table.character(name)).items if each.name == item]


async def set_out(table):
    await table.arrange(lambda tx: tx.add(Delve(channel_id=table.channel.id)))


async def add_table(table, entry, **options):
    form = await table.gm.slash("table add", **options)
    await table.gm.submit(form, name="Treasure", entries=f"1 {entry}\n2 {entry}")


def boxes_of(answer):
    rows = answer.result.modal["components"]
    return [row.get("component") or row["components"][0] for row in rows]


async def press_loot(seat):
    return await seat.press_id(await seat.slash("roll", dice="1d6"), FIND_LOOT.id)


async def test_loot_is_laid_out_with_its_dice_rolled(party):
    pile = await lay(party)
    assert not pile.private and pile.labels == ["Split", "Stash", "Take"]
    for shown in "**121 gp, 35 sp**", "**Arrow** ×7", "mirror**, worth 50 gp", "2d6 (3, 4)":
        assert shown in pile.text


async def test_only_a_gm_lays_loot_and_only_the_party_picks_it_up(party):
    assert "Only a GM" in (await party.ann.slash("loot", what="5 gp")).text
    assert "Only a GM" in (await press_loot(party.ann)).text
    pile = await lay(party)
    for label in "Split", "Stash":
        assert "Only the party" in (await party.cat.click(pile, label)).text
    assert "no active character" in (await party.cat.select(pile, "Take", "silver mirror")).text


async def test_it_needs_no_setting(table):
    await table.ann.create("Ada")
    before = (await table.character("Ada")).coins
    await table.ann.click(pile := await lay(table), "Split")
    assert await purse(table, "Ada") == {"": before + 121, "sp": 35}
    assert pile.labels == ["Stash", "Take"]


async def test_split_take_and_stash_across_a_restart(party):
    pile = await lay(party)
    await party.ann.click(pile, "Split")
    assert await purse(party, "Ada") == await purse(party, "Bo") == {"": 60, "sp": 17}
    await party.restart()
    await party.bob.select(pile, "Take", "silver mirror")
    await party.ann.select(pile, "Take", "Arrow ×1")
    assert [each.worth for each in await held(party, "Bo", "silver mirror")] == [5000]
    assert [each.count for each in await held(party, "Ada", "Arrow")] == [1]
    assert "**Arrow** ×6" in pile.text and "**Bo**: silver mirror" in pile.text
    await party.bob.click(pile, "Stash")
    kept = await party.look(stash.current)
    assert (kept.coins, [each.count for each in kept.items]) == ({"": 1, "sp": 1}, [6])
    assert "all been picked up" in pile.text and pile.labels == ["Go home"]


async def test_presses_at_once_count_once_and_leave_a_true_message(party):
    pile = await lay(party)
    ids = [id_of(pile, label) for label in ("Split", "Split", "Stash", "Stash")]
    seats = [party.ann, party.bob] * 2
    pressed = [seat.press_now(pile, each) for seat, each in zip(seats, ids, strict=True)]
    await party.env.settle()
    refusals = [each.text for each in map(Answer, pressed) if each.refused]
    assert len(refusals) == 2 and all("picked up already" in each for each in refusals)
    assert await purse(party, "Ada") == {"": 60, "sp": 17}
    assert await party.look(haul.value) == 12100 + 350 + 5000
    assert "all been picked up" in pile.text


async def test_a_gm_with_no_character_says_who_takes_it(party):
    pile = await lay(party)
    question = await party.gm.select(pile, "Take", "Arrow ×7")
    assert question.private
    await party.gm.select(question, "Who", "Bo")
    assert [each.count for each in await held(party, "Bo", "Arrow")] == [7]
    assert "**Bo**: Arrow ×7" in text_of(pile.message)


async def test_taking_too_much_warns_in_private(party):
    taken = await party.ann.select(await lay(party, "20 idols worth 1 gp"), "Take", "idols ×20")
    assert taken.private and "Encumbered" in taken.text


async def test_unreadable_loot_is_kept_to_fix(party):
    refused = await lay(party, "5 gp, a pouch with 30 gp")
    assert refused.refused and "`a pouch with 30 gp`" in refused.text
    assert not await party.look(loot.piles)
    form = await party.gm.click(refused, "Fix it")
    assert boxes_of(form)[0]["value"] == "5 gp, a pouch with 30 gp"
    again = await party.gm.submit(form, what="5 gp, 30 gp in a pouch")
    assert again.refused and "coins or a worth" in again.text and again.labels == ["Fix it"]
    fixed = await party.gm.submit(await party.gm.click(again, "Fix it"), what="35 gp\na pouch")
    assert "**35 gp**" in fixed.text and not fixed.private
    assert "has been used" in (await party.gm.click(refused, "Fix it")).text


async def test_with_no_tables_the_loot_button_opens_the_form(party):
    assert "**9 gp**" in (await party.gm.submit(await press_loot(party.gm), what="9 gp")).text


async def test_the_loot_button_rolls_a_table(party):
    await add_table(party, "2d6x10 gp and a gem (50gp)")
    menu = await press_loot(party.gm)
    assert menu.private and menu.labels == ["Roll a table", "Type it in"]
    party.script(1, 3, 4)
    pile = await party.gm.select(menu, "Roll a table", "Treasure")
    assert not pile.private and "**70 gp**" in pile.text and "**Gem**, worth 50 gp" in pile.text


async def test_a_hidden_tables_result_waits_for_the_gm_and_is_laid_once(party):
    await add_table(party, "40 gp", hidden=True)
    menu = await press_loot(party.gm)
    await party.gm.select(menu, "Roll a table", "Treasure")
    assert menu.labels == ["As loot", "Edit"] and not await party.look(loot.piles)
    assert "**40 gp**" in (await party.gm.click(menu, "As loot")).text
    assert "has been used" in (await party.gm.click(menu, "As loot")).text
    recap = await party.ann.slash("recap")
    log = party.file(recap).decode()
    assert "40 gp" in log and "Treasure" not in log + recap.text


async def test_a_result_that_cant_be_read_is_offered_to_fix(party):
    await add_table(party, "A sack with 30 gp")
    menu = await press_loot(party.gm)
    await party.gm.select(menu, "Roll a table", "Treasure")
    assert "coins or a worth" in menu.text and not await party.look(loot.piles)
    assert boxes_of(await party.gm.click(menu, "Fix it"))[0]["value"] == "A sack with 30 gp"


@pytest.mark.parametrize(("ruleset", "wanted"), [("glog", [1, 0, 0]), ("classic", [1, 1, 0])])
async def test_which_results_are_offered_as_loot(table, ruleset, wanted):
    await table.choose(ruleset)
    results = ["An idol (50gp)", "An idol", "Nothing"]
    tickets = await table.arrange(lambda tx: [loot.offer(tx, each) for each in results])
    assert list(map(bool, tickets)) == wanted


async def test_a_rolled_result_becomes_the_loot_that_it_shows_once(party):
    await add_table(party, "2d6 gp and a gem (1d6x10 gp)")
    party.script(1, 3, 4, 5)
    rolled = await party.ann.slash("table roll", name="Treasure")
    assert "Only a GM" in (await party.ann.click(rolled, "As loot")).text
    pile = await party.gm.click(rolled, "As loot")
    assert "**7 gp**" in pile.text and "**Gem**, worth 50 gp" in pile.text
    assert "has been used" in (await party.gm.click(rolled, "As loot")).text


async def test_the_next_exploration_rolls_its_own_encounters(party):
    await add_table(party, "2d6 goblins")
    for faces, count in ((1, 1, 1), 2), ((1, 6, 6), 12):
        await party.gm.slash("explore", table="Treasure")
        party.script(*faces)
        met = await party.gm.press_id(
            pile := await party.gm.slash("loot", what="1 gp"), ENCOUNTER.id
        )
        assert f"**{count}**" in met.text
        await party.gm.click(pile, "Go home")


async def test_loot_left_earlier_can_be_shown_again(party):
    await lay(party, "a rope")
    again = await party.gm.select(await press_loot(party.gm), "Show loot", "Rope")
    showing = [each for each in party.channel.history() if "Stash" in labels_of(each)]
    assert [each.id for each in showing] == [again.message.id]


async def test_a_full_pile_of_long_names_fits_its_message(party):
    names = (f"2 {'*_' * 22} idol{letter}s worth 9 gp" for letter in "abcdefghijklmnopqrstuvwxy")
    pile = await lay(party, ", ".join(names))
    assert len(controls_of(pile.message)[1]["options"]) == 25


async def test_a_channel_drops_empty_piles_before_others(party):
    ids = [await party.arrange(lambda tx: loot.lay(tx, "1 gp")) for _ in range(MOST_PILES)]
    await party.arrange(lambda tx: tx.get(Loot, ids[5]).coins.clear())
    for gone in ids[5], ids[0]:
        await lay(party)
        kept = [each.id for each in await party.look(loot.piles)]
        assert len(kept) == MOST_PILES and gone not in kept


async def test_undo_puts_everything_back(party):
    before = await party.look(everything)
    pile = await lay(party)
    split = id_of(pile, "Split")
    await party.ann.click(pile, "Split")
    await party.ann.select(pile, "Take", "silver mirror")
    await party.gm.click(pile, "Go home")
    for _ in range(4):
        await take_back(party.gm)
    assert await party.look(everything) == before
    assert "That loot is gone" in (await party.ann.press_id(pile, split)).text


async def test_the_message_follows_an_undo(party):
    pile = await lay(party)
    await party.ann.click(pile, "Stash")
    await take_back(party.ann)
    assert pile.labels == ["Split", "Stash", "Take"]
    await take_back(party.gm)
    assert "taken back" in pile.text and not pile.labels


async def test_going_home_gives_xp_for_what_was_picked_up_once(party):
    await set_out(party)
    pile = await lay(party, "401 gp, 15 sp, 2 gems worth 50 gp each, an idol worth 900 gp")
    assert pile.labels[-2:] == ["Go on", "Go home"]
    await party.ann.click(pile, "Split")
    await party.ann.select(pile, "Take", "Gem ×1")
    assert "Only a GM" in (await party.ann.click(pile, "Go home")).text
    await party.restart()
    home = await party.gm.click(pile, "Go home")
    assert "worth **452 gp, 5 sp**" in home.text and "each gain **226 XP**" in home.text
    assert "uncounted: **950 gp**" in home.text
    assert home.labels == ["Level up Ada", "Level up Bo"]
    assert not await party.look(lambda tx: tx.all(Delve))
    assert pile.labels == ["Stash", "Take"]
    assert "home already" in (await party.gm.press_id(pile, GO_HOME.id)).text
    await party.ann.click(pile, "Stash")
    await party.gm.click(pile, "Go home")
    assert (await party.character("Bo")).xp == 226 + 475


async def test_going_home_without_xp_only_ends_the_exploration(table):
    await table.ann.create("Ada")
    await set_out(table)
    await table.ann.click(pile := await lay(table), "Stash")
    assert "**Experience**" in (await table.gm.click(pile, "Go home")).text
    assert (await table.character("Ada")).xp == await table.look(haul.value) == 0


async def test_a_forgotten_taker_is_not_named(party):
    await party.ann.select(pile := await lay(party), "Take", "silver mirror")
    question = await party.ann.slash("forget")
    await party.ann.click(question, question.labels[0])
    await party.bob.click(pile, "Split")
    assert "Someone: silver mirror" in pile.text and "Ada" not in pile.text


async def test_the_posted_stash_shows_loot_that_is_put_in_it(party):
    card = await party.ann.slash("stash")
    pile = await lay(party)
    await party.ann.click(pile, "Split")
    assert "1 gp" in card.text and "Empty" not in card.text
    await party.restart()
    await party.bob.click(pile, "Stash")
    assert "silver mirror" in card.text.lower()


@pytest.mark.parametrize(
    "what", ["1d4-2 gems", "idol x1d4-2", "1d4-2 gp", "1d4-2 gems worth 5 gp", "torches (1d4-2)"]
)
async def test_dice_that_come_to_less_than_one_lay_none(party, what):
    party.script(1)
    laid = await party.gm.slash("loot", what=what)
    assert "− 2 = −1, so **none**" in laid.text and "There is nothing here" in laid.text
    [pile] = await party.look(loot.piles)
    assert pile.is_empty


@pytest.mark.parametrize("step", [1, -1])
async def test_a_plural_and_its_singular_are_taken_into_one_stack(party, step):
    for what in ["2 potions of healing", "potion of healing"][::step]:
        await party.gm.slash("loot", what=what)
        pile = (await party.look(loot.piles))[-1]
        key = name_checksum(pile.items[0].name)
        await party.arrange(
            partial(loot_sharing.take, loot_id=pile.id, key=key, only_one=True, who="Ada")
        )
    items = (await party.character("Ada")).items
    [stack] = [each for each in items if "healing" in each.name]
    assert stack.count == 2


async def test_undoing_as_loot_brings_its_button_back(party):
    await add_table(party, "40 gp")
    rolled = await party.ann.slash("table roll", name="Treasure")
    for _ in range(2):
        assert "**40 gp**" in (await party.gm.click(rolled, "As loot")).text
        assert "has been used" in (await party.gm.click(rolled, "As loot")).text
        await take_back(party.gm)
        assert not await party.look(loot.piles)
