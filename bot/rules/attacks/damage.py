"""The damage of one blow: planned first, so that odds can read it, and then rolled."""

from bot.rules import dice
from bot.rules.attacks import notches, protection
from bot.rules.attacks.attack_options import AttackContext, AttackOptions, Victim
from bot.rules.attacks.attack_rolls import ability_for
from bot.rules.attacks.blow_planning import rules_between
from bot.rules.attacks.weapon_effects import reach_of, wielding
from bot.rules.attacks.weapon_selection import Weapon
from bot.rules.chance import Rng
from bot.rules.damage.harm import is_natural_one
from bot.rules.effects.sources import SourcedEffect
from bot.rules.sheets.character import MOST_HP
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import clip, safe
from bot.rules.things import StoredModel

_MOST_DICE_SHOWN = 12
_WORK_LENGTH = 300
_SUM_LENGTH = 800


class DamagePlan(StoredModel):
    dice: str
    values: dict[str, int] = {}  # for the names in `dice`
    paired: bool = False
    best_of: int = 1  # an explosive rolls once for each victim
    extras: list[tuple[str, str]] = []  # more dice, each with its reason
    bonuses: list[tuple[str, int]] = []  # flat amounts from effects, each with its source
    modifier: int = 0
    modifier_name: str = ""
    exposed: str = ""
    times: int = 1
    critical_times: int = 2
    by_natural: dict[str, int] = {}
    reduction: int = 0
    magic: bool = False

    @property
    def is_one_roll(self) -> bool:
        return not (self.paired or self.best_of > 1 or self.extras)

    @property
    def flat(self) -> int:
        return self.modifier + sum(amount for _, amount in self.bonuses)

    def add_effect(self, found: SourcedEffect) -> None:
        source, effect = found
        if effect.sides:
            self.extras.append((source, effect.size.removeprefix("+")))
        else:
            self.bonuses.append((source, effect.amount))

    def multiplier(self, critical: bool) -> int:
        return self.times * (self.critical_times if critical else 1)

    def dealt(self, rolled: int, critical: bool, natural: int) -> int:
        """The damage dealt, given the dice's sum and the attacker's natural roll."""
        hit = rolled * self.multiplier(critical) + self.by_natural.get(str(natural), 0)
        return max(0, min(hit - self.reduction, MOST_HP))


class DamageRoll(StoredModel):
    work: str  # Markdown
    total: int
    lone_one: bool = False


def plan_damage(
    attacker: Sheet,
    weapon: Weapon,
    rolled: str,
    victim: Victim | None,
    order: AttackOptions,
    context: AttackContext,
    victims: int = 1,
) -> DamagePlan:
    combat = rules_between(attacker, victim).combat
    powers = notches.active_powers(attacker, weapon.notches, order.situation, context.round)
    plan = plan_base_damage(rolled, attacker, victim, weapon, order)
    plan.paired = "paired" in weapon.traits
    plan.best_of = victims if "explosive" in weapon.traits else 1
    armed = wielding(attacker, weapon, powers)
    for found in armed.effects_on("damage", reach=reach_of(weapon, order)):
        plan.add_effect(found)
    plan.times = 2 ** powers.count("double")
    plan.critical_times = 3 if "cruel" in powers else combat.critical_times
    plan.by_natural = combat.natural_damage
    if order.perfect and combat.perfect_tool:
        plan.extras.insert(0, ("perfect tool", combat.perfect_tool))
    if "piercing" in powers:
        plan.reduction = 0
    ability = order.ability or ability_for(attacker, weapon)
    # Dice that already name an ability, like `1d8+str`, don't get it twice.
    has_ability = not dice.parse(rolled).names.isdisjoint(attacker.character.abilities)
    adds = combat.adds_modifier and (combat.ranged_adds_modifier or not weapon.is_ranged)
    if adds and not attacker.character.monster and not has_ability:
        plan.modifier, plan.modifier_name = attacker.modifier(ability), ability.upper()
    return plan


def plan_base_damage(
    rolled: str, source: Sheet, victim: Victim | None, weapon: Weapon, order: AttackOptions
) -> DamagePlan:
    """The part that needs no attacker. `source` gives the names that the dice may use."""
    values = source.values() if dice.parse(rolled).names else {}
    # Bad dice are refused now, not only when they hit.
    roll = dice.roller.parse_single(rolled)
    dice.roller.evaluate(roll.node, [1] * len(roll.pools), values, rolled)
    plan = DamagePlan(dice=rolled, values=values, magic=(order.kind or weapon.kind) == "magic")
    if order.armour is not False:
        plan.reduction = protection.reduction(victim)
    is_large = weapon.slow if order.large is None else order.large
    if is_large and isinstance(victim, Sheet) and protection.is_exposed(victim):
        plan.exposed = victim.rules.combat.exposed
    return plan


def pair_total(first: int, second: int) -> int:
    return first + second if first == second else max(first, second)


def roll_damage(plan: DamagePlan, rng: Rng) -> DamageRoll:
    """Roll the damage that all victims of a blast share. `exposed` is rolled per victim."""
    count = 2 if plan.paired else plan.best_of
    rolls = [dice.roll_one(plan.dice, rng, plan.values) for _ in range(count)]
    totals = [each.total for each in rolls]
    total, work = max(totals), _format_roll(rolls[0])
    if plan.paired:
        total = pair_total(*totals)
        how = "doubles, added" if totals[0] == totals[1] else "the better"
        work = f"{work} and {_format_roll(rolls[1])}, {how}"
    elif count > 1:
        work = f"{safe(plan.dice)} each ({', '.join(map(str, totals))}), the highest"
    damage = DamageRoll(
        work=work, total=total, lone_one=plan.is_one_roll and is_natural_one(rolls[0])
    )
    for reason, more in plan.extras:
        damage = add_dice(damage, more, reason, rng)
    for reason, amount in (plan.modifier_name, plan.modifier), *plan.bonuses:
        damage = add_flat(damage, amount, reason) if amount else damage
    damage.work = _shortened(damage.work)
    return damage


def _shortened(work: str) -> str:
    """Leave the last addends out of a long sum, so that its total is still shown."""
    if len(work) <= _SUM_LENGTH:
        return work
    return work[: max(work.rfind(sign, 0, _SUM_LENGTH) for sign in (" + ", " − "))] + " + …"


def add_flat(damage: DamageRoll, amount: int, reason: str) -> DamageRoll:
    work = f"{damage.work} {'−' if amount < 0 else '+'} {abs(amount)} {safe(reason)}"
    return DamageRoll(work=work, total=damage.total + amount, lone_one=damage.lone_one)


def add_dice(damage: DamageRoll, more: str, reason: str, rng: Rng) -> DamageRoll:
    rolled = dice.roll_one(more, rng)
    shown = _format_roll(rolled)
    added = f"− {shown.lstrip('-−')}" if more.startswith("-") else f"+ {shown}"
    work = f"{damage.work} {added} {safe(reason)}"
    return DamageRoll(work=work, total=damage.total + rolled.total)


def _format_roll(rolled: dice.Rolled) -> str:
    return clip(dice.work(rolled, _MOST_DICE_SHOWN), _WORK_LENGTH)
