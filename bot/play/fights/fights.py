"""Find a fight, keep it in sync with its members' sheets, and close it."""

from collections import Counter

from bot.play import access, scenes
from bot.play.bestiary import monster_cleanup
from bot.play.fights import aftermath, hidden_foes, morale_checks
from bot.play.rulesets import rules_for, sheet_of
from bot.play.sheets import roster
from bot.rules import slots
from bot.rules.attacks.attack_state import Attack, MeleeEngagement
from bot.rules.bestiary.monster import condition_word
from bot.rules.chases.high.state import HighChase
from bot.rules.errors import Refusal
from bot.rules.events import Event, TextEvent
from bot.rules.fights import fight_order
from bot.rules.fights.fight import Combatant, Fight
from bot.rules.fights.fight_view import FightView, public_view
from bot.rules.scene import Scene
from bot.rules.sheets import conditions, counters
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.summaries import Summary
from bot.store.transaction import Tx


def fight_with(tx: Tx, character_id: int) -> Fight | None:
    """The open fight that a character is in: this channel's, if there are several."""
    found = tx.scenes_with(Fight, character_id)
    return min(found, key=lambda each: each.channel_id != tx.caller.channel_id, default=None)


def current_fight(tx: Tx) -> Fight:
    fight = scenes.current(tx, "fight")
    assert isinstance(fight, Fight)
    return fight


def sheets_of(tx: Tx, fight: Fight) -> dict[int, Sheet]:
    characters = (tx.get(Character, each.thing_id) for each in fight.combatants)
    return {each.id: sheet_of(tx, each) for each in characters if each}


def vehicles_of(tx: Tx, fight: Fight) -> list[Vehicle]:
    return [each for number in fight.vehicle_ids if (each := tx.get(Vehicle, number))]


def members_of(tx: Tx, fight: Fight) -> dict[int, Summary]:
    """Its combatants, with no sheet loaded."""
    return tx.summaries(Character, fight.member_ids())


def sheet_for(tx: Tx, combatant: Combatant) -> Sheet:
    return sheet_of(tx, access.find_character(tx, combatant.thing_id))


def sync_combatants(tx: Tx, fight: Fight) -> None:
    """Update from the sheets. The fallen keep their turn until Next: a choice may undo the hit."""
    if fight.ended:
        return
    members, vehicles = members_of(tx, fight), tx.summaries(Vehicle, fight.vehicle_ids)
    fight.combatants = [each for each in fight.combatants if each.thing_id in members]
    fight.vehicle_ids = [each for each in fight.vehicle_ids if each in vehicles]
    for combatant in fight.combatants:
        member = members[combatant.thing_id]
        combatant.name, combatant.user_id = member.name, member.player_id
        if is_down := roster.is_out(tx, member):
            combatant.morale = "steady"
        combatant.is_out = is_down or combatant.has_given_up
    attacks = _waiting_attacks(tx, fight)
    blows = Counter(strike.victim_id for attack in attacks for strike in attack.waiting())
    latest = tx.under_slot(MeleeEngagement, slots.melees(fight.channel_id))
    attacked = {e.attacker_id for e in latest if (e.fight_id, e.round) == (fight.id, fight.round)}
    for combatant in fight.combatants:
        combatant.has_attacked = combatant.thing_id in attacked
        combatant.defences = blows[combatant.thing_id]


def react(tx: Tx, fight: Fight) -> None:
    """Catch up with a change to a member, an attack, or the chase that either side fled into."""
    sync_combatants(tx, fight)
    attackers = {attack.attacker_id for attack in _waiting_attacks(tx, fight)}
    unrevealed = (each for each in fight.combatants if each.hidden or each.reveal_as)
    if seen := [e for e in unrevealed if not e.hidden or e.target_id or e.thing_id in attackers]:
        hidden_foes.reveal(tx, fight, seen)
    if fight.is_fleeing:
        _resume_after_chase(tx, fight)
    morale_checks.check_if_due(tx, fight)


def _resume_after_chase(tx: Tx, fight: Fight) -> None:
    chase = tx.get(Scene, fight.chase_id)
    if chase and not chase.ended:
        return
    if isinstance(chase, HighChase) and chase.won is not None:
        apply_chase_result(tx, chase)
    else:
        _resume(tx, fight, "The chase is over")


def _resume(tx: Tx, fight: Fight, how: str) -> None:
    fight.is_fleeing, fight.news = False, [tx.note(f"{how}, and the fight goes on.").line()]


def build_view(tx: Tx, fight: Fight) -> FightView:
    order = rules_for(tx, fight).order
    return public_view(fight, order, sheets_of(tx, fight), vehicles_of(tx, fight))


def nudge(tx: Tx, scene_id: int) -> tuple[list[int], list[int]]:
    """The other users who are up, and those who have yet to defend."""
    fight = scenes.pressed(tx, Fight, scene_id, None)
    require_not_fleeing(fight)
    sync_combatants(tx, fight)
    defenders = [each.user_id or fight.gm_id for each in fight.defenders()]
    up, defenders = (
        [user for user in dict.fromkeys(users) if user not in (0, tx.caller.user_id)]
        for users in (fight.users_up() or ([] if defenders else [fight.gm_id]), defenders)
    )
    if not (up or defenders):
        raise Refusal("The fight is waiting only for you.")
    return up, defenders


def require_not_fleeing(fight: Fight) -> None:
    if fight.is_fleeing:
        raise Refusal("The fight waits for the chase. Finish it, or use `/chase end`.")


def _waiting_attacks(tx: Tx, fight: Fight) -> list[Attack]:
    """The attacks made in it that wait for a defence."""
    waiting = tx.under_slot(Attack, slots.waiting_attacks(fight.channel_id))
    members = fight.member_ids()
    return [
        attack
        for attack in waiting
        if members & {attack.attacker_id, *(strike.victim_id for strike in attack.waiting())}
    ]


def close(tx: Tx, fight: Fight, how: str = "") -> None:
    sync_combatants(tx, fight)
    members = members_of(tx, fight)
    for combatant in fight.combatants:
        if members[combatant.thing_id].is_monster:
            combatant.parting = condition_word(sheet_for(tx, combatant).character)
    events = [fight_order.end_event(fight, how)]
    if defenders := [each.name for each in fight.defenders()]:
        unrolled = f"Attacks on {fight_order.list_names(defenders)} still waited for a defence"
        events.append(TextEvent(text=f"{unrolled}, and do no harm."))
    for combatant in fight.visible() if fight.has_begun else ():
        member = members[combatant.thing_id]
        if member.has_conditions and not member.for_scene:
            lines = conditions.end_timed(sheet_for(tx, combatant).character)
            events += [TextEvent(text=line) for line in lines]
        if not (member.for_scene or member.dead):
            lines = counters.refill(sheet_for(tx, combatant), "fight")
            events += [TextEvent(text=line) for line in lines if not member.is_monster]
    tx.log(*events)
    fight.ended, fight.is_fleeing = True, False
    # Or the next `/defend` here, days later, would answer one of these.
    for attack in _waiting_attacks(tx, fight):
        tx.delete(attack)
    monster_cleanup.delete_unused(tx, fight.member_ids())
    events += aftermath.pass_turn(tx) if fight.has_begun else []
    fight.news = [each.line() for each in events if not each.secret]


def end(tx: Tx, scene_id: int | None = None, phase: int | None = None) -> list[Event]:
    fight = current_fight(tx) if scene_id is None else scenes.pressed(tx, Fight, scene_id, phase)
    scenes.require_scene_gm(tx, fight, "end it")
    close(tx, fight)
    return tx.events


def apply_chase_result(tx: Tx, chase: HighChase) -> None:
    """Carry the result of a chase over to the fight that it came from."""
    for fight in tx.mentioning(Fight, [chase.id], slots.open_scenes("fight")):
        if fight.chase_id != chase.id:
            continue
        sync_combatants(tx, fight)
        if chase.pursuing:
            _after_pursuit(tx, fight, chase)
        elif chase.won:
            _remove_escaped(tx, fight, chase.member_ids() - set(chase.foe_ids))
        elif fight.is_fleeing:
            _resume(tx, fight, "The party is caught")
        morale_checks.check_if_due(tx, fight)


def _remove_escaped(tx: Tx, fight: Fight, escaped_ids: set[int]) -> None:
    """Those who won the chase are out of the fight that they fled. It ends with the last one."""
    party = fight.side("party")
    if all(each.thing_id in escaped_ids or each.is_out for each in party):
        close(tx, fight, "The party got away.")
    elif gone := [each for each in party if each.thing_id in escaped_ids]:
        tx.log(left := fight_order.leave(fight, gone))
        fight.is_fleeing, fight.news = False, [left.line()]
        fight.vehicle_ids = [each for each in fight.vehicle_ids if each not in escaped_ids]
    elif fight.is_fleeing:
        _resume(tx, fight, "The chase is over")


def _after_pursuit(tx: Tx, fight: Fight, chase: HighChase) -> None:
    """The GM picks again for foes who are caught. Those who get away are gone for good."""
    fled = [e for e in fight.side("foes") if e.morale == "fled" and e.thing_id in chase.foe_ids]
    if not fled:
        _resume(tx, fight, "The chase is over")
    elif chase.won:
        for each in fled:
            each.morale, each.is_out = "broken", False
        _resume(tx, fight, "The foes are caught")
    elif fight.is_won:
        close(tx, fight, "The foes got away.")
    else:
        tx.log(fight_order.leave(fight, fled))
        _resume(tx, fight, "They got away")


def monster_sheets(tx: Tx, scene_id: int | None = None) -> tuple[int, list[Sheet]]:
    """The fight's id and its monsters, the living first. Only for its GM."""
    fight = current_fight(tx) if scene_id is None else scenes.pressed(tx, Fight, scene_id, None)
    scenes.require_scene_gm(tx, fight, "see the monsters' numbers")
    monsters = [each for each in sheets_of(tx, fight).values() if each.character.monster]
    return fight.id, sorted(monsters, key=lambda each: each.is_out)
