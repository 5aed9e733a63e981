"""Give XP, by hand or for treasure brought home, and take the levels that it earns."""

from bot.play import access
from bot.play.adventuring import delves
from bot.play.rulesets import rules_here, sheet_of
from bot.play.sheets import characters, roster
from bot.play.treasure import haul, loot
from bot.play.treasure.loot_sharing import load_party
from bot.rules import slots
from bot.rules.adventuring.encounter import Encounter
from bot.rules.errors import Refusal
from bot.rules.sheets import coins, experience
from bot.rules.sheets.character import MOST_XP
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import bold, fold, listing
from bot.rules.treasure.loot_view import XpAward
from bot.store.transaction import Tx

_XP_IS_OFF = "A GM turns on **Experience** in `/campaign settings`."
_WHOLE_PARTY = ("all", "party", "the party", "everyone", "everybody")


def give(tx: Tx, amount: int, target: str | None) -> XpAward:
    """To one character, or that much to each of the party."""
    access.require_gm(tx, "give XP")
    if not rules_here(tx).treasure.xp:
        raise Refusal(f"This campaign has no XP. {_XP_IS_OFF}")
    if not amount:
        raise Refusal("Give an amount to add, like `100`, or to take back, like `-100`.")
    sheets = _targets(tx, target)
    first = sheets[0].character
    if first.monster or first.hireling:
        raise Refusal(f"{bold(first.name)} earns no XP. Name a player's character.")
    if first.body.dead and amount > 0:
        raise Refusal(f"{bold(first.name)} is dead, and gains no XP. Name a living character.")
    return XpAward([_award(tx, sheets, amount)], sheets)


def _targets(tx: Tx, target: str | None) -> list[Sheet]:
    """`all` is the party, unless it is somebody's whole name."""
    if not target or (fold(target) in _WHOLE_PARTY and not characters.id_with_name(tx, target)):
        return load_party(tx)
    return [sheet_of(tx, access.find_revealed(tx, target))]


def go_home(tx: Tx) -> XpAward:
    """End this channel's exploration, and share out XP for what has been picked up."""
    access.require_gm(tx, "take the party home")
    rules, here = rules_here(tx), delves.current(tx)
    found = haul.value(tx) if roster.party(tx) else 0
    if not (here or found):
        raise Refusal("The party is home already, with no new treasure. `/explore` sets out again.")
    if here:
        tx.delete(here)
        # The next exploration counts its steps afresh, and must not meet these again.
        for met in tx.in_slot(Encounter, slots.encounter(here.channel_id)):
            met.delve_step = None
    worth = f"treasure worth {bold(coins.format_value(found, rules))}" if found else "no treasure"
    lines, party = [tx.note(f"The party comes home with {worth}.").text], []
    if found:
        haul.clear(tx)
    if found and rules.treasure.xp:
        party = load_party(tx)
        earned = found * rules.treasure.xp_a_coin // coins.largest_value(rules)
        lines.append(_award(tx, party, earned // len(party)))
    elif found:
        lines.append(f"It earns no XP here. {_XP_IS_OFF}")
    if left := sum(each.value(rules) for each in loot.piles(tx)):
        lines.append(f"Left on the floor, uncounted: {bold(coins.format_value(left, rules))}.")
    return XpAward(lines, party)


def level_up(tx: Tx, character_id: int, from_level: int) -> SheetUpdate:
    """`from_level` is the one that the button was made at, so that it works once."""
    sheet = access.sheet_to_act_as(tx, character_id)
    name, level = bold(sheet.name), sheet.character.level
    if level != from_level:
        raise Refusal(f"{name} is level {level} now. `/sheet` offers the next when it is earned.")
    if not (experience.is_due_a_level(sheet) or sheet.character.body.dead):
        raise Refusal(f"{name} hasn't the XP for level {level + 1}. `/sheet` shows what it needs.")
    return characters.level(tx, character_id, None, None)


def _award(tx: Tx, sheets: list[Sheet], amount: int) -> str:
    """Add XP to each, stopping at 0, and return the line that is logged."""
    by_change: dict[int, list[str]] = {}
    for sheet in sheets:
        before = sheet.character.xp
        sheet.character.xp = max(0, min(MOST_XP, before + amount))
        by_change.setdefault(abs(sheet.character.xp - before), []).append(bold(sheet.name))
    verb, said = "gain" if amount >= 0 else "lose", []
    for change, names in by_change.items():
        does = f"each {verb}" if len(names) > 1 else f"{verb}s"
        said.append(f"{listing(names)} {does} **{change:,} XP**.")
    return tx.note(" ".join(said)).text
