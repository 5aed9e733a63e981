import json

import pytest

from bot.play.treasure import stash
from tests.support.campaigns import pick_setting
from tests.support.hirelings import everyone, hire_pim, set_gold
from tests.support.undoing import take_back


async def may_arm(seat):
    return not (await seat.slash("item add", name="rope", character="Pim")).refused


async def test_hirelings_are_lent_and_given_with_their_employer(table):
    await hire_pim(table)
    await table.ann.slash("character lend", to=table.bob.member)
    assert await may_arm(table.bob) and await may_arm(table.ann)
    assert "is a hireling" in (await table.ann.slash("character lend", character="Pim")).text
    await table.bob.slash("character lend")
    assert not await may_arm(table.bob)
    given = await table.ann.slash("character give", to=table.cat.member)
    assert "now plays" not in given.text
    assert await may_arm(table.cat) and not await may_arm(table.ann)
    assert "Pim" not in (await table.cat.slash("character list")).text


async def test_a_borrower_who_is_forgotten_leaves_the_hireling(table):
    await hire_pim(table)
    await table.ann.slash("character lend", to=table.bob.member)
    await table.bob.click(await table.bob.slash("forget"), "Delete my data")
    assert (await table.character("Pim")).users() == {table.ann.id}


async def test_a_deleted_employers_hirelings_leave_their_load_in_the_stash(table):
    await hire_pim(table)
    await may_arm(table.ann)
    deleted = await table.ann.click(await table.ann.slash("character delete"), "Delete")
    assert "**Pim** leaves" in deleted.text and await everyone(table) == []
    assert [each.name.lower() for each in (await table.look(stash.current)).items] == ["rope"]
    await take_back(table.gm)
    assert await everyone(table) == ["Rogal", "Pim"]
    assert (await table.look(stash.current)).items == []


@pytest.mark.parametrize(
    ("choice", "names"), [(0, ["Rogal", "Pim"]), (1, ["Rogal", "Pim", "Rogal 2", "Pim 2"])]
)
async def test_a_characters_file_holds_its_hirelings_names(table, choice, names):
    await hire_pim(table)
    saved = table.file(await table.ann.slash("character export"))
    assert json.loads(saved)["standing"]["hirelings"] == [{"name": "Pim", "job": "torchbearer"}]
    asked = await table.ann.slash("character import", file=("rogal.json", saved))
    await table.ann.click(asked, asked.labels[choice])
    assert await everyone(table) == names
    assert (await table.character("Rogal")).standing.hirelings == []


async def test_turning_the_setting_on_gives_names_their_sheets(table):
    await table.choose("glog")
    await table.ann.create("Rogal")
    await table.ann.slash("hireling hire", name="Pim")
    await pick_setting(table.gm, await table.gm.slash("campaign settings"), "hireling_sheets:on")
    await table.ann.slash("damage", amount="2", target="Pim")
    assert (await table.character("Pim")).hp == 3


async def test_a_nights_rest_offers_to_pay_what_is_owed(table):
    await hire_pim(table, gold=0)
    rested = await table.ann.slash("rest", kind="sleep")
    assert "owes **1 gp** to **Pim**" in rested.text
    await set_gold(table, 1)
    assert "pays **1 gp**" in (await table.ann.click(rested, "Pay")).text


async def test_a_march_past_midnight_offers_to_pay_what_is_owed(table):
    await hire_pim(table, gold=0)
    panel = await table.gm.slash("explore", scale="wilderness")
    for _ in range(3):
        assert "Pay" not in panel.labels
        table.script(6)
        await table.gm.click(panel, "Ride")
    assert "owes **1 gp** to **Pim**" in panel.text and "Pay" in panel.labels
