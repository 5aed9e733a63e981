import pytest

from bot.play.adventuring import delves
from bot.play.history import undo
from bot.rules.adventuring.delve import Delve
from bot.rules.adventuring.encounter import MOST_KEPT, Encounter
from bot.rules.bestiary.stat_block import BestiaryEntry
from bot.rules.bestiary.stat_line import read_line
from bot.rules.chases.high.state import HighChase
from bot.rules.fights.fight import Fight
from bot.rules.tables.table import table_from_lines
from tests.support.checks import seat_with
from tests.support.table import id_of, text_of

WOLF = "wolf, 2 HD, bite 1d6, number appearing 2d4"


async def set_up(table, *entries, ruleset="classic", hidden=True):
    """A party of two, exploring a place with this table. Returns a message to press on."""
    await table.choose(ruleset)
    await seat_with(table.ann, "Rogal", ruleset, score=10)
    await seat_with(table.bob, "Mab", ruleset, score=15)

    def arrange(tx):
        tx.add(BestiaryEntry(block=read_line(WOLF).block))
        delve = tx.add(Delve(channel_id=table.channel.id))
        if entries:
            crypt = table_from_lines("Crypt", [*entries, *entries][: max(2, len(entries))])
            crypt.hidden = hidden
            delve.table_id = tx.add(crypt).id

    await table.arrange(arrange)
    table.anchor = await table.gm.slash("roll", dice="1")


async def roll(table, *faces):
    table.script(*faces)
    return await table.gm.press_id(table.anchor, "bx:encounter")


async def the_fight(table):
    [fight] = await table.look(lambda tx: tx.all(Fight))
    return fight


def names(fight, side):
    return [each.name for each in fight.side(side)]


async def undo_last(table):
    await table.arrange(lambda tx: undo.undo(tx, undo.list_undoable(tx)[0].entry_id))


def seen_by(table, seat):
    return "\n".join(map(text_of, table.channel.history(viewer=seat.member)))


async def test_the_count_is_rolled_once_and_a_players_press_leaves_the_fight_to_the_gm(table):
    await set_up(table, "Goblins (1d6) and their wolf")
    private = await roll(table, 1, 3)
    assert private.private
    assert "**goblin** ×3\n**wolf** ×1" in private.text
    assert "goblin" not in seen_by(table, table.ann).lower()
    await table.restart()
    shown = await table.gm.click(private, "Show")
    assert not shown.private
    assert "Goblins (**3** (1d6))" in shown.text
    assert shown.labels == ["Fight", "Flee", "Reaction", "Go on"]
    assert "already been shown" in (await table.gm.click(private, "Show")).text
    assert "somebody in the party" in (await table.eve.click(shown, "Fight")).text
    assert not (await table.ann.click(shown, "Fight")).private
    fight = await the_fight(table)
    assert names(fight, "foes") == ["goblin 1", "goblin 2", "goblin 3", "wolf"]
    assert (names(fight, "party"), fight.gm_id) == (["Rogal", "Mab"], table.gm.id)
    await table.gm.slash("combat end")
    for label in "Fight", "Flee", "Reaction":
        assert "already become a fight" in (await table.gm.click(shown, label)).text


async def test_undo_takes_a_fight_back_and_its_button_works_again(table):
    await set_up(table, "2 goblins")
    private = await roll(table)
    await table.gm.click(private, "Fight")
    await undo_last(table)
    assert await table.look(lambda tx: tx.all(Fight)) == []
    await table.gm.click(private, "Fight")
    assert names(await the_fight(table), "foes") == ["goblin 1", "goblin 2"]


async def test_asking_twice_gives_one_encounter_and_rolling_again_replaces_it(table):
    await set_up(table, "2 goblins", "a bear")
    private = await roll(table, 1)
    assert "goblin" in (await roll(table, 2)).text
    stale = id_of(private, "Fight")
    await table.gm.click(private, "Roll again")
    assert "**bear** ×1" in private.text
    assert "has been replaced" in (await table.gm.press_id(private, stale)).text

    def move_on(tx):
        delves.current(tx).step += 1

    for _ in range(MOST_KEPT + 1):
        await table.arrange(move_on)
        assert "goblin" in (await roll(table, 1)).text
    assert len(await table.look(lambda tx: tx.all(Encounter))) == MOST_KEPT


async def test_only_show_gives_players_the_entrys_words(table):
    await set_up(table, "2 goblins, hiding the silver key")
    private = await roll(table)
    assert "Only a GM" in (await table.ann.press_id(table.anchor, "bx:encounter")).text
    for label in "Show", "Roll again", "Monsters", "Fight", "Flee", "Reaction":
        answer = await table.ann.press_id(table.anchor, id_of(private, label))
        assert answer.refused
        assert "Only a GM" in answer.text
    await table.ann.slash("recap")
    assert "goblin" not in seen_by(table, table.ann)
    reaction = await table.gm.click(private, "Reaction")
    assert "**goblin** ×2" in reaction.text
    await table.ann.click(reaction, "Fight")
    await table.ann.slash("recap")
    assert "silver key" not in seen_by(table, table.ann)
    assert "Crypt" not in seen_by(table, table.ann)


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ((1, 1), "They attack"),
        ((1, 2), "They are unfriendly"),
        ((3, 4), "They are unfriendly"),
        ((4, 4), "They will talk"),
        ((5, 6), "They will talk"),
        ((6, 6), "They are friendly"),
    ],
)
async def test_a_players_reaction_follows_the_table_and_is_rolled_once(table, faces, verdict):
    await set_up(table, "2 goblins")
    shown = await table.gm.click(await roll(table), "Show")
    table.script(*faces)
    reaction = await table.ann.click(shown, "Reaction")
    assert "Reaction to Rogal\n" in reaction.text
    assert verdict in reaction.text
    assert reaction.labels == ["Fight", "Flee", "Go on"]
    assert "has been rolled" in (await table.bob.click(shown, "Reaction")).text


async def test_a_gm_with_no_character_rolls_for_the_best_cha(table):
    await set_up(table, "2 goblins")
    private = await roll(table)
    table.script(3, 3)
    reaction = await table.gm.click(private, "Reaction")
    assert "Reaction to Mab\n💬 They will talk\n2d6 (3, 3) +2 CHA = **8**" in reaction.text


async def test_glog_keeps_its_cha_check(table):
    await set_up(table, "2 goblins", ruleset="glog")
    reaction = await table.gm.click(await roll(table), "Reaction")
    assert "CHA check for a reaction" in reaction.text
    assert reaction.labels[-3:] == ["Fight", "Flee", "Go on"]


@pytest.mark.parametrize("outcome", ["The party lost", "The party won"])
async def test_fleeing_opens_a_chase_and_only_a_caught_party_can_still_fight(table, outcome):
    await set_up(table, "2 goblins")
    shown = await table.gm.click(await roll(table), "Show")
    board = await table.ann.click(shown, "Flee")
    [chase] = await table.look(lambda tx: tx.all(HighChase))
    assert [each.name for each in chase.runners] == ["Rogal", "Mab"]
    assert (len(chase.foe_ids), chase.gm_id) == (2, table.gm.id)
    assert "already fled" in (await table.bob.click(shown, "Flee")).text
    assert "is fleeing" in (await table.bob.click(shown, "Fight")).text
    await table.gm.click(board, "Begin")
    await table.gm.end_chase(outcome=outcome)
    answer = await table.gm.click(shown, "Fight")
    if outcome == "The party won":
        assert "got away" in answer.text
    else:
        assert len(names(await the_fight(table), "foes")) == 2


async def test_a_bare_plural_takes_the_number_appearing_and_says_so(table):
    await set_up(table, "Wolves and goblins")
    private = await roll(table, 1, 4, 3, 5)
    assert "**wolf** ×7\n**goblin** ×5" in private.text
    assert "**wolf**, so I rolled its number appearing" in private.text
    assert "**goblin**, so I rolled 1d6" in private.text


async def test_with_no_table_the_gm_picks_a_monster(table):
    await set_up(table)
    private = await roll(table)
    assert "This place has no table" in private.text
    table.script(1, 2)
    await table.gm.select(private, "Who is here?", "wolf")
    await table.gm.click(private, "Fight")
    assert names(await the_fight(table), "foes") == ["wolf 1", "wolf 2", "wolf 3"]


async def test_the_gm_corrects_the_monsters_in_a_form(table):
    await set_up(table, "3 hyenas")
    private = await roll(table)
    assert "None that the bestiary knows" in private.text
    assert "Fight" not in private.labels
    refused = await table.gm.submit(await table.gm.click(private, "Monsters"), monsters="3 hyenas")
    assert "no monster called" in refused.text
    assert refused.labels == ["Fix it"]
    form = await table.gm.click(private, "Monsters")
    table.script(1, 1)
    await table.gm.submit(
        form, monsters="Hyena x3, 2 HD, bite 1d8\nwolves", words="@everyone *run*"
    )
    assert "**Hyena** ×3\n**wolf** ×2" in private.text
    assert "@\u200beveryone \\*run\\*" in private.text
    await table.gm.submit(await table.gm.click(private, "Monsters"), monsters="2 Hyena")
    await table.gm.click(private, "Fight")
    assert names(await the_fight(table), "foes") == ["Hyena 1", "Hyena 2"]
    assert (await table.character("Hyena 1")).monster.hd == 2


async def test_too_many_monsters_are_refused_and_nothing_opens(table):
    await set_up(table, "300 goblins")
    private = await roll(table)
    assert "A fight holds 60" in private.text
    assert "the limit is 60" in (await table.gm.click(private, "Fight")).text
    assert await table.look(lambda tx: tx.all(Fight)) == []


async def test_any_tables_result_that_names_monsters_has_the_buttons(table):
    await set_up(table, "1d4 goblins", "a wolf", "Rain", hidden=False)
    table.script(3)
    assert "Fight" not in (await table.ann.slash("table roll", name="Crypt")).labels
    table.script(2)
    own = await table.ann.slash("table roll", name="Crypt")
    assert "campaign's own monsters" in (await table.ann.click(own, "Fight")).text
    table.script(1, 2)
    result = await table.gm.slash("table roll", name="Crypt")
    await table.restart()
    await table.ann.click(result, "Fight")
    fight = await the_fight(table)
    assert (names(fight, "foes"), fight.gm_id) == (["goblin 1", "goblin 2"], table.gm.id)
    assert "already become a fight" in (await table.bob.click(result, "Fight")).text


async def test_an_entrys_treasure_becomes_loot_without_its_monsters(table):
    await set_up(table, "3 goblins (carrying 2d6 gp)")
    shown = await table.gm.click(await roll(table, 1, 4, 5), "Show")
    table.script(1, 1)
    pile = await table.gm.click(shown, "As loot")
    assert "9 gp" in pile.text
    assert "goblin" not in pile.text


async def test_a_hidden_tables_result_can_be_shown_without_its_name(table):
    await set_up(table, "a bear")
    shown = await table.gm.click(await table.gm.slash("table roll", name="Crypt"), "Show")
    assert not shown.private
    assert "a bear" in shown.text
    assert "Crypt" not in shown.text


async def test_go_on_leads_from_the_private_roll_back_to_a_public_panel(table):
    await set_up(table, "a bear")
    panel = await table.gm.click(await roll(table), "Go on")
    assert not panel.private
    assert "Encounter" in panel.labels


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "Name the monsters"),
        ("0 goblin", "no **goblin** at all"),
        ("61 goblin", "monsters at a time"),
        ("bear\n" * 11, "kinds of monster"),
        ("4 HD", "name"),
    ],
)
async def test_a_form_that_cant_be_used_is_refused_and_changes_nothing(table, typed, reason):
    await set_up(table)
    form = await table.gm.click(await roll(table), "Monsters")
    before = await table.look(lambda tx: tx.all(Encounter))
    assert reason in (await table.gm.submit(form, monsters=typed)).text
    assert await table.look(lambda tx: tx.all(Encounter)) == before


async def test_correcting_a_public_result_retires_its_old_count(table):
    await set_up(table, "5 goblins", hidden=False)
    result = await table.ann.slash("table roll", name="Crypt")
    stale = id_of(result, "Fight")
    assert "Only a GM" in (await table.ann.click(result, "Monsters")).text
    await table.gm.submit(await table.gm.click(result, "Monsters"), monsters="a bear")
    assert "has been replaced" in (await table.ann.press_id(result, stale)).text
    await table.ann.click(result, "Fight")
    assert names(await the_fight(table), "foes") == ["bear"]


async def test_the_typed_reaction_follows_the_rulesets_table(table):
    await set_up(table)
    table.script(6, 6)
    rolled = await table.ann.slash("explore", action="reaction")
    assert "They are friendly" in rolled.text and not rolled.private
    table.script(1, 1)
    secret = await table.gm.slash("explore", action="reaction", secret=True, character="Rogal")
    assert "They attack" in secret.text and secret.private


async def test_loot_after_a_fight_offers_the_encounters_treasure_once(table):
    await set_up(table, "3 goblins (carrying 2d6 gp)")
    await table.gm.click(await roll(table, 1, 4, 5), "Fight")
    await table.gm.slash("combat end")
    menu = await table.gm.press_id(table.anchor, "bx:find_loot")
    assert menu.private and "**goblin** ×3 had: 9 gp" in menu.text
    assert menu.labels == ["As loot", "Type it in"]
    assert "9 gp" in (await table.gm.click(menu, "As loot")).text
    assert "As loot" not in (await table.gm.press_id(table.anchor, "bx:find_loot")).labels


@pytest.mark.parametrize("ruleset", ["glog", "variant", "guerilla"])
async def test_with_nothing_turned_on_a_table_roll_counts_no_monsters(table, ruleset):
    await table.choose(ruleset)
    await table.arrange(lambda tx: tx.add(table_from_lines("Road", ["Goblins", "Rain"])))
    table.script(1, 5)
    plain = await table.ann.slash("table roll", name="Road")
    assert plain.labels == ["Roll again"] and not plain.message.embeds[0].fields
    assert list(table.rng.script) == [5]
    await table.choose(ruleset, morale="on")
    table.script(1, 5)
    assert "**goblin** ×5" in (await table.ann.slash("table roll", name="Road")).text


async def test_exploring_with_a_table_is_enough_for_a_table_roll_to_count_monsters(table):
    await set_up(table, "2 goblins", ruleset="glog")
    assert "Fight" in (await table.gm.slash("table roll", name="Crypt")).labels


async def test_go_on_closes_an_encounter_that_the_presser_has_seen(table):
    await set_up(table, "a bear", "an ogre")
    await roll(table, 1)
    await table.ann.press_id(table.anchor, "bx:go_on")
    private = await roll(table, 2)
    assert "bear" in private.text
    reaction = await table.ann.click(await table.gm.click(private, "Show"), "Reaction")
    await table.ann.click(reaction, "Go on")
    private = await roll(table, 2)
    assert "ogre" in private.text and "Reaction" in private.labels
    await table.gm.click(private, "Go on")
    assert "bear" in (await roll(table, 1)).text
