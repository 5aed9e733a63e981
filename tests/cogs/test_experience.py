import pytest

from bot.play import access
from bot.rules.rulesets.catalogue import resolve
from bot.rules.sheets.experience import xp_for_level
from tests.support.table import Answer, id_of
from tests.support.undoing import take_back


@pytest.fixture
async def party(table):
    await table.choose("classic")
    await table.ann.create("Ada", class_="Fighter")
    await table.bob.create("Bo")
    return table


async def xp(table):
    return [(await table.character(name)).xp for name in ("Ada", "Bo")]


@pytest.mark.parametrize("key", ["classic", "glog"])
def test_what_each_level_needs(key):
    needed = [xp_for_level(resolve(key), level) for level in (1, 2, 4, 10, 12, 21)]
    assert needed == [1, 200, 700, 3000, 4000, None]


async def test_xp_goes_to_all_or_one_and_can_be_corrected(party):
    given = await party.gm.slash("xp", amount=150)
    assert "XP **150** of 200 for level 2" in given.text and not given.labels
    assert (await party.gm.slash("xp", amount=50, target="Bo")).labels == ["Level up"]
    await party.gm.slash("xp", amount=-170)
    assert await xp(party) == [0, 30]
    await take_back(party.gm)
    assert await xp(party) == [150, 200]


async def test_refusals(party):
    assert "Only a GM" in (await party.ann.slash("xp", amount=5)).text
    assert "Give an amount" in (await party.gm.slash("xp", amount=0)).text
    await party.gm.slash("combat start", foes="Ogre 4 HD")
    assert "earns no XP" in (await party.gm.slash("xp", amount=5, target="Ogre")).text
    assert await xp(party) == [0, 0]


async def test_another_ruleset_needs_the_setting(table):
    await table.ann.create("Ada")
    refused = await table.gm.slash("xp", amount=200)
    assert refused.refused and "**Experience**" in refused.text
    await table.choose("variant", xp="on")
    await table.ann.click(await table.gm.slash("xp", amount=200), "Level up")
    assert (await table.character("Ada")).level == 2


async def test_a_double_press_gains_one_level_and_offers_the_next(party):
    given = await party.gm.slash("xp", amount=400, target="Ada")
    assert "not yours" in (await party.bob.click(given, "Level up")).text
    await party.restart()
    pressed = [party.ann.press_now(given, id_of(given, "Level up")) for _ in range(2)]
    await party.env.settle()
    gained, refused = sorted(map(Answer, pressed), key=lambda each: each.refused)
    assert "is level 2 now" in refused.text and (await party.character("Ada")).level == 2
    await party.ann.select(gained, "class_template", "Fighter B")
    assert (await party.character("Ada")).classes[0].templates == 2
    assert "Level up" not in (await party.ann.click(gained, "Level up")).labels
    assert (await party.character("Ada")).level == 3


async def test_the_sheet_offers_the_level_once_it_is_reached(party):
    assert "Level up" not in (await party.bob.slash("sheet")).labels
    await party.gm.slash("xp", amount=200, target="Bo")
    await party.bob.click(await party.bob.slash("sheet"), "Level up")
    assert "**200** of 400 for level 3" in (await party.bob.slash("sheet")).text


async def test_xp_that_was_taken_back_earns_no_level(party):
    given = await party.gm.slash("xp", amount=200, target="Ada")
    await take_back(party.gm)
    assert "hasn't the XP" in (await party.ann.click(given, "Level up")).text


async def test_the_reply_says_what_each_really_lost(party):
    await party.gm.slash("xp", amount=10, target="Ada")
    taken = await party.gm.slash("xp", amount=-100)
    assert "**Ada** loses **10 XP**. **Bo** loses **0 XP**." in taken.text


@pytest.mark.parametrize("target", ["all", "Party"])
async def test_all_is_the_party_unless_it_is_a_whole_name(party, target):
    await party.cat.create("Wallace")
    await party.gm.slash("xp", amount=5, target=target)
    await party.cat.create(target)
    await party.gm.slash("xp", amount=1, target=target)
    assert await xp(party) == [5, 5] and (await party.character(target)).xp == 1


async def test_the_dead_gain_no_xp_but_can_be_corrected(party):
    await party.gm.slash("xp", amount=10)
    await party.arrange(lambda tx: setattr(access.find_character(tx, "Bo").body, "dead", True))
    assert "is dead, and gains no XP" in (await party.gm.slash("xp", amount=5, target="Bo")).text
    await party.gm.slash("xp", amount=5)
    await party.gm.slash("xp", amount=-1, target="Bo")
    assert await xp(party) == [15, 9]
