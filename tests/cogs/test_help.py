import re

import pytest

from bot.rules import dice
from bot.rules.rulesets import catalogue
from bot.views import help
from bot.views.help.dice import EXAMPLES
from bot.views.help.pages import HelpContext, help_reply
from bot.views.help.topic_search import ALL_COMMANDS
from tests.support.campaigns import upload_rules
from tests.support.dice import Scripted
from tests.support.table import Answer, labels_of, text_of
from tools.loading import load_cogs


async def test_a_first_help_leads_to_a_roll_a_character_and_a_chase(table):
    gm, start = table.gm, await table.gm.slash("help")
    assert start.private and "**Variant**" in start.text
    table.script(17)
    rolled = await gm.click(start, "Roll a d20")
    assert "17" in rolled.text and not rolled.private
    await gm.submit(await gm.click(start, "Make a character"), name="Rogal")
    board = await gm.click(start, "Start a chase")
    await gm.click(board, "Join")
    await gm.click(board, "Begin")
    assert "Rogal" in text_of(table.board()) and "Run" in labels_of(table.board())
    assert "Ruleset" in (await gm.click(start, "Settings")).labels


@pytest.mark.parametrize("key", catalogue.BUILT_IN)
async def test_a_players_first_page_has_ten_things_that_work(table, key):
    await table.choose(key)
    start = await table.ann.slash("help")
    assert re.findall(r"(?m)^(\d+)\. ", start.text) == [str(each) for each in range(1, 11)]
    assert "GM:" not in start.text and {"Adventure", "Settings"}.isdisjoint(start.labels)
    usual = {
        "character create": {"name": "Rogal"},
        "check": {"ability": "dex"},
        "odds check": {"ability": "dex"},
        "roll": {"dice": "2d6"},
        "say": {"text": "Hello"},
        "cast": {"dice": 1},
        "item add": {"name": "Rope"},
        "rest": {"kind": "sleep"},
    }
    for path in re.findall(r"`/([a-z ]+)`", start.text):
        if path == "cast":
            await table.gm.slash("character edit", character="Rogal", magic_dice=1)
        if path == "undo":
            await table.ann.slash("item add", name="Chalk")
        answer = await table.ann.slash(path, **usual.get(path, {}))
        assert not answer.refused, (path, answer.text)


@pytest.mark.parametrize("key", ["variant", "glog", "classic"])
async def test_a_gms_first_page_says_when_exploring_needs_game_time(table, key):
    await table.choose(key)
    start = await table.gm.slash("help")
    assert "Adventure" in start.labels and "`/explore" in start.text
    assert ("Game time" in start.text) == (await table.gm.slash("explore")).refused


@pytest.mark.parametrize(
    ("topic", "setting", "label"),
    [
        ("exploring", "time", "Game time"),
        ("hirelings", "hireling_sheets", "Hirelings' sheets"),
        ("treasure", "xp", "Experience"),
    ],
)
async def test_a_topic_that_is_off_names_its_setting(table, topic, setting, label):
    advice = f"turn **{label}** on"
    assert advice in (await table.ann.slash("help", topic=topic)).text
    await table.choose("variant", **{setting: "on"})
    assert advice not in (await table.ann.slash("help", topic=topic)).text


async def test_help_follows_the_settings_and_marks_rulings(table):
    await table.choose("glog")
    under = await table.ann.slash("help", topic="checks")
    assert help.RULING_KEY in under.text and "Baseline GLOG" in under.text
    await table.choose("glog", check_mode="over")
    over = await table.ann.slash("help", topic="/check")
    assert "21" in over.text and "21" not in under.text
    await table.ann.select(over, "Topic", "Settings")
    label = catalogue.all_settings()["check_mode"].choices["over"].label
    assert f"are rolled: **{label}**" in over.text
    await table.ann.select(over, "Ruleset", "Grim 5e")
    assert "Grim 5e" in over.text and "are rolled:" not in over.text


async def test_help_works_in_a_dm_and_stores_nothing(table):
    user = table.ann.member.user
    start = Answer(await user.slash("help"))
    assert "need a server" in start.text and "Start a chase" not in start.labels
    table.script(17)
    assert "17" in Answer(await user.click(start.message, label="Roll a d20")).text
    assert "Guerilla" in Answer(await user.slash("help", topic="checks", ruleset="guerilla")).text
    assert await table.look(lambda tx: tx.campaigns()) == {}


async def test_every_command_is_listed_by_pages(table):
    shown = await table.ann.slash("help", topic="commands")
    text = shown.text
    for _ in range(int(text.split("Page 1 of ")[1]) - 1):
        await table.ann.click(shown, "Next")
        text += shown.text
    assert all(f"`/{path}` " in text for path in load_cogs().handlers)


async def test_an_unknown_topic_is_refused_and_a_house_name_stays_text(table):
    assert "no topic called" in (await table.ann.slash("help", topic="zzz")).text
    await upload_rules(table.gm, 'extends = "variant"\nsummary = "@everyone [a](http://x)"')
    assert "@\u200beveryone \\[a\\]" in (await table.ann.slash("help")).text


@pytest.mark.parametrize("key", catalogue.BUILT_IN)
def test_no_line_of_any_topic_is_lost(key):
    shelf, explained = HelpContext(None, key, {}), help.explained(catalogue.resolve(key))
    assert len({each.key for each in (*help.topics(), ALL_COMMANDS)}) == len(help.topics()) + 1 < 50
    for topic, lines in explained.items():
        text = "\n".join(help_reply(shelf, topic, page).embed.description for page in range(4))
        assert topic.key == "start" or all(line in text for line in lines)


def test_every_dice_example_rolls():
    values = {"str": 1, "dex.score": 10, "level": 1}
    for example in (each for examples in EXAMPLES for each in examples):
        assert not dice.roll(example, Scripted(), values)[0].roll.label or "#" in example


async def test_a_word_finds_the_topic_that_says_most_about_it(table):
    for word, key in (("Spells", "magic"), ("items", "inventory"), ("level", "characters")):
        by_word, by_key = [await table.ann.slash("help", topic=each) for each in (word, key)]
        assert by_word.text == by_key.text
    assert "reading about **Grim 5e**" in (await table.ann.slash("help", topic="Grim5e")).text
    assert (await table.ann.slash("help", topic="xyzzy")).refused
