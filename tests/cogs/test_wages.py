from bot.rules.sheets import coins
from tests.support.hirelings import everyone, hire_pim, kill, pass_days, set_gold
from tests.support.table import text_of
from tests.support.undoing import take_back


async def accounts(table):
    """Rogal's purse, and what Pim is owed in copper."""
    rogal, pim = await table.character("Rogal"), await table.character("Pim")
    return coins.purse_of(rogal), pim.hireling.owed


async def test_wages_come_from_the_purse_with_change_and_can_be_undone(table):
    await hire_pim(table, wage="3 sp")
    await table.ann.slash("hireling hire", name="Bess", job="mule")
    due = await pass_days(table, 2)
    assert (due.embed.description, due.rows) == ("💰 **Rogal** pays **6 sp** to **Pim**.", [])
    assert await accounts(table) == ({"": 9, "sp": 4}, 0)
    await take_back(table.gm)
    assert await accounts(table) == ({"": 10}, 0)


async def test_what_the_purse_lacks_is_owed_until_pay_is_pressed(table):
    hired = await hire_pim(table, gold=1, wage="3 gp")
    due = await pass_days(table)
    assert "owes **2 gp** to **Pim**" in due.embed.description
    [[button]] = due.rows
    assert button.label == "Pay" and await accounts(table) == ({}, 200)
    await table.restart()
    assert "has no coins" in (await table.ann.press_id(hired, button.id)).text
    assert "not yours" in (await table.bob.press_id(hired, button.id)).text
    await set_gold(table, 5)
    for _ in range(2):
        table.ann.press_now(hired, button.id)
    await table.env.settle()
    assert await accounts(table) == ({"": 3}, 0)
    assert "No wages are owed" in (await table.ann.press_id(hired, button.id)).text


async def test_the_list_pays_the_one_picked(table):
    await hire_pim(table, gold=0)
    await table.ann.slash("hireling hire", name="Wat", wage="2")
    await pass_days(table)
    await set_gold(table, 5)
    listed = await table.ann.slash("hireling list")
    await table.ann.select(listed, "Which hireling", "Wat")
    assert "pays **2 gp** to **Wat**" in (await table.ann.click(listed, "Pay")).text
    assert text_of(listed.message).count("owed") == 1
    assert await accounts(table) == ({"": 3}, 100)


async def test_the_long_unpaid_check_morale_and_quit_with_empty_hands(table):
    await hire_pim(table, gold=0)
    await table.ann.slash("item add", name="rope", character="Pim")
    assert "morale" not in (await pass_days(table, 3)).embed.description
    table.script(3, 4)
    assert "**holds**" in (await pass_days(table)).embed.description
    table.script(4, 4)
    due = await pass_days(table)
    assert "still owed 5 gp" in due.embed.description and due.rows == []
    assert await everyone(table) == ["Rogal"]
    assert [each.name.lower() for each in (await table.character("Rogal")).items] == ["rope"]


async def test_dismissal_settles_the_debt(table):
    await hire_pim(table, gold=0)
    await pass_days(table, 2)
    await set_gold(table, 5)
    assert "pays **2 gp**" in (await table.ann.slash("hireling dismiss", name="Pim")).text
    assert (await table.character("Rogal")).coins == 3


async def test_no_wages_for_the_dead_or_out_of_play_or_with_the_setting_off(table):
    await hire_pim(table)
    await table.choose("classic", hireling_sheets="off")
    await pass_days(table)
    await table.choose("classic", hireling_sheets="on")
    await table.ann.create("Understudy")
    await pass_days(table)
    await table.ann.slash("character use", character="Rogal")
    await kill(table, "Pim")
    await pass_days(table)
    assert await accounts(table) == ({"": 10}, 0)


async def test_a_ruleset_with_one_coin_pays_in_it(table):
    await hire_pim(table, "grim5e")
    assert "pays **1 gold**" in (await pass_days(table)).embed.description
    assert await accounts(table) == ({"": 9}, 0)
