"""Make an attack, asking for consent first where the target is another player's."""

from collections.abc import Sequence

from bot.play import access, scenes, tickets
from bot.play.attacks import attack_context, attack_results, planning, resolving, targets
from bot.play.attacks.planning import AttackPlan, BlowWithDamage
from bot.play.chases.foot import attack_action
from bot.play.damage import harm, targeting
from bot.play.rulesets import sheet_of
from bot.rules.attacks import (
    ammunition,
    blow_planning,
    defence_rolls,
    gambits,
    protection,
    weapon_selection,
)
from bot.rules.attacks.attack_options import AttackOptions, Victim, as_monster, id_of
from bot.rules.attacks.attack_rolls import attack_check
from bot.rules.attacks.attack_state import Attack, DefenceContext, Strike
from bot.rules.attacks.attack_view import AttackApprovalView, AttackView
from bot.rules.attacks.weapon_effects import is_melee
from bot.rules.chases.high.state import HighChase, mark_acted
from bot.rules.errors import Refusal
from bot.rules.events import TextEvent
from bot.rules.fights.fight import Fight
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, listing
from bot.rules.things import TaggedModel
from bot.store.transaction import Tx


class PendingAttack(TaggedModel):
    """An attack on another player's character or vehicle, until they or a GM allow it."""

    TAG = "Unallowed"

    attacker_id: int
    victim_ids: list[int]
    asked_ids: list[int]
    order: AttackOptions


def attack(
    tx: Tx, who: access.CharacterRef, target: str | None, order: AttackOptions
) -> AttackView | AttackApprovalView:
    attacker = access.sheet_to_act_as(tx, who or _current_monster(tx), allow_hidden=True)
    order = planning.with_macros(tx, attacker, order)
    return start_attack(tx, attacker, targets.find(tx, attacker, target), order)


def _current_monster(tx: Tx) -> int | None:
    """The monster whose turn it is: the default attacker for a fight's GM with no character."""
    fight = scenes.open_here(tx, "fight")
    if not isinstance(fight, Fight) or not scenes.is_scene_gm(tx, fight):
        return None
    if access.active_character(tx, tx.caller.user_id):
        return None
    up = [each.thing_id for each in fight.up() if not each.user_id]
    if len(up) != 1:
        raise Refusal("Say who attacks with `character:`, or press **Attack** on the tracker.")
    return up[0]


def start_attack(
    tx: Tx, attacker: Sheet, struck: Sequence[Victim], order: AttackOptions
) -> AttackView | AttackApprovalView:
    """The caller has checked who may act as the attacker."""
    asked = [id_of(each) for each in struck if not targeting.may_attack(tx, each)]
    ids = list(map(id_of, struck))
    waiting = PendingAttack(
        attacker_id=attacker.character.id, victim_ids=ids, asked_ids=asked, order=order
    )
    return _attack_or_ask(tx, waiting)


def answer_consent(
    tx: Tx, ticket_id: int, allow: bool
) -> AttackView | AttackApprovalView | TextEvent:
    ticket, waiting = tickets.look_up(tx, ticket_id, PendingAttack)
    asked = [targeting.find_target(tx, number) for number in waiting.asked_ids]
    theirs = {id_of(each) for each in asked if targeting.may_attack(tx, each)}
    attacker = access.find_character(tx, waiting.attacker_id)
    if not theirs and (allow or not access.may_change(tx, attacker)):
        whose = listing((bold(each.name) for each in asked), "or")
        raise Refusal(f"That is for a GM to answer, or whoever plays {whose}.")
    tx.delete(ticket)
    if not allow:
        return tx.note(f"{bold(tx.caller.name)} calls off {bold(attacker.name)}'s attack.")
    waiting.asked_ids = [number for number in waiting.asked_ids if number not in theirs]
    return _attack_or_ask(tx, waiting)


def may_act(tx: Tx, sheet: Sheet) -> bool:
    return (
        not sheet.is_out
        or _fell_this_action_round(tx, sheet)
        or sheet.character.body.farewell == "action"
    )


def require_able(tx: Tx, sheet: Sheet) -> None:
    if not may_act(tx, sheet):
        body = sheet.character.body
        unless = " until **One last action** is pressed" if body.farewell == "owed" else ""
        state = "dead" if body.dead else "down"
        raise Refusal(f"{bold(sheet.name)} is {state}, and can't attack{unless}.")


def _fell_this_action_round(tx: Tx, sheet: Sheet) -> bool:
    fall = sheet.character.body.fall
    return fall is not None and fall == harm.action_round(tx, sheet)


def _attack_or_ask(tx: Tx, waiting: PendingAttack) -> AttackView | AttackApprovalView:
    attacker = sheet_of(tx, access.find_character(tx, waiting.attacker_id))
    require_able(tx, attacker)
    attack_context.reveal(tx, waiting.attacker_id)
    struck = [targeting.find_target(tx, number) for number in waiting.victim_ids]
    planned = planning.plan(tx, attacker, struck, waiting.order)
    planning.require_ready(planned)
    if not waiting.asked_ids:
        return attack_results.save_and_report(tx, run_attack(tx, planned))
    asked = [each for each in struck if id_of(each) in waiting.asked_ids]
    users = targeting.players_of(asked)
    names = [each.name for each in asked]
    return AttackApprovalView(
        tickets.issue(tx, waiting), attacker.name, planned.weapon.name, names, users
    )


def run_attack(tx: Tx, planned: AttackPlan) -> Attack:
    """Roll a planned attack. The caller reports it."""
    attacker, weapon, order = planned.attacker, planned.weapon, planned.order
    attack_action.spend_action(tx, attacker.character.id)
    for chase in tx.scenes_with(HighChase, attacker.character.id):
        if chase.acting:
            mark_acted(chase, [attacker.character.id])
    body, was_out = attacker.character.body, attacker.is_out
    victims = [blow.swing.victim for blow in planned.blows if blow.swing.victim]
    made = Attack(
        channel_id=tx.caller.channel_id,
        attacker_id=attacker.character.id,
        who=attacker.name,
        weapon=weapon,
        order=order,
        rival=defence_rolls.attacker_as_opponent(attacker, weapon)
        if attacker.character.monster
        else None,
        is_shared=planned.is_shared,
        user_ids=targeting.players_of([*victims, attacker]),
    )
    tx.add(made)
    for at, blow in enumerate(planned.blows):
        foe = as_monster(blow.swing.victim)
        if not (foe and foe.character.body.dead):
            _run_strike(tx, made, planned, blow, order.again() if at else order)
    if waiting := dict.fromkeys(bold(strike.whom) for strike in made.waiting()):
        tx.note(f"{bold(made.who)} attacks {listing(waiting)} with {bold(weapon.name)}.")
    else:
        tx.log(*(TextEvent(text=line) for line in gambits.outcome_lines(made)))
    made.notes += planned.notes
    if item := weapon_selection.item_of(attacker, weapon):
        throws = max(1, sum(each.way.attacker_rolls for each in made.strikes))
        made.notes += ammunition.consume_explosives(attacker, item, throws)
    attack_context.record_attack(tx, made, is_melee(weapon, order))
    if was_out and body.farewell == "action":
        body.farewell = "acted"
    elif was_out:
        body.fall = None
        made.notes.append(f"All act at once here: {bold(made.who)} strikes while falling.")
    return made


def _run_strike(
    tx: Tx, made: Attack, planned: AttackPlan, blow: BlowWithDamage, order: AttackOptions
) -> None:
    attacker, victim, way = planned.attacker, blow.swing.victim, blow.swing.way
    strike = Strike(
        way=way,
        attacker_id=made.attacker_id,
        who=made.who,
        weapon=made.weapon,
        victim_id=id_of(victim),
        whom=victim.name if victim else "",
        allies=blow.context.allies,
        plan=blow.damage,
    )
    made.add_strike(strike)
    if way.defender_rolls and isinstance(victim, Sheet):
        strike.context = DefenceContext(
            area=blow.context.area,
            round=blow.context.round,
            no_armour=protection.armour_bypass_reason(victim, blow.context.surprised),
        )
    if way.attacker_rolls:
        checked = resolving.roll(
            tx, attack_check(attacker, made.weapon, victim, order, blow.context)
        )
        resolving.record_roll(tx, strike, checked)
        item = weapon_selection.item_of(attacker, made.weapon)
        if item and (left := ammunition.spend(attacker, item, checked)):
            made.notes = [left]
    elif way.is_dodge and victim:
        aim = defence_rolls.dodge_check(planning.sheet_of_victim(tx, victim), blow.context)
        resolving.record_roll(tx, strike, resolving.roll(tx, aim))
    elif not way.defender_rolls:
        strike.hit = way.gm_decides or made.strikes[0].hit
    resolving.resolve_hit(tx, made, strike)
    foe = as_monster(victim)
    clash = (
        blow_planning.is_clash(attacker.rules, made.weapon, order)
        and not attacker.character.monster
    )
    if clash and foe and strike.roll and way.attacker_rolls and not strike.hit:
        resolving.riposte(tx, made, foe, attacker, strike.roll.is_fumble)
