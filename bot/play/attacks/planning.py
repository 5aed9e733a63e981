"""Validate an attack's options and plan its blows, with no dice rolled and nothing changed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.play import access
from bot.play.attacks import targets
from bot.play.attacks.attack_context import context_for
from bot.play.checks import macros
from bot.play.checks.checks import is_hidden
from bot.play.rulesets import sheet_of
from bot.play.vehicles import vehicles
from bot.rules.adventuring.procedures import require_procedure
from bot.rules.attacks import (
    ammunition,
    blow_planning,
    defence_rolls,
    gambits,
    notches,
    weapon_selection,
)
from bot.rules.attacks.attack_options import (
    AttackContext,
    AttackOptions,
    Victim,
    as_monster,
    id_of,
)
from bot.rules.attacks.attack_rolls import CombatCheck, attack_check
from bot.rules.attacks.blow_planning import BlowAssignment
from bot.rules.attacks.damage import DamagePlan, plan_damage
from bot.rules.attacks.odds import BlowOddsInput, LossUnit
from bot.rules.attacks.weapon_selection import Weapon
from bot.rules.checks.macros import as_dice
from bot.rules.damage import harm
from bot.rules.dice.pools import DICE
from bot.rules.dice.roller import parse_single
from bot.rules.errors import Refusal
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, clip
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.transaction import Tx


@dataclass(frozen=True, slots=True)
class BlowWithDamage:
    swing: BlowAssignment
    context: AttackContext
    damage: DamagePlan


@dataclass(frozen=True, slots=True)
class AttackPlan:
    attacker: Sheet
    weapon: Weapon
    order: AttackOptions
    blows: list[BlowWithDamage]
    is_shared: bool
    notes: list[str]  # Markdown


def with_macros(tx: Tx, attacker: Sheet, order: AttackOptions) -> AttackOptions:
    """The caller's macros written out in `weapon`. A weapon of the same name comes first."""
    with suppress(Refusal):
        weapon = weapon_selection.choose(attacker, order.weapon)
        is_sum = not set("+*×").isdisjoint(order.weapon) and not weapon.on_sheet
        if not is_sum and weapon.damage != [order.weapon.strip()]:
            return order
    if (text := macros.written_out(tx, order.weapon)) == order.weapon:
        return order
    return order.model_copy(update={"weapon": parse_single(text).text})


def _weapon(attacker: Sheet, typed: str) -> Weapon:
    """A sum that doesn't start with dice, like `2*(1d8+2)`, is no weapon's name."""
    command = as_dice(typed, attacker.values().keys()) if typed else None
    is_sum = command and command.rolls[0].pools and not command.rolls[0].label
    if is_sum and not DICE.match(typed.strip().lower()):
        return Weapon(name=clip(typed.strip(), 40), damage=[typed.strip()])
    return weapon_selection.choose(attacker, typed)


def plan(tx: Tx, attacker: Sheet, struck: Sequence[Victim], order: AttackOptions) -> AttackPlan:
    weapon = weapon_selection.apply_pairing(attacker, _weapon(attacker, order.weapon), order.paired)
    attacks, note = blow_planning.count_attacks(attacker, weapon, len(struck), order)
    counted = order.model_copy(update={"attacks": attacks})
    laid_out = blow_planning.plan_blows(attacker, weapon, struck, counted)
    _require_allowed(attacker, laid_out, order)
    is_shared = blow_planning.shares_damage(weapon, len(struck))
    blows = []
    for swing in laid_out:
        gangs = blow_planning.rules_between(attacker, swing.victim).combat.gang_bonus > 0
        context = context_for(tx, attacker.character.id, id_of(swing.victim), gangs)
        count = len(struck) if is_shared else 1
        damage = plan_damage(attacker, weapon, swing.dice, swing.victim, order, context, count)
        blows.append(BlowWithDamage(swing, context, damage))
    return AttackPlan(attacker, weapon, order, blows, is_shared, [note] if note else [])


def require_ready(planned: AttackPlan) -> None:
    """The checks that apply to a real attack, but not to a request for its odds."""
    attacker = planned.attacker
    for victim in (blow.swing.victim for blow in planned.blows):
        if isinstance(victim, Sheet) and victim.character.body.dead:
            raise Refusal(f"{bold(victim.name)} is already dead. Pick another target.")
        if isinstance(victim, Vehicle) and not victim.hull:
            raise Refusal(f"{bold(victim.name)} is already a wreck. Pick another target.")
    if item := weapon_selection.item_of(attacker, planned.weapon):
        ammunition.require_shots(
            attacker, item, sum(b.swing.way.attacker_rolls for b in planned.blows)
        )


def _require_allowed(attacker: Sheet, laid_out: list[BlowAssignment], order: AttackOptions) -> None:
    rules = blow_planning.rules_between(attacker, laid_out[0].victim)
    if order.perfect:
        require_procedure(rules.combat.perfect_tool, rules, "bonus for the perfect tool")
    if order.gambit or order.price:
        require_procedure(rules.combat.gambits, rules, "gambits")
        gambits.validate(order, sum(each.way.is_aimed for each in laid_out))
    if order.allies:
        require_procedure(rules.combat.gang_bonus, rules, "bonus for ganging up")
    if order.hero and attacker.character.monster:
        raise Refusal("A monster has no hero points. Its victim can use `/defend hero:True`.")
    notches.read_situations(order.situation)


def sheet_of_victim(tx: Tx, victim: Victim) -> Sheet:
    return vehicles.sheet_for(tx, victim) if isinstance(victim, Vehicle) else victim


def plan_for_odds(
    tx: Tx, who: access.CharacterRef, target: str | None, order: AttackOptions
) -> tuple[AttackPlan, list[BlowOddsInput]]:
    """For odds: anyone may ask about a player's character, but a monster is its GM's secret."""
    character = access.find_character(tx, who)
    attacker = (
        access.sheet_to_act_as(tx, character.id) if character.monster else sheet_of(tx, character)
    )
    order = with_macros(tx, attacker, order)
    planned = plan(tx, attacker, targets.find(tx, attacker, target), order)
    prospects: list[BlowOddsInput] = []
    rollers = set()
    for at, blow in enumerate(planned.blows):
        victim, way, damage = blow.swing.victim, blow.swing.way, blow.damage
        asked = order.again() if at else order
        if hidden := isinstance(victim, Sheet) and is_hidden(tx, victim):
            aim = _aim_at_hidden(planned, blow, asked)
            damage = damage.model_copy(update={"reduction": 0, "exposed": ""})
        else:
            aim = _aim(tx, planned, blow, asked)
        if aim:
            # Aid is used up by the first roll that it helps.
            aim.ask = replace(aim.ask, use_aid=aim.roller.character.id not in rollers)
            rollers.add(aim.roller.character.id)
        is_open = aim.is_open if aim else not way.follows_first_blow or prospects[0].is_open
        whom, rolled = victim.name if victim else "", aim.plan() if aim else None
        unit, resists = _damage_unit(victim), None if hidden else _with_damage_effects(victim)
        prospects.append(BlowOddsInput(whom, way, rolled, damage, is_open, unit, hidden, resists))
    return planned, prospects


def shows_secrets(planned: AttackPlan, prospects: Sequence[BlowOddsInput]) -> bool:
    """Whether the odds were worked out from a monster's numbers."""
    seen = (
        b.swing.victim for b, p in zip(planned.blows, prospects, strict=True) if not p.is_hidden
    )
    return any(map(as_monster, [planned.attacker, *seen]))


def _aim_at_hidden(
    planned: AttackPlan, blow: BlowWithDamage, order: AttackOptions
) -> CombatCheck | None:
    """Plan the roll as if it had no target. None where the monster would roll."""
    if not blow.swing.way.attacker_rolls:
        return None
    aim, plain = (
        attack_check(planned.attacker, planned.weapon, None, each, blow.context)
        for each in (order, order.model_copy(update={"difficulty": None}))
    )
    aim.is_open = plain.is_open  # A difficulty only shifts the monster's own number.
    return aim


def _aim(
    tx: Tx, planned: AttackPlan, blow: BlowWithDamage, order: AttackOptions
) -> CombatCheck | None:
    attacker, weapon, victim = planned.attacker, planned.weapon, blow.swing.victim
    if blow.swing.way.attacker_rolls:
        return attack_check(attacker, weapon, victim, order, blow.context)
    if blow.swing.way.defender_rolls and isinstance(victim, Sheet):
        rival = defence_rolls.attacker_as_opponent(attacker, weapon)
        return defence_rolls.defence_check(
            victim, rival, weapon, order, AttackOptions(), blow.context, attacker
        )
    if blow.swing.way.is_dodge and victim:
        return defence_rolls.dodge_check(sheet_of_victim(tx, victim), blow.context)
    return None


def _with_damage_effects(victim: Victim | None) -> Sheet | None:
    if isinstance(victim, Sheet) and victim.effects_on("damage taken"):
        return victim.snapshot()
    return None


def _damage_unit(victim: Victim | None) -> LossUnit:
    if isinstance(victim, Vehicle):
        return "hull"
    monster = as_monster(victim)
    return "hits" if monster and harm.counts_hits(monster) else ""
