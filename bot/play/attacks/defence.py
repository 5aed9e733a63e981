"""Defending, where the rules have the player roll."""

from dataclasses import replace

from bot.play import access, scenes
from bot.play.attacks import attack_results, resolving, turn_end
from bot.play.attacks.attack_context import context_for
from bot.play.checks import macros
from bot.play.damage import harm
from bot.rules import slots
from bot.rules.attacks import blow_planning, defence_rolls, gambits
from bot.rules.attacks.attack_options import AttackOptions, as_monster
from bot.rules.attacks.attack_state import Attack, Strike
from bot.rules.attacks.attack_view import AttackView
from bot.rules.attacks.blow_planning import Way
from bot.rules.attacks.damage import plan_base_damage
from bot.rules.attacks.weapon_selection import Weapon
from bot.rules.errors import Refusal
from bot.rules.events import TextEvent
from bot.rules.fights.fight import Fight
from bot.rules.fights.fight_order import list_names
from bot.rules.scene import Scene
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, safe
from bot.store.transaction import Tx


def defend_pressed(tx: Tx, attack_id: int, for_the_rest: bool) -> list[AttackView]:
    """Roll all that wait on the presser, or let a GM roll this message's for absent players."""
    attack = attack_results.load_attack(tx, attack_id)
    shown = attack_results.sharing_message(tx, attack)
    if not (waiting := _defenders(tx, shown)):
        raise Refusal("That attack has been rolled for. Nobody is left to defend against it.")
    here = tx.under_slot(Attack, slots.waiting_attacks(attack.channel_id))
    victims = {s.victim_id for each in shown for s in each.strikes if s.way.defender_rolls}
    is_theirs = any(access.plays(tx, sheet.character) for sheet in waiting)
    if for_the_rest or (len(victims) == 1 and not is_theirs):
        chosen = [sheet for sheet in waiting if access.may_harm(tx, sheet.character)]
        rolled = _roll_all(tx, shown, chosen)
    else:
        rolled = _roll_own(tx, here) if is_theirs else []
    return _end_turns(tx, rolled, waiting)


def defend_all(tx: Tx, scene_id: int) -> list[AttackView]:
    """Roll all that wait on the presser in a fight. Its GM, with none, rolls everyone's."""
    fight = scenes.pressed(tx, Fight, scene_id, None)
    attacks = attack_results.waiting_in(tx, fight)
    if not (waiting := _defenders(tx, attacks)):
        raise Refusal("No attack is waiting for a defence.")
    rolled = _roll_own(tx, attacks)
    if (
        not rolled
        and scenes.is_scene_gm(tx, fight)
        and not access.plays_any(tx, fight.member_ids())
    ):
        rolled = _roll_all(tx, attacks, waiting)
    return _end_turns(tx, rolled, waiting)


def defend_waiting(tx: Tx, scene: Scene) -> list[AttackView]:
    """Roll every defence that waits in a scene. The caller has checked who may."""
    attacks = attack_results.waiting_in(tx, scene)
    waiting = _defenders(tx, attacks)
    return _end_turns(tx, _roll_all(tx, attacks, waiting), waiting) if waiting else []


def _defenders(tx: Tx, attacks: list[Attack]) -> list[Sheet]:
    numbers = dict.fromkeys(strike.victim_id for each in attacks for strike in each.waiting())
    return [sheet for number in numbers if (sheet := resolving.sheet_by_id(tx, number))]


def _roll_own(tx: Tx, attacks: list[Attack]) -> list[AttackView]:
    own = [sheet for sheet in _defenders(tx, attacks) if access.plays(tx, sheet.character)]
    return _roll_all(tx, attacks, own, pause_at_a_fall=True)


def _roll_all(
    tx: Tx, attacks: list[Attack], sheets: list[Sheet], pause_at_a_fall: bool = False
) -> list[AttackView]:
    """The pause is for a shield or the like, which a further hit on the fallen would forfeit."""
    rolled: dict[int, Attack] = {}
    for sheet in sheets:
        character = sheet.character
        for attack in attacks:
            if all(strike.victim_id != character.id for strike in attack.waiting()):
                continue
            stood = character.hp > 0
            _roll_defences(tx, attack, sheet, AttackOptions())
            rolled[attack.id] = attack
            fell = pause_at_a_fall and stood and character.hp <= 0
            if fell and any(o.who == sheet.name for o in attack_results.open_choices(tx, attack)):
                break
    return [attack_results.save_and_report(tx, each) for each in rolled.values()]


def _end_turns(tx: Tx, rolled: list[AttackView], waiting: list[Sheet]) -> list[AttackView]:
    """One result for each message. Refused where the presser could roll for none who wait."""
    if not rolled:
        whom = list_names([sheet.name for sheet in waiting])
        raise Refusal(f"This waits for {whom}. Their player rolls it, or a GM can for them.")
    by_message = {each.attack.message_key: each for each in rolled}
    return [turn_end.end_if_decided(tx, each) for each in by_message.values()]


def defend(tx: Tx, who: access.CharacterRef, own: AttackOptions, damage: str | None) -> AttackView:
    """Answer the latest attack that waits for them, or else roll a defence on its own."""
    # Whoever runs the scene can roll for somebody, but not spend their hero points.
    sheet = access.sheet_to_act_as(tx, who) if own.hero else access.sheet_to_harm(tx, who)
    here = tx.under_slot(Attack, slots.waiting_attacks(tx.caller.channel_id))
    number = sheet.character.id
    theirs = [each for each in here if any(s.victim_id == number for s in each.waiting())]
    attack = theirs[-1] if theirs and not damage else _standalone_attack(tx, sheet, own, damage)
    _roll_defences(tx, attack, sheet, own)
    return turn_end.end_if_decided(tx, attack_results.save_and_report(tx, attack))


def _standalone_attack(tx: Tx, sheet: Sheet, own: AttackOptions, damage: str | None) -> Attack:
    if sheet.character.monster or sheet.rules.combat.defence in ("ac", "stat"):
        against = "" if sheet.ac is None else f", against an AC of **{sheet.ac}**"
        if sheet.rules.combat.defence == "stat" and (stat := sheet.rules.combat.defence_stat):
            against = f", against a {safe(sheet.stat_name(stat))} of **{sheet.score(stat)}**"
        raise Refusal(
            f"{bold(sheet.name)} makes no defence roll in {bold(sheet.rules.name)}: whoever "
            f"attacks rolls with `/attack`{'' if sheet.character.monster else against}."
        )
    harm.require_living(sheet)
    damage = damage and macros.written_out(tx, damage)
    weapon = Weapon(name="the attack", damage=[damage] if damage else [])
    plan = plan_base_damage(damage, sheet, sheet, weapon, own) if damage else None
    if plan:
        plan.critical_times = sheet.rules.combat.critical_times
    strike = Strike(
        way=Way.DEFENCE,
        who="",
        weapon=weapon,
        victim_id=sheet.character.id,
        whom=sheet.name,
        plan=plan,
    )
    attack = Attack(
        channel_id=tx.caller.channel_id,
        who=sheet.name,
        weapon=weapon,
        order=AttackOptions(),
        user_ids=list(sheet.character.users()),
    )
    tx.add(attack).add_strike(strike)
    return attack


def _roll_defences(tx: Tx, attack: Attack, sheet: Sheet, own: AttackOptions) -> None:
    number = sheet.character.id
    context = context_for(tx, attack.attacker_id, number)
    was_dead, attacker = sheet.character.body.dead, resolving.sheet_by_id(tx, attack.attacker_id)
    for at, strike in enumerate([each for each in attack.waiting() if each.victim_id == number]):
        if was_dead:
            strike.hit, strike.fate = False, [f"{bold(sheet.name)} was already dead."]
            continue
        here, order = replace(context, allies=strike.allies), own.again() if at else own
        if fixed := strike.context:
            here = replace(here, area=fixed.area, round=fixed.round, no_armour=fixed.no_armour)
        aim = defence_rolls.defence_check(
            sheet, attack.rival, attack.weapon, attack.order, order, here, attacker
        )
        resolving.record_roll(tx, strike, resolving.roll(tx, aim))
        if strike.plan and own.armour is False:
            strike.plan.reduction = 0
        resolving.resolve_hit(tx, attack, strike)
        riposte_if_won(tx, attack, strike, sheet)
    if was_dead:
        tx.note(f"{bold(attack.who)}'s attack finds {bold(sheet.name)} already dead.")
    if not attack.waiting():
        tx.log(*(TextEvent(text=line) for line in gambits.outcome_lines(attack)))


def riposte_if_won(tx: Tx, attack: Attack, strike: Strike, sheet: Sheet) -> None:
    """In a clash, a defence that is rolled and succeeds is a hit."""
    foe = as_monster(resolving.sheet_by_id(tx, attack.attacker_id))
    won = strike.way.defender_rolls and not strike.hit and strike.roll and strike.roll.naturals
    is_clash = blow_planning.is_clash(sheet.rules, attack.weapon, attack.order)
    if won and strike.roll and is_clash and foe and not foe.is_out:
        resolving.riposte(tx, attack, sheet, foe, strike.roll.is_critical)
