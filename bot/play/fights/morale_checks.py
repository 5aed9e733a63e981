"""Check the morale of a side that has just taken losses."""

from collections.abc import Iterable

from bot.play.rulesets import rules_for
from bot.play.sheets import roster
from bot.rules.fights import morale
from bot.rules.fights.fight import SIDES, Fight, MoraleCheck
from bot.rules.sheets.character import Character
from bot.store.summaries import Summary
from bot.store.transaction import Tx


def check_if_due(tx: Tx, fight: Fight) -> None:
    """The fight must be in sync with its sheets."""
    is_on = fight.has_begun and not (fight.ended or fight.is_fleeing)
    if not (is_on and any(each.is_down for each in fight.visible())):
        return
    if not (rules := rules_for(tx, fight).encounters).morale:
        return
    members = tx.summaries(Character, fight.member_ids())
    dead_if_down = _dead_if_down(members.values())
    for side in SIDES:
        if not (causes := morale.causes_due(fight, side, dead_if_down)):
            continue
        # Noted even with nobody to roll for, or a later arrival would check for an old loss.
        fallen = [each.thing_id for each in fight.side(side) if each.is_down]
        check = MoraleCheck(side=side, causes=causes, fallen_ids=fallen)
        fight.morale_checks.append(check)
        standing = (each for each in fight.side(side) if not each.is_out)
        steady = (members[each.thing_id] for each in standing if each.morale == "steady")
        morales = {
            each.id: morale.morale_of(character, rules.usual_morale)
            for each in steady
            if (each.is_monster or roster.is_hireling(each))
            and (character := tx.get(Character, each.id))
        }
        if morales and not fight.is_won:
            tx.log(rolled := morale.roll(fight, check, morales, tx.rng_for(0)))
            if not any(each.side == side for each in fight.broken()):  # A break has its own line.
                fight.news = [*fight.news, rolled.line()]


def reconsider(tx: Tx, fight: Fight, saved_id: int) -> None:
    """Withdraw a check whose only cause was a blow that has since been softened.

    The fight must be in sync with its sheets.
    """
    dead_if_down = _dead_if_down(tx.summaries(Character, fight.member_ids()).values())
    for check in [each for each in fight.morale_checks if saved_id in each.fallen_ids]:
        if set(check.causes).isdisjoint(morale.causes_now(fight, check.side, dead_if_down)):
            morale.withdraw(fight, check)
            tx.cancel(morale.event_key(fight, check))


def _dead_if_down(members: Iterable[Summary]) -> set[int]:
    return {each.id for each in members if each.dead or each.is_monster}
