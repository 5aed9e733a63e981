"""A press of a situational effect: the same dice are judged again with it."""

from contextlib import nullcontext

from bot.play import access
from bot.play.attacks import defence, resolving
from bot.play.attacks.replay import replaying
from bot.rules.attacks.attack_state import Attack, Strike
from bot.rules.attacks.damage import add_dice, add_flat
from bot.rules.attacks.situational import SituationalChoice, can_replay
from bot.rules.chance import Rng
from bot.rules.checks import check_effects
from bot.rules.checks.check import CheckRolled, PendingEffect
from bot.rules.text import bold, safe
from bot.store.transaction import Tx


def apply(tx: Tx, attack: Attack, at: int, choice: SituationalChoice) -> None:
    owner = access.sheet_to_act_as(tx, choice.owner.character.id)
    strike, rng = attack.strikes[at], tx.rng_for(owner.character.player_id)
    victim, was_hit = resolving.sheet_by_id(tx, strike.victim_id), strike.hit
    strike.applied.append(choice.key)
    with replaying(tx, attack, strike, victim) if victim and strike.hp else nullcontext():
        if choice.is_on_damage:
            used = f"{bold(choice.found.source)}: {safe(str(choice.found.effect))}"
            strike.said.append(tx.note(f"{bold(owner.name)} applies {used}.").text)
            _change_damage(strike, choice, rng)
        elif strike.roll:
            tx.log(again := _judge_again(strike, strike.roll, choice, rng))
            resolving.record_roll(tx, strike, again)
    if strike.hit == was_hit:
        return
    if strike.hit and not strike.hp:
        resolving.resolve_hit(tx, attack, strike)
    _follow(tx, attack, at)
    if victim and not strike.hit:
        defence.riposte_if_won(tx, attack, strike, victim)


def _judge_again(
    strike: Strike, roll: CheckRolled, choice: SituationalChoice, rng: Rng
) -> CheckRolled:
    offer = PendingEffect(*choice.found)
    if choice.is_attackers != strike.way.attacker_rolls:
        offer = PendingEffect(*check_effects.opposing(choice.owner.name, [choice.found])[0])
        roll.plan.offers += (offer,)
    return check_effects.judge_again(roll, offer.key, rng)


def _change_damage(strike: Strike, choice: SituationalChoice, rng: Rng) -> None:
    assert strike.plan and strike.damage
    source, effect = choice.found
    if choice.is_attackers:
        strike.plan.add_effect(choice.found)
        strike.damage = (
            add_dice(strike.damage, effect.size.removeprefix("+"), source, rng)
            if effect.sides
            else add_flat(strike.damage, effect.amount, source)
        )
    elif effect.kind == "half":
        strike.blocked += strike.total - strike.total // 2
    elif effect.sides:
        rolled = sum(rng.dice(abs(effect.amount), effect.sides))
        strike.blocked += rolled if effect.amount < 0 else -rolled
        strike.said[-1] += f" It rolls {rolled}."
    else:
        strike.blocked -= effect.amount


def _follow(tx: Tx, attack: Attack, at: int) -> None:
    """A blast follows its first blow, and a clash that is now won is not struck back."""
    strike = attack.strikes[at]
    changed = [(each, strike.hit) for each in attack.strikes if each.way.follows_first_blow]
    changed = changed if at == 0 else []
    if strike.way.attacker_rolls and strike.hit:
        changed += [(each, False) for each in attack.strikes[at + 1 :][:1] if each.way.is_riposte]
    for other, hit in changed:
        victim = resolving.sheet_by_id(tx, other.victim_id)
        if not other.hp and not other.fate:
            other.hit = hit
            resolving.resolve_hit(tx, attack, other)
        elif victim and can_replay(attack, attack.strikes.index(other), victim):
            with replaying(tx, attack, other, victim):
                other.hit = hit
