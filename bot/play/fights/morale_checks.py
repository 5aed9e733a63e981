"""Check the morale of a side that has just taken losses."""

from bot.play.rulesets import rules_for
from bot.rules import slots
from bot.rules.fights import morale
from bot.rules.fights.fight import SIDES, Fight, MoraleCheck
from bot.rules.sheets.character import Character
from bot.store.transaction import Tx


def check_if_due(tx: Tx, fight: Fight) -> None:
    """The fight must be in sync with its sheets."""
    is_on = fight.has_begun and not (fight.ended or fight.is_fleeing)
    if not (is_on and any(each.is_down for each in fight.visible())):
        return
    if not (rules := rules_for(tx, fight).encounters).morale:
        return
    members = tx.summaries(Character, fight.member_ids())
    dead_if_down = {each.id for each in members.values() if each.dead or each.is_monster}
    for side in SIDES:
        if not (causes := morale.causes_due(fight, side, dead_if_down)):
            continue
        # Noted even with nobody to roll for, or a later arrival would check for an old loss.
        fight.morale_checks.append(check := MoraleCheck(side=side, causes=causes))
        standing = (each for each in fight.side(side) if not each.is_out)
        steady = (members[each.thing_id] for each in standing if each.morale == "steady")
        morales = {
            each.id: morale.morale_of(character, rules.usual_morale)
            for each in steady
            if (each.is_monster or each.slot.startswith(slots.HIRELINGS))
            and (character := tx.get(Character, each.id))
        }
        if morales and not fight.is_won:
            tx.log(rolled := morale.roll(fight, check, morales, tx.rng_for(0)))
            if not any(each.side == side for each in fight.broken()):  # A break has its own line.
                fight.news = [*fight.news, rolled.line()]
