"""A character under the classic ruleset, and stats in house rules, at the table."""

from tests.support.campaigns import upload_rules


async def test_a_new_classic_character(table):
    await table.choose("classic")
    table.script(*[4] * 18)
    await table.ann.slash("character create", name="Rogal")
    rogal = await table.character("Rogal")
    carried = {item.name: item.count for item in rogal.items}
    assert (rogal.max_hp, carried["Blanket"], carried["Ration"]) == (8, 1, 3)
    assert 1 <= rogal.small_coins["cp"] <= 10


async def test_a_house_rule_with_no_effect_is_refused(table):
    text = 'extends = "glog"\n[armour]\nmode = "number"\n[combat]\nattack = "ac"'
    answer = await upload_rules(table.gm, text)
    assert answer.refused
    assert all(key in answer.text for key in ("armour.mode", "combat.attack", "check.direction"))


async def test_dice_and_macros_name_a_stat(table):
    await table.choose("classic")
    table.script(*[4] * 18)
    await table.ann.slash("character create", name="Rogal")
    await table.ann.slash("macro save", name="save", dice="1d20<=save")
    for typed in ("1d20<=save", "save"):
        for face, outcome in ((7, "success"), (8, "fail")):
            table.script(face)
            assert outcome in (await table.ann.slash("roll", dice=typed)).text.lower()
    assert "35.0%" in (await table.ann.slash("odds roll", dice="1d20<=save")).text
