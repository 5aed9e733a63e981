"""The one-press attacks of a fight: a player's own, and the GM's for all who are up."""

from collections import Counter
from collections.abc import Iterator

from bot.play import scenes
from bot.play.attacks import attack_context, attack_results, attacking, planning, turn_end
from bot.play.fights import fight_turns, fights
from bot.rules.attacks import weapon_selection
from bot.rules.attacks.attack_options import AttackOptions
from bot.rules.attacks.attack_view import AttackApprovalView, AttackView
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.fights.fight import Combatant, Fight
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, fold
from bot.store import boards
from bot.store.transaction import Tx


def quick_attack(tx: Tx, scene_id: int, phase: int) -> AttackView | AttackApprovalView:
    fight = _load_fight(tx, scene_id, phase)
    members = fights.members_of(tx, fight)
    own = [each for each in fight.up() if members[each.thing_id].is_played_by(tx.caller.user_id)]
    if not own:
        raise Refusal(
            f"It isn't your turn: the fight is waiting for {fight_turns.awaited_names(fight)}. "
            "`/attack` works at any time."
        )
    if not (fresh := _yet_to_attack(tx, fight, own)):
        raise Refusal(
            f"{bold(own[0].name)} has attacked this turn. End the turn, or `/attack` again."
        )
    attacker, sheets = fresh[0], fights.sheets_of(tx, fight)
    if not (standing := _opponents(fight, attacker, sheets)):
        raise Refusal("No foe is standing. End your turn, or name a target with `/attack`.")
    target = sheets[attacker.target_id if attacker.target_id in standing else standing[0]]
    if not (plan := next(_plans(tx, fight, attacker, target), None)):
        raise Refusal(f"{bold(attacker.name)} has no weapon ready. Choose one with `/attack`.")
    made = attacking.start_attack(tx, plan.attacker, [target], plan.order)
    return turn_end.end_when_decided(tx, fight, made) if isinstance(made, AttackView) else made


def foes_attack(tx: Tx, scene_id: int, phase: int) -> tuple[list[AttackView], list[Event]]:
    """Attack with all of the GM's who are up and haven't. Also return what a new round says."""
    fight = _load_fight(tx, scene_id, phase)
    scenes.require_scene_gm(tx, fight, "attack with the foes")
    if not (theirs := [each for each in fight.up() if not each.user_id]):
        raise Refusal("It isn't the foes' turn. `/attack` with `character` works at any time.")
    attackers = _yet_to_attack(tx, fight, theirs)
    sheets, made = fights.sheets_of(tx, fight), list[AttackView]()
    for attacker in attackers:
        standing = _opponents(fight, attacker, sheets)
        if not standing or sheets[attacker.thing_id].is_out:
            continue
        target = sheets[_share_target(fight, attacker, standing, sheets)]
        if plan := next(_plans(tx, fight, attacker, target), None):
            attack = attacking.run_attack(tx, plan)
            attack.group_id = made[0].attack.id if made else attack.id
            attack.ends_turn = fight.id, fight.round
            made.append(attack_results.save_and_report(tx, attack))
    if made:
        announced = turn_end.end_if_decided(tx, made[0]).announced
        return [attack_results.view(tx, each.attack) for each in made], announced
    if attack_results.waiting_in(tx, fight):
        raise Refusal("The foes have attacked, and a defence is still to be rolled.")
    return [], turn_end.end_turns(tx, fight, 0)


def _load_fight(tx: Tx, scene_id: int, phase: int) -> Fight:
    fight = scenes.pressed(tx, Fight, scene_id, phase)
    boards.require_room_for(tx, fight.member_ids())
    fights.sync_combatants(tx, fight)
    fights.require_not_fleeing(fight)
    return fight


def _yet_to_attack(tx: Tx, fight: Fight, some: list[Combatant]) -> list[Combatant]:
    return [each for each in some if not attack_context.has_attacked(tx, fight, each.thing_id)]


def _opponents(fight: Fight, attacker: Combatant, sheets: dict[int, Sheet]) -> list[int]:
    others = (
        each for each in fight.visible() if each.side != attacker.side and not each.has_given_up
    )
    return [each.thing_id for each in others if not sheets[each.thing_id].is_out]


def _share_target(
    fight: Fight, attacker: Combatant, standing: list[int], sheets: dict[int, Sheet]
) -> int:
    """Its last target, or else whoever has the fewest attackers."""
    if attacker.target_id in standing:
        return attacker.target_id
    allies = (each for each in fight.side(attacker.side) if not sheets[each.thing_id].is_out)
    attackers = Counter(each.target_id for each in allies)
    return min(standing, key=attackers.__getitem__)


def _plans(
    tx: Tx, fight: Fight, attacker: Combatant, target: Sheet
) -> Iterator[planning.AttackPlan]:
    """The attacks that can be made now, best first. A slow one must have been announced."""
    sheet, readied = fights.sheet_for(tx, attacker), set(map(fold, attacker.readying))
    last = attack_context.last_attack(tx, fight, attacker.thing_id)
    for weapon in weapon_selection.by_preference(sheet, last.weapon if last else ""):
        if weapon.slow and fold(weapon.name) not in readied:
            continue
        try:
            plan = planning.plan(tx, sheet, [target], AttackOptions(weapon=weapon.name))
            planning.require_ready(plan)
        except Refusal:  # Out of shots, say.
            continue
        yield plan
