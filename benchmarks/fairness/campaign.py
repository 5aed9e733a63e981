"""A campaign at the stated limits, with 100,000 journal entries."""

import contextlib
import random

from benchmarks import world
from bot.play import access
from bot.play.adventuring import hiring
from bot.play.bestiary import bestiary, monsters
from bot.play.clocks import clocks
from bot.play.notes import notes
from bot.play.rulesets import rules_here, sheet_of
from bot.play.sheets.characters import MOST_IN_CAMPAIGN
from bot.play.treasure import stash
from bot.play.vehicles import vehicle_actions
from bot.rules.abilities import ABILITIES
from bot.rules.adventuring import hirelings
from bot.rules.adventuring.procedure_state import MOST_HIRELINGS
from bot.rules.bestiary import spawning
from bot.rules.bestiary.monster import MonsterAttack
from bot.rules.bestiary.stat_block import BestiaryEntry, StatBlock
from bot.rules.clocks.clock import MOST_CLOCKS, MOST_SEGMENTS
from bot.rules.damage.body import Body, Injury
from bot.rules.magic import schools, spellbook
from bot.rules.magic.spellbook import Spell, Spellbook
from bot.rules.notes.note import MOST_NOTE_TEXT, MOST_NOTES
from bot.rules.rulesets import catalogue
from bot.rules.sheets import character
from bot.rules.sheets.character import Character
from bot.rules.sheets.items import NOTE_LENGTH, Item
from bot.rules.tables import table
from bot.rules.treasure.loot import MOST_LOOT_ITEMS
from bot.rules.vehicles.vehicle import Vehicle
from bot.store import schema
from tests.support.loopback import stored
from tests.support.loopback.server import StandIn

ENTRIES = 100_000
# The journal's newest entries are all one player's, so another's last change is far back.
# PROLIFIC wrote those of the first server.
PROLIFIC, ABSENT = world.PLAYERS[-1], world.PLAYERS[0]
GIANTS = range(101, 111)  # users, each of whom plays a sheet that is as large as one can be
# The last three play other rulesets, which have commands that the usual one lacks.
*USUAL_GIANTS, GRIM, GUERILLA, GLOG = GIANTS
_RULESETS = {GRIM: "grim5e", GUERILLA: "guerilla", GLOG: "glog"}
# Left free under each limit, so that a command which adds one does its work.
ROOM = 5
_FULL_TABLES, _FULL_SCHOOLS = 10, 3
_HIRELINGS = hiring.MOST_IN_CAMPAIGN - ROOM
_FIRST_EMPLOYER = 100
EMPLOYER = f"Extra {_FIRST_EMPLOYER}"  # of as many hirelings as one can have
_WORDS = [f"{a}{b}{c}" for a in "bdgkmprst" for b in ("a", "ee", "oo", "i") for c in "lmnrt"]
_PROSE = " ".join(random.Random(4).choices(_WORDS, k=2000))
_REPEAT = """
    CREATE TEMP TABLE copies AS
    WITH RECURSIVE each (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM each),
    own AS (SELECT id FROM journal WHERE campaign_id = {campaign} AND user_id = {user}
            ORDER BY id LIMIT -1 OFFSET 1)
    SELECT own.id AS source FROM each CROSS JOIN own LIMIT {entries};
    INSERT INTO journal (id, campaign_id, channel_id, {columns})
    SELECT {last} + copies.rowid, campaign_id, channel_id, {columns}
    FROM copies CROSS JOIN journal ON journal.id = source;
    INSERT INTO journal_things SELECT campaign_id, thing_id, changed, {last} + copies.rowid
    FROM copies CROSS JOIN journal_things ON entry_id = source;
"""


def prose(length):
    return _PROSE[:length].strip()


def giant(user):
    return f"Giant {user}"


def enlarge(database, guild):
    """Fill one of the servers that `world.multiply` made."""
    stored.arrange(database, StandIn().seat(GIANTS[0], guild), fill)
    stored.arrange(database, StandIn().seat(ABSENT, guild), _find_a_coin)
    with contextlib.closing(schema.connect(database)) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        [(last,)] = connection.execute("SELECT max(id) FROM journal")
        values = {"campaign": guild + 1, "user": PROLIFIC - guild, "entries": ENTRIES, "last": last}
        connection.executescript(_REPEAT.format(columns=world.copied_columns(connection), **values))


def _find_a_coin(tx):
    """A change with no dice in it, which a player may undo."""
    access.find_character(tx, None).coins += 1
    tx.note("A coin is found.")


def fill(tx):
    for user in GIANTS:
        access.make_active(tx, user, tx.add(largest_sheet(user)).id)
    extras = []
    for number in range(MOST_IN_CAMPAIGN - len(GIANTS) - len(world.PLAYERS) - _HIRELINGS - ROOM):
        ration = Item(name="Ration", kind="ration", count=3)
        extras.append(extra := tx.add(sheet(f"Extra {number}", 1000 + number, items=[ration])))
        access.make_active(tx, extra.owner_id, extra.id)
    for number in range(_HIRELINGS):
        hire(tx, extras[_FIRST_EMPLOYER + number // MOST_HIRELINGS], f"Bearer {number}")
    _fill_notes_clocks_and_stash(tx)
    bite = MonsterAttack(name="bite", damage=["1d6"])
    for number in range(bestiary.MOST_ENTRIES - ROOM):
        block = StatBlock(name=f"Beast {number}", hd=3, attacks=[bite], notes=[prose(300)])
        tx.add(BestiaryEntry(block=block))
    tx.campaign.settings["glog"] = {"notches": "on"}
    rules = rules_here(tx)
    for number in range(monsters.MOST_IN_PLAY - 100):  # Fights and chases bring the rest.
        tx.add(spawning.create_monster(block, f"Stray {number}", rules, 1000))
    for number in range(vehicle_actions.MOST_VEHICLES - ROOM):
        abilities = dict.fromkeys(ABILITIES[:3], 10)
        name = f"Cart {number}"
        tx.add(Vehicle(name=name, size=3, abilities=abilities, hull=5, max_hull=9, fuel=6))
    for number in range(table.MOST_TABLES - ROOM):
        count = table.MOST_ENTRIES if number < _FULL_TABLES else 20
        line = prose(table.MOST_TABLE_TEXT // table.MOST_ENTRIES)
        tx.add(table.table_from_lines(f"Table {number}", [line] * count))
    for number in range(schools.MOST_SCHOOLS - ROOM):
        tx.add(_school(f"School {number}", spellbook.MOST_SPELLS if number < _FULL_SCHOOLS else 12))


def hire(tx, employer, name):
    return tx.add(hirelings.create(sheet_of(tx, employer), name, "porter").character)


def _fill_notes_clocks_and_stash(tx):
    for hidden, word in ((False, "Known"), (True, "Secret")):
        for number in range(MOST_NOTES - ROOM):
            notes.add(tx, f"{word} note {number}", prose(MOST_NOTE_TEXT), hidden)
        for number in range(MOST_CLOCKS - ROOM):
            clocks.add(tx, f"{word} clock {number}", MOST_SEGMENTS, hidden=hidden)
    for item in things(character.MOST_ITEMS - MOST_LOOT_ITEMS - ROOM, "Spare"):
        stash.put_item(tx, item)


def things(count, name="Thing"):
    note = prose(NOTE_LENGTH)
    return [Item(name=f"{name} {number}", slots=0, count=9, note=note) for number in range(count)]


def sheet(name, user, **fields):
    """Hurt, so that a rest has work to do."""
    abilities = dict.fromkeys(ABILITIES, 12)
    return Character(name=name, owner_id=user, abilities=abilities, hp=500, max_hp=1000, **fields)


def _spells(count, length, name="Spell"):
    return [Spell(name=f"{name} {number}", text=prose(length)) for number in range(count)]


def largest_sheet(user):
    items = things(character.MOST_ITEMS - ROOM - 2)
    items.append(Item(name="Sword", damage="1d8", equipped=True))
    items.append(Item(name="Canister", kind="canister", slots=0, count=9))
    return sheet(
        giant(user),
        user,
        ruleset=_RULESETS.get(user, catalogue.DEFAULT),
        items=items,
        body=Body(injuries=[Injury(place="leg", row=1, name="Old wound")]),
        spellbook=Spellbook(
            spells=_spells(spellbook.MOST_SPELLS - ROOM, spellbook.MOST_SPELL_TEXT)
        ),
        magic_dice=character.MOST_MAGIC_DICE,
        max_magic_dice=character.MOST_MAGIC_DICE,
        skills={f"Skill {number}": 1 for number in range(character.MOST_SKILLS)},
        notes=prose(character.NOTES_LENGTH),
    )


def _school(name, spells):
    return schools.School(
        name=name,
        perk=prose(schools.MOST_TRAIT_TEXT),
        drawback=prose(schools.MOST_TRAIT_TEXT),
        spells=_spells(spells, 900, "Lore"),
        mishaps=[prose(200)] * schools.MISHAPS,
        dooms=[prose(200)] * schools.DOOMS,
    )
