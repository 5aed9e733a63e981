"""House rules that change an expedition's numbers: checked, handed back, and followed in play."""

import re

import pytest

from bot.rules.errors import Refusal
from bot.rules.rulesets import catalogue, house_rules_file
from tests.support.campaigns import MANUAL, upload_rules

EVERY_NUMBER = """
extends = "classic"
procedures = { careful_rooms = 2, encounter_die = ["nothing", "nothing", "nothing", "encounter"] }
levels = { xp = [0, 90], xp_each_more = 70 }
treasure.xp_a_coin = 3
inventory.coins_a_slot = 50
inventory.coins = [
    { short = "cr", name = "crown", value = 12 }, { short = "d", name = "penny", value = 1 },
]

[time]
turn_minutes = 15
lunch_minutes = 20
morning_hour = 8
daylight_hours = 3
watch_hours = 4
watch_fatigue = 2
safe_watches = 1
torch_minutes = 45
lantern_minutes = 300

[encounters]
unfriendly_from = 5
talks_from = 6
friendly_from = 7
usual_number = "4"
usual_morale = 9

[hirelings]
hp = 8
slots = 4
morale = 11
wage = 2
patience_days = 0
pack_animals = ["llama"]
pack_slots = 20
"""


def read(text):
    return house_rules_file.read(text.encode(), catalogue.resolve)[0]


@pytest.fixture
async def house(table):
    taken = await upload_rules(table.gm, EVERY_NUMBER)
    assert not taken.refused and "no effect" not in taken.text
    await table.ann.create("Rogal")
    return table


def test_every_number_is_handed_back_under_a_comment():
    rules = read(EVERY_NUMBER)
    written = house_rules_file.write(rules)
    assert read(written) == rules and "unused = []" in written
    for line in re.findall(r"(?m)^\w+ = \d+$", EVERY_NUMBER):
        assert re.search(rf"(?m)^# .*\n{line}$", written), line


def test_the_manuals_expedition_is_accepted():
    examples = re.findall(r"(?s)```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"))
    [example] = [each for each in examples if "[time]" in each]
    assert read(example).time.torch_minutes == 30


@pytest.mark.parametrize(
    ("base", "line", "needed"),
    [
        ("variant", "time.turn_minutes = 5", "time.enabled"),
        ("variant", "procedures.careful_rooms = 2", "time.enabled"),
        ("variant", "encounters.talks_from = 9", "encounters.reaction"),
        ("variant", "encounters.usual_morale = 9", "encounters.morale"),
        ("variant", "treasure.xp_a_coin = 2", "treasure.xp"),
        ("variant", "hirelings.hp = 3", "hirelings.sheets"),
        ("variant", "hirelings = { sheets = true, patience_days = 9 }", "time.enabled"),
        ("variant", 'creation.coins_are = "smallest"', "creation.coins"),
        ("classic", 'inventory.slots = ""\nhirelings.pack_slots = 9', "inventory.slots"),
        ("classic", 'procedures.light = "dramatic"', "a `light` face"),
        ("glog", "time = { enabled = true, torch_minutes = 30 }", "no `light` face"),
    ],
)
def test_a_key_with_no_effect_is_refused(base, line, needed):
    with pytest.raises(Refusal, match=f"no effect without .*{needed}"):
        read(f'extends = "{base}"\n{line}')


def test_game_time_alone_gives_careful_rooms_an_effect():
    rules = read('extends = "variant"\ntime.enabled = true\nprocedures.careful_rooms = 2')
    assert rules.procedures.careful_rooms == 2


async def press(table, label):
    """A button of the exploring panel, and all that then shows."""
    panel = await table.gm.slash("explore", action="show")
    return (await table.gm.click(panel, label)).text + panel.text


async def test_the_dungeon_follows_them(house):
    for name in ("Torch", "Lantern", "Flask of oil"):
        await house.ann.slash("item add", name=name)
    assert "45 min of light" in await press(house, "Light a torch")
    assert "08:15" in await press(house, "Next room")
    house.script(4)
    assert "1d4 (4): 👁️" in await press(house, "Next room")
    assert "5 h of light" in await press(house, "Light a lantern")
    assert "08:50" in await press(house, "Lunch")
    assert "Day 2, 08:00" in await press(house, "Sleep")


async def test_the_wilderness_follows_them(house):
    await press(house, "Sleep")
    assert "Daylight" in (await house.gm.slash("explore", scale="wilderness")).text
    first = await press(house, "Walk")
    assert "12:00" in first and "2 slots of fatigue" in first and "Daylight" not in first
    assert "costs the night's rest" in await press(house, "Walk")


async def test_an_encounter_follows_them(house):
    gm = house.gm
    await gm.slash("bestiary add", stats="Mole 1 HD, claw 1d4")
    await gm.slash("table add", name="Burrow", file=("t.txt", b"1. Moles\n2. Two moles"))
    house.script(1)
    met = await gm.slash("table roll", name="Burrow")
    assert "×4" in met.text
    house.script(3, 4)
    reaction = await house.ann.click(met, "Reaction")
    assert "are friendly" in reaction.text
    await gm.click(await gm.click(reaction, "Fight"), "Begin")
    house.script(4, 5)
    hurt = await gm.slash("damage", amount="20", target="Mole 1")
    assert "Morale" in hurt.text and "break" not in hurt.text


async def test_treasure_follows_them(house):
    await house.gm.slash("explore")
    loot = await house.gm.slash("loot", what="20 cr, 120 d")
    await house.ann.click(loot, "Split")
    home = await house.gm.click(loot, "Go home")
    assert "90 XP" in home.text
    await house.ann.click(home, next(each for each in home.labels if "Level up" in each))
    assert "XP **90** of 160" in (await house.ann.slash("sheet")).text


async def test_hirelings_follow_them(house):
    hired = (await house.ann.slash("hireling hire", name="Pim")).text
    assert all(each in hired for each in ("2 cr a day", "**8/8** HP", "**0/4** slots", "**11**"))
    assert "**0/20** slots" in (await house.ann.slash("hireling hire", name="Lu", job="llama")).text
    await press(house, "Sleep")
    house.script(6, 6)
    assert "**Pim** leaves" in await press(house, "Sleep")
