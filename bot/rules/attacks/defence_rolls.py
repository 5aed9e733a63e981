"""Plan a defence roll, or a roll to dodge a spread."""

from bot.rules.attacks import notches, protection, weapon_selection
from bot.rules.attacks.attack_options import AttackContext, AttackOptions, DamageKind
from bot.rules.attacks.attack_rolls import CombatCheck, attack_terms, gun_edges
from bot.rules.attacks.weapon_effects import reach_of, wielding
from bot.rules.attacks.weapon_selection import Weapon
from bot.rules.checks import check_effects
from bot.rules.checks.check import Term
from bot.rules.checks.check_request import Ask
from bot.rules.checks.opponents import Opponent
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold


def attacker_as_opponent(attacker: Sheet, weapon: Weapon) -> Opponent:
    return Opponent.of(attacker, "dex" if weapon.is_ranged else "str")


def defence_check(
    victim: Sheet,
    rival: Opponent | None,
    weapon: Weapon,
    order: AttackOptions,
    own: AttackOptions,
    context: AttackContext,
    attacker: Sheet | None = None,
) -> CombatCheck:
    """`order` is the attacker's, so its edge and modifiers count the other way round."""
    rules = victim.rules
    theirs, edges = gun_edges(weapon, order), gun_edges(Weapon(name="", damage=[]), own)
    terms = attack_terms(rules, weapon, order, context)
    for term in terms:
        term.amount = -term.amount
    if own.modifier:
        terms.append(Term(name="modifier", amount=own.modifier))
    faces_rival = (
        not context.area if rules.combat.defence == "opposed" else rules.check.creatures == "edge"
    )
    ask = Ask(
        own.ability or order.ability or rules.combat.defence_stat or "dex",
        "defence",
        reach=reach_of(weapon, order),
        dc=own.dc if order.dc is None else order.dc,
        difficulty=own.difficulty or order.difficulty,
        area=context.area,
        skill=own.skill,
        terms=terms,
        advantages=edges.advantages
        + [why or "the foe's disadvantage" for why in theirs.disadvantages],
        disadvantages=edges.disadvantages
        + [why or "the foe's advantage" for why in theirs.advantages],
        against=rival if faces_rival else None,
        fits=own.fits,
        hero=own.hero,
    )
    name = victim.stat_name(ask.ability)
    aim = CombatCheck(victim, ask, name if ask.ability in rules.stats else f"{name} defence", rules)
    if attacker:
        foes = wielding(attacker, weapon).effects_on("attack", reach=ask.reach)
        aim.add_effects(check_effects.opposing(attacker.name, foes))
    said = own.armour if order.armour is None else order.armour
    _apply_armour(aim, own.kind or order.kind or weapon.kind, said, context)
    held = [notch for each in weapon_selection.carried(victim) for notch in each.notches]
    if "guard" in notches.active_powers(victim, held, own.situation, context.round):
        aim.certain = "A notch: their weapon blocks it"
    return aim


def _apply_armour(
    aim: CombatCheck, kind: DamageKind | None, said: bool | None, context: AttackContext
) -> None:
    victim = aim.roller
    ward = protection.ward(victim, kind)
    useless = "" if said is not False else "it doesn't help against this"
    if said is None and aim.rules.combat.defence == "check":
        now = protection.armour_bypass_reason(victim, context.surprised)
        useless = now if context.no_armour is None else context.no_armour
        if kind and not ward and not useless:
            useless = f"it doesn't help against {kind}"
    if useless:
        aim.ask.armour_counts = False
        if victim.worn or victim.shield or ward:
            aim.notes.append(f"No armour: {useless}")
    elif ward:
        aim.roller = protection.with_ward_as_armour(victim, ward)
        aim.notes.append(f"{bold(ward.name)}: armour against {kind}")


def dodge_check(bystander: Sheet, context: AttackContext) -> CombatCheck:
    return CombatCheck(
        bystander, Ask("dex", area=context.area), "DEX check to dodge", bystander.rules
    )
