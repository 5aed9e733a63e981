from tests.support.magic import caster


async def effects(table):
    return [item.effect for item in (await table.character("Vex")).items if item.effect]


async def test_something_equipped_with_no_numbers_is_offered_some(table):
    await caster(table)
    await table.ann.slash("item add", name="Zapper")
    offer = await table.ann.slash("item equip", name="Zapper")
    assert "no damage, armour or effect" in offer.text
    not_his = await table.bob.click(offer, "Give it numbers")
    assert not_his.refused and "not yours" in not_his.text
    form = await table.ann.click(offer, "Give it numbers")
    given = await table.ann.submit(form, damage="2d4", armour="", effect="attack +1")
    assert "2d4" in given.text
    assert await effects(table) == ["+1 attack"]
    assert "no damage" not in (await table.ann.slash("item equip", name="Zapper")).text


async def test_an_items_effect_follows_it(table):
    await caster(table)
    assert "not an effect" in (await table.ann.slash("item add", name="Idol", effect="luck")).text
    await table.ann.slash("item add", name="Idol", effect="+1 checks")
    assert await effects(table) == ["+1 checks"]
    await table.ann.slash("item edit", name="Idol", effect="none")
    assert await effects(table) == []
