"""The reactions still open after a blow: shield, helmet, block or hero point."""

from bot.rules.adventuring import hero_points
from bot.rules.attacks.attack_state import Attack, Reaction, Strike
from bot.rules.sheets.sheet import Sheet


def for_victim(attack: Attack, at: int, sheet: Sheet) -> list[Reaction]:
    strike, combat = attack.strikes[at], sheet.rules.combat
    if not strike.hit or "helmet" in strike.used or (strike.plan and not strike.taken):
        return []
    if strike.plan and not attack.can_replay_hit(at, sheet.character):
        return []
    own_roll = strike.roll if strike.way.victim_rolls else None
    is_rolled_defence = strike.way.defender_rolls and own_roll and own_roll.naturals
    possible: dict[Reaction, object] = {
        "shield": combat.sundering and sheet.shield and strike.total,
        "helmet": combat.sundering and sheet.helmet and strike.critical,
        "block": combat.desperate_block and is_rolled_defence and strike.total,
        "hero": own_roll and hero_points.can_reroll(sheet, own_roll),
    }
    return [choice for choice, holds in possible.items() if holds and choice not in strike.used]


def may_reroll_attack(strike: Strike, attacker: Sheet) -> bool:
    """A hit is not rerolled: its damage has been seen."""
    undecided = strike.way.attacker_rolls and (not strike.hit or strike.is_open)
    return bool(undecided and strike.roll and hero_points.can_reroll(attacker, strike.roll))
