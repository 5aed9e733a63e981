import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest

from bot.play import access
from bot.play.adventuring import hirelings, hiring
from bot.play.treasure import stash
from bot.rules.adventuring.procedure_state import MOST_HIRELINGS
from bot.rules.campaigns.campaign import Caller
from bot.rules.rulesets.catalogue import BUILT_IN
from bot.rules.sheets.character import MOST_ITEMS, Character
from bot.rules.sheets.items import Item
from bot.store.database import Database
from tests.support.campaigns import another_server, look_as
from tests.support.dice import Scripted
from tests.support.hirelings import everyone, hire_pim, kill, sheet_named
from tests.support.table import id_of, text_of
from tests.support.undoing import take_back

RELEASED = Path(__file__).parents[1] / "store" / "fixtures" / "version-1.db"


def carried(holder):
    return {each.name.lower(): each.count for each in holder.items}


@pytest.mark.parametrize("ruleset", BUILT_IN)
async def test_a_hireling_has_a_small_sheet_in_every_ruleset(table, ruleset):
    hired = await hire_pim(table, ruleset)
    assert "**Rogal** hires **Pim (torchbearer)** for 1 " in hired.text
    pim = await sheet_named(table, "Pim")
    has_scores = pim.rules.scores.kind != "modifiers"
    assert set(pim.character.abilities.values()) == {10 if has_scores else 0}
    assert (pim.character.hp, pim.character.max_hp, pim.character.hireling.morale) == (5, 5, 7)
    assert pim.slots == (3 if pim.rules.inventory.slots else None)
    shown = await table.ann.click(hired, "Sheet")
    assert shown.private and "Hireling (torchbearer)\nMorale **7** · 1 " in shown.text
    assert not (await table.ann.click(shown, "STR")).refused
    assert not (await table.ann.slash("hireling command")).refused


@pytest.mark.parametrize(
    ("options", "slots", "wage"),
    [
        ({"name": "Bess", "job": "Old Mule"}, 12, 0),
        ({"name": "Mule"}, 12, 0),
        ({"name": "Bess", "job": "mule driver"}, 3, 100),
        ({"name": "Bess", "job": "fox"}, 3, 100),
        ({"name": "Bess", "job": "yak", "slots": 20, "wage": "5 sp a day"}, 20, 50),
        ({"name": "Bess", "slots": 10, "wage": "2"}, 10, 200),
        ({"name": "Bess", "wage": "0"}, 3, 0),
    ],
)
async def test_a_pack_animal_has_more_slots_and_no_wage(table, options, slots, wage):
    await hire_pim(table)
    await table.ann.slash("hireling hire", **options)
    hired = await sheet_named(table, options["name"])
    assert (hired.slots, hired.character.hireling.wage) == (slots, wage)


async def test_bad_terms_hire_nobody(table):
    await hire_pim(table)
    for options, reason in [
        ({"wage": "lots"}, "is not a wage"),
        ({"wage": "-1"}, "is not a wage"),
        ({"wage": "1.5 gp"}, "is not a wage"),
        ({"wage": "7 gp a week"}, "is not a wage"),
        ({"wage": "1001"}, "limit is a wage of 1,000 gp"),
        ({"name": "PIM"}, "already a **PIM**"),
        ({"character": "Pim"}, "can't have hirelings"),
    ]:
        answer = await table.ann.slash("hireling hire", **{"name": "Bess"} | options)
        assert answer.refused and reason in answer.text
    assert await everyone(table) == ["Rogal", "Pim"]


async def test_the_limits_on_hirelings(table, monkeypatch):
    await hire_pim(table)

    def fill(tx):
        for number in range(1, MOST_HIRELINGS):
            hiring.hire(tx, "Rogal", f"{number} " + "*" * 57, "_" * 60, "999 gp 9 sp 9 cp")

    await table.arrange(fill)
    answer = await table.ann.slash("hireling hire", name="Bess")
    assert answer.refused and "20 hirelings for one character" in answer.text
    listed = await table.ann.slash("hireling list")
    last = (await table.look(lambda tx: tx.all(Character)))[-1]
    await table.ann.select(listed, "Which hireling", str(last.id))
    assert "▶️ **19 " in text_of(listed.message) and "Page 2 of 2" in text_of(listed.message)
    assert "more" in (await table.ann.slash("party")).text
    monkeypatch.setattr(hiring, "MOST_IN_CAMPAIGN", 20)
    await table.bob.create("Mira")
    answer = await table.bob.slash("hireling hire", name="Bess")
    assert answer.refused and "20 hirelings in a campaign" in answer.text


async def test_the_employers_player_uses_the_usual_commands_on_them(table):
    await hire_pim(table)
    await table.ann.slash("item add", name="sword")
    await table.ann.slash("item give", name="sword", to="Pim")
    await table.ann.slash("item equip", name="sword", character="Pim")
    assert (await table.character("Pim")).items[0].equipped
    await table.ann.slash("damage", amount="3", target="Pim")
    assert (await table.character("Pim")).hp == 2
    await table.gm.slash("heal", amount="1", target="Pim")
    assert (await table.character("Pim")).hp == 3
    await table.ann.slash("item add", name="ration", character="Pim")
    table.script(6)
    await table.ann.slash("rest", kind="lunch", character="Pim")
    assert (await table.character("Pim")).hp == 5


async def test_another_player_may_only_look(table):
    await hire_pim(table)
    await table.bob.create("Mira")
    listed = await table.bob.slash("hireling list", character="Rogal")
    assert "Pim" in (await table.bob.click(listed, "Sheet")).text
    for label in "Morale", "Terms", "Pay", "Dismiss":
        answer = await table.bob.click(listed, label)
        assert answer.refused and "not yours to change" in answer.text
    assert "not yours" in (await table.bob.slash("item add", name="rope", character="Pim")).text


async def test_a_hireling_is_nobodys_character(table):
    await hire_pim(table)
    for command, options in [
        ("character use", {"character": "Pim"}),
        ("character give", {"character": "Pim", "to": table.bob.member}),
        ("character lend", {"character": "Pim", "to": table.bob.member}),
        ("character delete", {"character": "Pim"}),
    ]:
        answer = await table.ann.slash(command, **options)
        assert answer.refused and "**Pim** is a hireling" in answer.text
    [field] = (await table.ann.slash("party")).message.embeds[0].fields
    assert "Rogal" in field.name and "↳ Pim · **5/5** HP · **0/3** slots" in field.value


@pytest.mark.parametrize(
    ("morale", "faces", "holds"),
    [(7, (3, 4), True), (7, (4, 4), False), (2, (1, 1), False), (12, (6, 6), True)],
)
async def test_a_morale_check(table, morale, faces, holds):
    listed = await hire_pim(table)
    form = await table.ann.click(listed, "Terms")
    await table.ann.submit(form, job="guard", wage="1 gp", morale=str(morale), slots="3")
    table.script(*faces)
    checked = await table.ann.click(listed, "Morale")
    assert f"= **{sum(faces)}**, and **{'holds' if holds else 'breaks'}**" in checked.text
    assert checked.labels == ([] if holds else ["They leave"])
    if not holds:
        await table.gm.click(checked, "They leave")
        assert await everyone(table) == ["Rogal"]


async def test_terms_are_changed_in_a_form(table):
    await hire_pim(table)
    listed = await table.ann.slash("hireling list")
    typed = {"job": "guard", "wage": "2 gp, 5 sp", "morale": "9", "slots": "6"}
    bad = await table.ann.submit(await table.ann.click(listed, "Terms"), **typed | {"morale": "13"})
    assert bad.refused and "from 2 to 12" in bad.text
    await table.ann.submit(await table.ann.click(listed, "Terms"), **typed)
    shown = "**Pim** · guard\n**5/5** HP · **0/6** slots\nMorale **9** · 2 gp, 5 sp a day"
    assert shown in text_of(listed.message)


async def load_pim(table):
    await hire_pim(table)
    await table.ann.slash("item add", name="rope", count=2, character="Pim")
    await table.ann.slash("item add", name="fatigue", character="Pim")
    await table.ann.slash("item add", name="4 gp", character="Pim")


async def test_dismissal_hands_back_what_they_carry_once_and_can_be_undone(table):
    await load_pim(table)
    before = await table.look(lambda tx: tx.all(Character))
    listed = await table.ann.slash("hireling list")
    button = id_of(listed, "Dismiss")
    await table.restart()
    left = await table.ann.click(listed, "Dismiss")
    assert "leaves **Rogal**'s service" in left.text and "has none" in text_of(listed.message)
    assert "has left" in (await table.ann.press_id(listed, button)).text
    rogal = await table.character("Rogal")
    assert (carried(rogal), rogal.coins) == ({"rope": 2}, 14)
    await take_back(table.ann)
    assert await table.look(lambda tx: tx.all(Character)) == before


async def test_a_dead_hirelings_things_wait_to_be_taken(table):
    await load_pim(table)
    await kill(table, "Pim")
    assert "Pim" not in (await table.ann.slash("party")).text
    assert "**Pim** is dead" in (await table.ann.slash("hireling command")).text
    await table.ann.click(await table.ann.slash("hireling list"), "Take their things")
    assert carried(await table.character("Rogal")) == {"rope": 2}
    assert await everyone(table) == ["Rogal"]


@pytest.mark.parametrize("employer", ["dead", "full"])
async def test_what_the_employer_cannot_take_goes_to_the_stash(table, employer):
    await load_pim(table)
    if employer == "dead":
        await kill(table, "Rogal")
    else:
        junk = [Item(name=f"junk {number}") for number in range(MOST_ITEMS)]
        await table.arrange(lambda tx: access.find_character(tx, "Rogal").items.extend(junk))
    assert "stash" in (await table.ann.slash("hireling dismiss", name="Pim")).text
    kept = await table.look(stash.current)
    assert (carried(kept), kept.coins) == ({"rope": 2}, {"": 4})


async def test_a_dead_employers_hireling_can_be_hired_again(table):
    await load_pim(table)
    await kill(table, "Rogal")
    await table.bob.create("Mira")
    assert "not yours" in (await table.bob.slash("hireling hire", name="Pim")).text
    await table.gm.slash("hireling hire", name="Pim", character="Mira")
    pim, mira = await table.character("Pim"), await table.character("Mira")
    assert (pim.hireling.employer_id, pim.owner_id) == (mira.id, table.bob.id)
    assert carried(pim)["rope"] == 2


async def test_forgetting_a_player_forgets_their_hirelings(table):
    await hire_pim(table)
    await table.ann.click(await table.ann.slash("forget"), "Delete my data")
    assert await everyone(table) == []


async def test_hirelings_keep_their_employer_in_an_imported_campaign(table):
    await hire_pim(table)
    saved = table.file(await table.gm.slash("campaign export"))
    gm, ann = await another_server(table, table.ann)
    await gm.slash("campaign import", file=("campaign.json", saved))
    rogal, pim = await look_as(gm, lambda tx: tx.all(Character))
    assert pim.hireling.employer_id == rogal.id != (await table.character("Rogal")).id
    assert "Morale **7** · 1 gp a day" in (await ann.slash("hireling list")).text


async def test_with_the_setting_off_they_are_names_and_then_get_sheets(table):
    await table.choose("glog")
    await table.ann.create("Rogal")
    await table.bob.create("Mira")
    for name, job in ("Mira", "cook"), ("Bess", "mule"):
        hired = await table.ann.slash("hireling hire", name=name, job=job)
        assert (hired.text, hired.labels) == (f"**Rogal** hires **{name} ({job})**.", [])
    answer = await table.ann.slash("hireling hire", name="Pim", wage="2")
    assert answer.refused and "Hirelings' sheets" in answer.text
    assert (await table.ann.slash("hireling list")).labels == []
    assert await everyone(table) == ["Rogal", "Mira"]
    await table.choose("glog", hireling_sheets="on")
    for _ in range(2):
        await table.ann.slash("hireling list")
        assert await everyone(table) == ["Rogal", "Mira", "Mira 2", "Bess"]
    assert (await sheet_named(table, "Bess")).slots == 12
    assert (await table.character("Rogal")).standing.hirelings == []
    await table.choose("glog", hireling_sheets="off")
    assert await table.ann.complete("hireling dismiss", "name") == ["Mira 2", "Bess"]


async def test_names_past_the_limit_stay_names(table, monkeypatch):
    await table.choose("glog")
    await table.ann.create("Rogal")
    for name in "Pim", "Bess":
        await table.ann.slash("hireling hire", name=name)
    monkeypatch.setattr(hiring, "MOST_IN_CAMPAIGN", 1)
    await table.choose("glog", hireling_sheets="on")
    assert "With no sheet\n- Bess" in (await table.ann.slash("hireling list")).text


async def test_a_ruleset_without_hirelings_names_the_setting(table):
    await table.ann.create("Rogal")
    answer = await table.ann.slash("hireling hire", name="Pim")
    assert answer.refused and "turn on **Hirelings' sheets**" in answer.text


async def test_a_released_databases_hireling_gets_a_sheet(tmp_path):
    path = Path(shutil.copy(RELEASED, tmp_path))
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            """UPDATE things SET body = json_set(body, '$.standing.hirelings', json(?))
               WHERE kind = 'character' AND title = 'Delver'""",
            ['[{"name": "Porter", "job": ""}]'],
        )
    database = Database(path, Scripted())
    await database.open()
    [(guild_id,)] = await database.rows("SELECT guild_id FROM campaigns")

    def turn_on(tx):
        [employer] = [each for each in tx.all(Character) if each.standing.hirelings]
        tx.campaign.ruleset, tx.campaign.revision = employer.ruleset, employer.revision
        tx.campaign.choose("hireling_sheets", "on")
        return hirelings.retinue(tx, employer.id)

    try:
        done = await database.write(Caller(1, "GM", guild_id, manages_server=True), turn_on)
    finally:
        await database.close()
    [porter] = done.result.hirelings
    assert (porter.name, porter.character.hp, porter.slots) == ("Porter", 5, 3)
    assert porter.character.owner_id == done.result.employer.character.owner_id


@pytest.mark.parametrize("ruleset", BUILT_IN)
async def test_a_hireling_attacks_and_outlasts_the_fight(table, ruleset):
    await hire_pim(table, ruleset)
    await table.ann.slash("item add", name="sword", character="Pim")
    await table.gm.slash("combat start", foes="goblin")
    await table.ann.click(table.board(), "Join")
    assert "Pim" in text_of(table.board())
    attacked = await table.ann.slash("attack", target="goblin", character="Pim")
    assert not attacked.refused and "Pim" in attacked.text and "sword" in attacked.text.lower()
    await table.gm.slash("combat end")
    assert await everyone(table) == ["Rogal", "Pim"]


async def test_a_hireling_just_has_its_slots_and_is_on_its_employers_sheet(table):
    await hire_pim(table)
    own = (await table.ann.slash("sheet", character="Pim")).text
    assert "0/3 slots" in own and "Effects" not in own
    assert "**Hirelings** Pim" in (await table.ann.slash("sheet")).text
    await kill(table, "Pim")
    assert "Pim" not in (await table.ann.slash("sheet")).text
