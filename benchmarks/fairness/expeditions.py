"""Campaigns with every expedition setting on. Limits on a party's size need one campaign each."""

from benchmarks import world
from benchmarks.fairness import campaign
from benchmarks.fairness.campaign import GIANTS, ROOM, prose
from bot.play import access, batches
from bot.play.adventuring import hiring
from bot.play.treasure.loot_sharing import MOST_SHARES
from bot.rules.adventuring.encounter import MOST_KINDS
from bot.rules.adventuring.game_time import DAY, START
from bot.rules.adventuring.procedure_state import MOST_HIRELINGS
from bot.rules.rulesets import catalogue
from bot.rules.sheets.character import MOST_CONDITIONS, MOST_FROM_CASTS, Character, Condition
from bot.rules.sheets.items import Item
from bot.rules.tables import table
from tests.support.loopback import stored
from tests.support.loopback.server import StandIn

ENCOUNTERS = "Wanderers"
_SETTINGS = {
    "time": "on",
    "xp": "on",
    "hireling_sheets": "on",
    "morale": "on",
    "coins": "denominations",
    "reaction": "table",
}


def arrange(database, guild, fill):
    """Turn the settings on in one of the servers that `world.multiply` made, and fill it."""

    def use_case(tx):
        tx.campaign.settings[catalogue.DEFAULT] = dict(_SETTINGS)
        fill(tx)

    stored.arrange(database, StandIn().seat(GIANTS[0], guild), use_case)


def fill_timed(tx):
    """A full campaign, whose every character has all the timed conditions that it can."""
    campaign.fill(tx)
    for each in tx.scan(Character):
        if not each.monster:
            _add_timers(tx.get(Character, each.id))
    torch = Item(name="Torch", kind="torch", count=9)
    access.find_character(tx, world.NAMES[0]).items.append(torch)
    monsters = ", ".join(f"5 Beast {400 + number}" for number in range(MOST_KINDS))
    entry = f"{monsters}, with 3d6x10 gp. "
    entry += prose(table.MOST_ENTRY_TEXT - len(entry))
    count = table.MOST_TABLE_TEXT // table.MOST_ENTRY_TEXT
    tx.add(table.table_from_lines(ENCOUNTERS, [entry] * count))


def fill_sharers(tx):
    """The largest party that can share loot, in nearly 1 MB of sheets. Most are employers."""
    party = [_join(tx, _laden(user, 8)) for user in _users(MOST_SHARES)]
    for number in range(hiring.MOST_IN_CAMPAIGN - 1):
        campaign.hire(tx, party[number % len(party)], f"Bearer {number}")


def fill_giant_party(tx):
    """As many, each as large as a sheet can be. So are the first one's hirelings."""
    party = [_join(tx, campaign.largest_sheet(user)) for user in _users(MOST_SHARES)]
    for number in range(MOST_HIRELINGS):
        hired, large = campaign.hire(tx, party[0], f"Bearer {number}"), campaign.largest_sheet(0)
        hired.items, hired.spellbook = large.items, large.spellbook


def fill_walkers(tx):
    """The most who can travel on foot, in nearly the most kilobytes. Half are hirelings."""
    party = [_join(tx, _laden(user, 35)) for user in _users(batches.MOST_SHEETS // 2)]
    for number in range(batches.MOST_SHEETS // 2):
        hired = campaign.hire(tx, party[number % len(party)], f"Bearer {number}")
        hired.items = campaign.things(25)
        _add_timers(hired)


def _users(party_size):
    """Those who join the players that a server starts with."""
    return range(GIANTS[0], GIANTS[0] + party_size - len(world.PLAYERS))


def _laden(user, items):
    return campaign.sheet(f"Walker {user}", user, items=campaign.things(items))


def _join(tx, character):
    _add_timers(character)
    access.make_active(tx, character.owner_id, tx.add(character).id)
    return character


def _add_timers(character):
    """Some end in the first turn, and more in each watch after it."""
    by_hand = MOST_CONDITIONS - ROOM
    character.conditions = [
        Condition(
            name=f"Charm {number}",
            ends_at=START + 1 + number * DAY // 24,
            source="" if number < by_hand else "spell",
        )
        for number in range(by_hand + MOST_FROM_CASTS)
    ]
