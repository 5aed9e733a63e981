"""Plan the attack roll of one blow. Nothing here changes a sheet, so odds use it too."""

from copy import deepcopy
from dataclasses import dataclass, field

from bot.rules import dice
from bot.rules.abilities import Ability
from bot.rules.attacks import notches, protection
from bot.rules.attacks.attack_options import (
    AttackContext,
    AttackOptions,
    Victim,
    as_character,
    as_monster,
)
from bot.rules.attacks.blow_planning import rules_between
from bot.rules.attacks.weapon_effects import is_melee, reach_of, wielding
from bot.rules.attacks.weapon_selection import Weapon
from bot.rules.checks import check_effects
from bot.rules.checks.check import Edges, PendingEffect, Plan, Term
from bot.rules.checks.check_request import Ask
from bot.rules.checks.check_targets import CREATURE_BASE
from bot.rules.checks.opponents import Opponent
from bot.rules.checks.planning import plan_check
from bot.rules.effects.sources import SourcedEffect
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, safe
from bot.rules.vehicles import vehicle

MIN_GANG_SIZE = 3
# The target of a roll with nothing to beat, so that only a fumble misses.
NO_TARGET_NUMBER = -1_000_000


@dataclass(slots=True)
class CombatCheck:
    """A check, and what an attack changes about its plan."""

    roller: Sheet
    ask: Ask
    title: str
    rules: Ruleset
    is_open: bool = False  # there is nothing to beat: the GM judges the total
    wider_criticals: int = 0
    certain: str = ""  # why there is no roll
    notes: list[str] = field(default_factory=list)
    own_plan: Plan | None = None  # a monster's roll against AC, which is no ability check
    bonuses: list[SourcedEffect] = field(default_factory=list)

    def add_effects(self, effects: list[SourcedEffect]) -> None:
        """Add those that the check doesn't find for itself, such as the other side's."""
        for each in effects:
            if each.effect.kind == "bonus":
                self.bonuses.append(each)
            elif each.effect.kind == "advantage":
                self.ask.advantages.append(each.source)
            else:
                self.ask.disadvantages.append(each.source)

    def adjust(self, plan: Plan) -> None:
        plan.title = self.title
        check_effects.apply(plan, Edges([], []), self.bonuses)
        plan.notes += self.notes
        if self.ask.purpose == "attack" and self.rules.combat.critical:
            plan.critical, plan.fumble, plan.naturals = self.rules.combat.critical, (), "decide"
        if plan.critical and self.wider_criticals:
            step = 1 if plan.direction == "under" else -1
            edge = max(plan.critical) if step > 0 else min(plan.critical)
            wider = (edge + step * (at + 1) for at in range(self.wider_criticals))
            plan.critical += tuple(face for face in wider if face > plan.floor)
        if self.is_open:
            plan.target = NO_TARGET_NUMBER
        if self.certain:
            plan.forced, plan.notes = True, [self.certain]

    def plan(self) -> Plan:
        own = self.own_plan
        plan = deepcopy(own) if own else plan_check(self.roller, self.ask)
        self.adjust(plan)
        return plan


def ability_for(attacker: Sheet, weapon: Weapon) -> Ability:
    combat = attacker.rules.combat
    if "finesse" in weapon.traits:
        return max(combat.melee, combat.ranged, key=attacker.modifier)
    return combat.ranged if weapon.is_ranged else combat.melee


def gun_edges(weapon: Weapon, order: AttackOptions) -> Edges:
    edges = Edges([""] * (order.edge == "advantage"), [""] * (order.edge == "disadvantage"))
    if "gun" in weapon.traits and order.distance == "adjacent":
        edges.disadvantages.append("a gun fired at an adjacent foe")
    if {"rifle", "sight"} <= set(weapon.traits) and order.distance == "long":
        edges.advantages.append("a sight at long range")
    return edges


def attack_terms(
    rules: Ruleset, weapon: Weapon, order: AttackOptions, context: AttackContext
) -> list[Term]:
    allies = context.allies if order.allies is None else order.allies
    ganged = is_melee(weapon, order) and allies + 1 >= MIN_GANG_SIZE
    amounts = {
        f"{weapon.weight} weapon": rules.combat.to_hit.get(weapon.weight, 0),
        f"ganging up with {allies}": rules.combat.gang_bonus * allies * ganged,
        "modifier": order.modifier,
    }
    return [Term(name=name, amount=amount) for name, amount in amounts.items() if amount]


def attack_check(
    attacker: Sheet,
    weapon: Weapon,
    victim: Victim | None,
    order: AttackOptions,
    context: AttackContext,
) -> CombatCheck:
    rules = rules_between(attacker, victim)
    powers = notches.active_powers(attacker, weapon.notches, order.situation, context.round)
    edges = gun_edges(weapon, order)
    method = rules.combat.defence if attacker.character.monster else rules.combat.attack
    roller = wielding(attacker, weapon, powers)
    if method == "stat":
        roller = Sheet(roller.character, rules)
    ask = Ask(
        order.ability or roller.rules.combat.attack_stat or ability_for(attacker, weapon),
        "attack",
        reach=reach_of(weapon, order),
        dc=order.dc,
        difficulty=order.difficulty,
        # An area target never replaces a character's own defences.
        area=None if as_character(victim) else context.area,
        skill=order.skill,
        terms=attack_terms(rules, weapon, order, context),
        advantages=edges.advantages,
        disadvantages=edges.disadvantages,
        fits=order.fits,
        hero=order.hero,
    )
    title = weapon.name + (f" at {victim.name}" if victim else "")
    aim = CombatCheck(roller, ask, title, rules, wider_criticals=powers.count("range"))
    piercing = "piercing" in powers or order.armour is False
    if isinstance(victim, Sheet):
        guards = victim.effects_on("defence", reach=ask.reach)
        aim.add_effects(check_effects.opposing(victim.name, guards))
    if attacker.character.monster and method == "ac":
        _against_ac(aim, victim, piercing)
    elif "stat" in (method, rules.combat.attack):
        _against_stat(aim, victim, piercing)
    else:
        _set_target(aim, victim, piercing)
    if attacker.character.body.dead and attacker.character.body.farewell == "action":
        aim.certain = "A last action always succeeds"
    elif "sure" in powers:
        aim.certain = "A notch: it always hits"
    aim.is_open = aim.is_open and not aim.certain
    return aim


def _set_target(aim: CombatCheck, victim: Victim | None, piercing: bool) -> None:
    ask, rules = aim.ask, aim.rules
    method, foe = rules.combat.attack, as_monster(victim)
    if method == "check" or rules.check.direction != "over":
        if foe and rules.check.creatures == "edge":
            ask.against = Opponent.of(foe, "dex")
    elif ask.dc is not None or ask.area:
        return
    elif victim is None:
        aim.is_open = not ask.difficulty
    elif method == "opposed" and (isinstance(victim, Sheet) or victim.ac is None):
        ask.against = _defender(victim, rules, piercing)
    elif method == "hd" and foe and (monster := foe.character.monster):
        ask.dc = monster.hd + CREATURE_BASE
    else:
        ask.dc = protection.ac_against(victim, rules, piercing)


def _against_stat(aim: CombatCheck, victim: Victim | None, piercing: bool) -> None:
    """A `dc` stands for the foe's stat. With neither, the foe is an average one."""
    ask, rules = aim.ask, aim.rules
    defence, name = ask.dc, rules.stats[rules.combat.defence_stat].name
    if defence is None and victim:
        defence = protection.defence_against(victim, rules, piercing)
    if rules.check.direction == "over":
        ask.dc = ask.dc if ask.area else defence
        aim.is_open = defence is None and not (ask.area or ask.difficulty)
        return
    ask.dc = None
    if defence is None:
        aim.notes.append(f"Against {safe(name)} {CREATURE_BASE}: a `target` or `dc` gives another")
    elif defence != CREATURE_BASE:
        ask.terms.append(Term(name=f"against {name} {defence}", amount=CREATURE_BASE - defence))


def _defender(victim: Victim, rules: Ruleset, piercing: bool) -> Opponent:
    sheet = victim if isinstance(victim, Sheet) else vehicle.as_sheet(victim, rules)
    if monster := sheet.character.monster:
        return Opponent(sheet.name, monster.bonus)
    if sheet.rules.combat.defence != "opposed":
        return Opponent(sheet.name, sheet.modifier("dex") + (0 if piercing else sheet.armour))
    defence = Ask("dex", "defence", use_aid=False, armour_counts=not piercing)
    # Its effects on defence are named in the attacker's roll, so they are left out here.
    named = sum(each.effect.amount for each in sheet.effects_on("defence") if not each.effect.sides)
    return Opponent(sheet.name, plan_check(sheet, defence).bonus - named)


def _against_ac(aim: CombatCheck, victim: Victim | None, piercing: bool) -> None:
    ask, check, monster = aim.ask, aim.rules.check, aim.roller.character.monster
    assert monster
    target = ask.dc
    if target is None and ask.area:
        target = ask.area.target
        aim.notes.append(f"Area target {target}: {bold(ask.area.name)}")
    elif target is None and victim:
        target = protection.ac_against(victim, aim.rules, piercing)
    aim.is_open = target is None
    step = check.step * {"easy": -1, "hard": 1}.get((ask.difficulty or "").lower(), 0)
    bonus = dice.formula(aim.rules.combat.monster_bonus, {"hd": monster.hd, "bonus": monster.bonus})
    plan = aim.own_plan = Plan(
        who=aim.roller.name,
        title=aim.title,
        dice=check.dice,
        target=(target or 0) + step,
        terms=[Term(name="attack", amount=bonus), *ask.terms],
    )
    if check.direction == "over":
        plan.critical, plan.fumble, plan.naturals = check.critical, check.fumble, check.naturals
    aim.add_effects(aim.roller.effects_on("attack", reach=ask.reach))
    plan.offers = tuple(PendingEffect(*each) for each in aim.roller.situational_effects("attack"))
    Edges(ask.advantages, ask.disadvantages).apply_to(plan)
