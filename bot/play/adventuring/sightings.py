"""Turn a table's entry, or what a GM typed, into monsters whose number has been rolled."""

from collections.abc import Sequence

from bot.play import tickets
from bot.play.adventuring import delves
from bot.play.bestiary import bestiary, monsters
from bot.play.rulesets import rules_here
from bot.play.tables import tables
from bot.play.treasure import loot
from bot.rules import dice
from bot.rules.adventuring.encounter import (
    MOST_COUNT,
    MOST_DOUBT_TEXT,
    MOST_DOUBTS,
    MOST_KINDS,
    MOST_TEXT,
    MonsterGroup,
    Sighting,
    TableSighting,
)
from bot.rules.adventuring.encounter_results import TableResult
from bot.rules.adventuring.entry_treasure import loot_text, treasure_in
from bot.rules.bestiary import monster_lookup
from bot.rules.bestiary.mentions import Mention, find_mentions
from bot.rules.bestiary.stat_block import StatBlock
from bot.rules.errors import Refusal, require_within
from bot.rules.fights.fight import MOST_COMBATANTS
from bot.rules.tables.rolling import TableDraw
from bot.rules.text import bold, clip, fold, listing
from bot.store.transaction import Tx

_MOST_READ = 4000  # characters, of all the entries of one command


def roll_table(
    tx: Tx, which: str | int, times: int, secret: bool, column: str | int | None, modifier: int
) -> TableResult:
    """`tables.roll`, with what its result names, and a ticket where that is monsters."""
    rolls = tables.roll(tx, which, times, secret, column, modifier)
    sighting = read_entries(tx, rolls.drawn)
    payload = TableSighting(sighting=sighting, by_gm=tx.is_gm, secret=rolls.secret)
    return TableResult(
        rolls, sighting, tickets.issue(tx, payload) if sighting.groups else 0, tx.is_gm
    )


def names_monsters(tx: Tx, drawn: TableDraw) -> bool:
    return bool(find_mentions(drawn.totals[:_MOST_READ], _names(tx))[0])


def read_entries(tx: Tx, drawn: Sequence[TableDraw], is_encounter: bool = False) -> Sighting:
    """Any other result may be loot as a whole, but an encounter only has loot in it."""
    text = "\n".join(each.totals for each in drawn)
    shown = clip("\n".join(each.markdown for each in drawn), MOST_TEXT)
    if len(text) > _MOST_READ:
        return Sighting(text=shown, doubts=["That is too long to look for monsters in."])
    mentions, doubts = find_mentions(text, _names(tx))
    if is_encounter:
        doubts += [line for each in drawn for line in each.problems]
    counts: dict[str, int] = {}
    for each in mentions if is_encounter or delves.has_encounters(tx) else ():
        counts[each.name] = counts.get(each.name, 0) + _roll_count(tx, each, doubts)
    groups = [
        MonsterGroup(name=name, count=min(count, MOST_COUNT))
        for name, count in counts.items()
        if count
    ]
    if more := groups[MOST_KINDS:]:
        doubts.insert(0, f"Past {MOST_KINDS} kinds: {listing(bold(each.name) for each in more)}.")
    groups = groups[:MOST_KINDS]
    rules = rules_here(tx)
    found = "\n".join(loot_text(each, rules) for each in drawn)
    if is_encounter or mentions:
        found = treasure_in(found, _names(tx), rules)
    treasure = loot.offer(tx, found) if found else 0
    return Sighting(text=shown, groups=groups, doubts=_fitted(groups, doubts), loot_ticket=treasure)


def read_typed(
    tx: Tx, typed: str, before: Sequence[MonsterGroup]
) -> tuple[list[MonsterGroup], list[str]]:
    """The monsters, and what was assumed. Each line is read as `/combat add` would read it."""
    stored = monsters.known_blocks(tx)
    known = [*stored, *(each.block for each in before if each.block)]
    by_name = {fold(block.name): block for block in known}
    lines = [line.strip() for line in typed.splitlines() if line.strip()]
    require_within(MOST_KINDS, len(lines), "kinds of monster in an encounter")
    groups: list[MonsterGroup] = []
    doubts: list[str] = []
    for line in lines:
        number, _, name = line.partition(" ")
        if number.isascii() and number.isdigit() and fold(name) in by_name:
            wanted = [monster_lookup.MonsterRequest(by_name[fold(name)], number)]
        else:
            wanted = monster_lookup.read_requests(line, known)
        plurals = {e.name: e for e in find_mentions(line, _names(tx))[0] if e.count is None}
        for each in wanted:
            doubts += each.assumed
            if each.count == "1" and each.block.name in plurals:
                count = _roll_count(tx, plurals[each.block.name], doubts)
            else:
                count = dice.roll_one(each.count, tx.rng_for(0)).total
            groups.append(_typed_group(each.block, count, stored))
    require_within(MOST_KINDS, len(groups), "kinds of monster in an encounter")
    return groups, _fitted(groups, doubts)


def _typed_group(block: StatBlock, count: int, stored: Sequence[StatBlock]) -> MonsterGroup:
    if count < 1:
        raise Refusal(f"That comes to no {bold(block.name)} at all. Ask for 1 or more.")
    require_within(MOST_COMBATANTS, count, "monsters at a time")
    return MonsterGroup(name=block.name, count=count, block=None if block in stored else block)


def _names(tx: Tx) -> tuple[str, ...]:
    return (*bestiary.names(tx), *monster_lookup.mooks_and_bosses())


def _roll_count(tx: Tx, mention: Mention, doubts: list[str]) -> int:
    count, name = mention.count, bold(mention.name)
    appearing = None
    if count is None or mention.is_bare:
        appearing = bestiary.block_named(tx, mention.name).appearing
    if count is None:
        count = appearing or rules_here(tx).encounters.usual_number
        rolled = "its number appearing" if appearing else count
        doubts.append(f"No number is given for {name}, so I rolled {rolled}.")
    elif appearing not in (None, "1"):
        doubts.append(f"I took it for one {name}, and didn't roll its number appearing.")
    least = 1 if mention.count is None else 0
    return max(least, dice.roll_one(count, tx.rng_for(0)).total)


def _fitted(groups: Sequence[MonsterGroup], doubts: list[str]) -> list[str]:
    if sum(each.count for each in groups) >= MOST_COMBATANTS:
        doubts.insert(0, f"A fight holds {MOST_COMBATANTS} in all. **Monsters** changes how many.")
    doubts = list(dict.fromkeys(doubts))
    if len(doubts) > MOST_DOUBTS:
        doubts[MOST_DOUBTS - 1 :] = ["There is more that I wasn't sure of. Check the monsters."]
    return [clip(each, MOST_DOUBT_TEXT) for each in doubts]
