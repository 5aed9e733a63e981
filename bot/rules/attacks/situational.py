"""The situational effects that a blow's message offers as buttons."""

import zlib
from dataclasses import dataclass

from bot.rules.attacks.attack_state import Attack, Strike
from bot.rules.attacks.weapon_effects import wielding
from bot.rules.checks.check_effects import MOST_OFFERS
from bot.rules.effects.sources import SourcedEffect
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import clip


@dataclass(frozen=True, slots=True)
class SituationalChoice:
    owner: Sheet
    found: SourcedEffect
    is_attackers: bool

    @property
    def key(self) -> str:
        """Names it in a button's id, and among those that a blow has had."""
        text = f"{self.is_attackers} {self.found.source} {self.found.effect}"
        return f"e{zlib.crc32(text.encode(errors='replace'))}"

    @property
    def is_on_damage(self) -> bool:
        return self.found.effect.subject in ("damage", "damage taken")

    @property
    def label(self) -> str:
        source, effect = self.found
        return f"{clip(source, 24)} {effect.size}" + f" {effect.subject}" * self.is_on_damage


def choices(
    attack: Attack, at: int, attacker: Sheet | None, victim: Sheet | None
) -> list[SituationalChoice]:
    """Those that could still change the blow."""
    strike = attack.strikes[at]
    if strike.hit is None or "helmet" in strike.used:
        return []
    found = []
    offers = strike.roll.plan.offers if strike.roll else ()
    rollers = [SourcedEffect(each.source, each.effect) for each in offers]
    if attacker:
        armed = wielding(attacker, strike.weapon)
        own = rollers if strike.way.attacker_rolls else armed.situational_effects("attack")
        own = [*own, *armed.situational_effects("damage")]
        found += [SituationalChoice(attacker, each, True) for each in own]
    if victim:
        own = rollers if strike.way.victim_rolls else victim.situational_effects("defence")
        own = [*own, *victim.situational_effects("damage taken")]
        found += [SituationalChoice(victim, each, False) for each in own]
    fresh = {each.key: each for each in found if each.key not in strike.applied}
    offered = [each for each in fresh.values() if _bears_on(strike, each)]
    return offered[:MOST_OFFERS] if offered and can_replay(attack, at, victim) else []


def _bears_on(strike: Strike, choice: SituationalChoice) -> bool:
    if choice.is_on_damage:
        return bool(strike.hit and strike.damage)
    if not (strike.roll and strike.roll.naturals):
        return False
    effect = choice.found.effect
    if strike.roll.rerolled and effect.kind != "bonus":
        return False
    if choice.is_attackers and strike.way.is_dodge:
        return False
    helps = effect.kind == "advantage" or effect.amount > 0
    return strike.is_open or (helps == choice.is_attackers) != strike.hit


def can_replay(attack: Attack, at: int, victim: Sheet | None) -> bool:
    """A monster's death and a vehicle's damage are final."""
    strike = attack.strikes[at]
    if victim is None:
        return not (strike.victim_id and strike.hit)
    if victim.character.monster or not (strike.hit and strike.damage):
        return not victim.character.body.dead
    return attack.can_replay_hit(at, victim.character)
