import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.play import access
from bot.play.sheets import character_edits, character_files, characters, conditions, items
from bot.rules.errors import Refusal
from bot.rules.rulesets.catalogue import BUILT_IN
from bot.rules.sheets import character_file
from bot.rules.sheets.creation import CreationOptions
from bot.rules.sheets.editing import SheetEdit
from bot.rules.sheets.gear import ItemOverrides
from bot.rules.sheets.sheet import Sheet
from bot.views.sheets.sheet import sheet_card
from tests.support.desk import REFUSED, Desk
from tests.support.dice import Scripted
from tests.support.sheets import rules_of

FIXTURE = (Path(__file__).parents[1] / "fixtures" / "character-format-1.json").read_bytes()
SIX = {"str": 9, "dex": 12, "con": 10, "int": 15, "wis": 11, "cha": 8}
LEAST = {"format": 1, "name": "Rogal", "ruleset": "variant", "abilities": SIX}
LEAST |= {"hp": 14, "max_hp": 14}


def opened(saved):
    read = character_file.read(saved if isinstance(saved, bytes) else json.dumps(saved).encode())
    sheet = Sheet(read.character, rules_of(read.character.ruleset))
    character_file.validate_and_fill(sheet, read.stated, Scripted())
    return sheet


def test_the_format_1_file_opens():
    sheet = opened(FIXTURE)
    character = sheet.character
    assert (character.abilities, character.hp, character.max_hp) == (SIX, 11, 14)
    assert (sheet.ac, sheet.slots_used, character.coins) == (23, 4, 1250)
    assert (character.items[0].arms.kills, character.spellbook.dooms) == (3, 1)
    assert json.loads(character_file.write(character)) == json.loads(FIXTURE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_encoding_and_line_ending(encoding):
    saved = FIXTURE.decode().replace("\n", "\r\n").encode(encoding)
    assert opened(saved).character == opened(FIXTURE).character


def test_a_file_copied_from_a_chat_message():
    assert opened(b"```json\n" + FIXTURE + b"```\n").character == opened(FIXTURE).character


def test_keys_in_any_case_and_numbers_in_quotes():
    abilities = {"STR": "9", "Dexterity": 12.0, "Con": " 10", "int": "+15", "WIS": 11, "cha": 8}
    tree = {"Format": "1", "NAME": "Rogal", "Ruleset": "Variant", "Abilities": abilities}
    tree |= {"HP": "14", "Max HP": "14", "portrait": None}
    assert opened(tree).character == opened(LEAST).character


def test_what_is_left_out_comes_from_the_ruleset():
    assert opened(LEAST).character.max_hp == 14
    assert opened({"name": "Rogal", "abilities": SIX}).character.hp == 18
    assert opened(LEAST | {"magic_dice": 2}).character.max_magic_dice == 2
    flat = LEAST | {"abilities": dict.fromkeys(SIX, -1)}
    assert opened(flat | {"ruleset": "guerilla"}).character.standing.hero_points == 3
    wizard = opened(flat | {"ruleset": "grim5e", "class": "Wizard", "level": 3})
    assert (wizard.hit_die, wizard.character.magic_dice) == (6, 3)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"max_hpp": 3}, "`max_hpp` is not a key that I know. Did you mean `max_hp`"),
        ({"items": [{"name": "Axe", "colour": 1}]}, r"`items\[1\].colour` is not a key"),
        ({"items": [{"name": "Axe", "damage": "1d"}]}, r"`items\[1\].damage`"),
        ({"items": [{"name": "Axe", "damage": "1d6+luck"}]}, "luck"),
        ({"abilities": SIX | {"luck": 3}}, "abilities.luck"),
        ({"abilities": {"str": 3}}, "lacks dex, con, int, wis and cha"),
        ({"ruleset": "grim5e"}, "`abilities.str` is 9"),
        ({"ruleset": "gurps"}, "`ruleset`"),
        ({"hp": 15}, "`hp` is more than `max_hp`"),
        ({"hp": True}, "whole number"),
        ({"HP": 3}, "given twice"),
        ({"max_magic_dice": 11}, "max_magic_dice"),
        ({"name": " \u200b"}, "`name`"),
        ({"portrait": "javascript:x"}, "`portrait`"),
        ({"format": 2}, "newer Boxcars"),
        ({"house_rules": {"name": "Mine"}}, "`house_rules`"),
        *[
            ({key: 7}, "not something that a file can set")
            for key in ("id", "Owner ID", "lent_to", "revision", "monster")
        ],
    ],
)
def test_a_bad_file_is_refused_with_the_key(changes, said):
    with pytest.raises(Refusal, match=said):
        opened(LEAST | changes)


@pytest.mark.parametrize("saved", [b"", b"[]", b"7", b'{"name": "A",}', b"[" * 100_000, b"PK\3\4"])
def test_what_is_no_character_is_refused(saved):
    with pytest.raises(Refusal):
        opened(saved)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=4,
)


@settings(max_examples=200)
@given(st.sampled_from([*json.loads(FIXTURE), "setup", "house_rules"]), VALUES)
def test_any_value_gives_a_sheet_or_our_own_error(key, value):
    try:
        sheet = opened(json.loads(FIXTURE) | {key: value})
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert sheet_card(sheet)[0].title


TEXT = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=30)
THINGS = TEXT | st.sampled_from(["Plate", "Shield", "3 torches", "Longbow", "Fatigue", "9 coins"])
NUMBERS = st.builds(ItemOverrides, slots=st.none() | st.integers(0, 3), note=st.none() | TEXT)
EDITS = st.one_of(
    *(st.builds(SheetEdit, **{key: st.integers(0, 9)}) for key in ("hp", "max_hp", "magic_dice")),
    *(
        st.builds(SheetEdit, **{key: TEXT})
        for key in ("name", "class_name", "notes", "skills", "features", "description")
    ),
)
STEPS = st.one_of(
    st.tuples(st.just(items.add), st.none(), THINGS, st.none(), NUMBERS),
    st.tuples(st.just(items.equip), st.none(), THINGS, st.booleans()),
    st.tuples(st.just(character_edits.edit), st.none(), EDITS),
    st.tuples(st.just(characters.level), st.none(), st.integers(2, 20), st.none()),
    st.tuples(
        st.just(conditions.set_condition), TEXT, st.none(), st.integers(1, 9), st.just(False)
    ),
)


@settings(max_examples=60)
@given(st.sampled_from(BUILT_IN), st.integers(0, 999), st.lists(STEPS, max_size=10))
def test_export_then_import_gives_an_equal_character(key, seed, steps):
    here, there = Desk(seed), Desk()
    for desk in (here, there):
        desk.play(2, lambda tx: tx.campaign.settings.update(glog={"armour": "meaty"}))
    here.play(2, characters.create, "Rogal", key, CreationOptions())
    for use_case, *args in steps:
        here.play(2, use_case, *args)
    _, saved = here.play(2, character_files.export, None)
    assert (
        there.play(2, character_files.import_character, character_file.read(saved)) is not REFUSED
    )
    before, after = (desk.play(2, access.find_character, None) for desk in (here, there))
    assert after == before.model_copy(update={"id": after.id})
