"""A fight's turns and rounds."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.play import scenes
from bot.play.checks import checks
from bot.play.damage import harm
from bot.play.fights import fights
from bot.play.rulesets import rules_for
from bot.rules.checks.check_request import Ask
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.fights import fight_order
from bot.rules.fights.fight import Combatant, Fight, Rank
from bot.rules.fights.fight_order import EARLY, FOES, LATE
from bot.rules.rulesets.order_rules import OrderRules
from bot.rules.sheets import conditions
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, listing
from bot.store import boards
from bot.store.transaction import Tx


def next_here(tx: Tx) -> tuple[Fight, list[Event]]:
    fight = fights.current_fight(tx)
    return fight, _next(tx, fight, len(fight.done))


def next_pressed(tx: Tx, scene_id: int, phase: int, seen_done: int) -> list[Event]:
    """Return the events of dying characters that need a message of their own."""
    return _next(tx, scenes.pressed(tx, Fight, scene_id, phase), seen_done)


def end_own_turn(tx: Tx, scene_id: int, phase: int) -> list[Event]:
    """Unlike Next, it never ends anybody else's turn. The monsters are the GM's."""
    fight = scenes.pressed(tx, Fight, scene_id, phase)
    boards.require_room_for(tx, fight.member_ids())
    fights.sync_combatants(tx, fight)
    members, user_id = fights.members_of(tx, fight), tx.caller.user_id
    own = [each for each in fight.up() if members[each.thing_id].is_played_by(user_id)]
    if not own and scenes.is_scene_gm(tx, fight):
        own = [each for each in fight.up() if not each.user_id]
    if not own:
        raise _not_your_turn(fight)
    return finish(tx, fight, own)


def finish(tx: Tx, fight: Fight, finishing: Sequence[Combatant]) -> list[Event]:
    """End these combatants' part of the turn, and move on if nobody else is up."""
    if all(each in finishing for each in fight.up()):
        return advance(tx, fight)
    tx.note(f"{fight_order.list_names([each.name for each in finishing])}: turn over.")
    fight.news += _end_turns(tx, fight, finishing)
    return []


def spend_turn(tx: Tx, fight: Fight, character_id: int) -> list[Event]:
    """Use up somebody's turn this round, whether or not it has come yet."""
    boards.require_room_for(tx, fight.member_ids())
    fights.sync_combatants(tx, fight)
    if (combatant := fight.combatant(character_id)) is None:
        return []
    is_up = combatant in fight.up()
    if character_id in fight.done or (is_up and combatant.has_attacked):
        onward = "The GM presses **Fight on** for another." if fight.is_won else "Try in the next."
        raise Refusal(f"{bold(combatant.name)} has had their turn this round. {onward}")
    if is_up and not fight.is_fleeing:
        return finish(tx, fight, [combatant])
    fight.news += _end_turns(tx, fight, [combatant])
    return []


def fight_on(tx: Tx, scene_id: int, phase: int) -> list[Event]:
    """Start another round though no foe stands, as when somebody is still bleeding."""
    fight = scenes.pressed_by_gm(tx, Fight, scene_id, phase, "start another round")
    boards.require_room_for(tx, fight.member_ids())
    fights.sync_combatants(tx, fight)
    if not fight.is_won:
        raise Refusal("A foe is standing again. Use the tracker's latest buttons.")
    fight.news = _end_turns(tx, fight, fight.visible())
    return _new_round(tx, fight)


def _next(tx: Tx, fight: Fight, seen_done: int) -> list[Event]:
    """Players finish their own part of a turn; the fight's GM can finish all of it."""
    boards.require_room_for(tx, fight.member_ids())  # Sheets may have grown since they joined.
    fights.sync_combatants(tx, fight)
    fights.require_not_fleeing(fight)
    if not fight.has_begun:
        scenes.require_scene_gm(tx, fight, "begin it")
        return _begin(tx, fight)
    members, user_id = fights.members_of(tx, fight), tx.caller.user_id
    own = [each for each in fight.in_turn() if members[each.thing_id].is_played_by(user_id)]
    if finishing := [each for each in own if each in fight.up()]:
        return finish(tx, fight, finishing)
    if fight.is_won and not fight.up() and not fight_order.next_turn_rank(fight):
        raise Refusal("No foe is left standing. The fight's GM presses **End**, or **Fight on**.")
    # A GM who also plays mustn't skip the others by pressing twice.
    pressed_twice = any(each.thing_id in fight.done[seen_done:] for each in own)
    if own and fight.up() and (pressed_twice or not scenes.is_scene_gm(tx, fight)):
        raise Refusal(f"Your turn is over. The fight is waiting for {awaited_names(fight)}.")
    if not own and not scenes.is_scene_gm(tx, fight):
        raise _not_your_turn(fight)
    return advance(tx, fight)


def _not_your_turn(fight: Fight) -> Refusal:
    return Refusal(
        f"It isn't your turn: the fight is waiting for {awaited_names(fight)}. "
        "**Nudge** calls them, and its GM can press **Next** for anyone."
    )


def awaited_names(fight: Fight) -> str:
    return fight_order.list_names([each.name for each in fight.up()]) or "its GM"


def _begin(tx: Tx, fight: Fight) -> list[Event]:
    if all(each.is_out for each in fight.visible()):
        raise Refusal("Nobody who can fight is here. Press **Join**, or use `/combat add`.")
    tx.log(fight_order.start_event(fight))
    fight.news = []
    ambushers = fight.side(fight.ambushers) if fight.ambushers else []
    if all(each.is_out for each in ambushers):
        return _new_round(tx, fight)
    fight.in_ambush = True
    _ready_slow_attacks(tx, fight, ambushers)
    return []


def advance(tx: Tx, fight: Fight) -> list[Event]:
    """Move to the next turn that anybody can take. A fight that is won starts no new round."""
    fights.sync_combatants(tx, fight)
    fight.news = _end_turns(tx, fight, fight.in_turn())
    for combatant in fight.combatants:
        combatant.rolled = ""
    turn = None if fight.in_ambush else fight_order.next_turn_rank(fight)
    if turn is None and fight.is_won:
        return []
    if turn is None:
        if not fight.in_ambush:
            # Time also passes for those who had no turn.
            fight.news += _end_turns(tx, fight, fight.visible())
        return _new_round(tx, fight)
    fight.turn = turn
    tx.note(f"Round {fight.round} of the fight: {awaited_names(fight)} to act.")
    return []


def _end_turns(tx: Tx, fight: Fight, combatants: Iterable[Combatant]) -> list[str]:
    members, events = fights.members_of(tx, fight), []
    for combatant in combatants:
        if combatant.thing_id not in fight.done:
            fight.done.append(combatant.thing_id)
            if members[combatant.thing_id].has_conditions:
                events += conditions.pass_round(fights.sheet_for(tx, combatant).character)
    tx.log(*events)
    return [event.line() for event in events]


def _new_round(tx: Tx, fight: Fight) -> list[Event]:
    fight.round += 1
    fight.in_ambush, fight.turn, fight.done = False, None, []
    tx.note(f"Round {fight.round} of the fight begins.")
    announced: list[Event] = []
    down = {each.id for each in fights.members_of(tx, fight).values() if each.may_be_down}
    for sheet in [fights.sheet_for(tx, each) for each in fight.visible() if each.thing_id in down]:
        events = harm.start_round(tx, sheet)
        if sheet.character.body.dying_rounds:
            fight.news += [event.line() for event in events]
        else:
            announced += events
    fights.sync_combatants(tx, fight)
    every_round = rules_for(tx, fight).order.every_round
    for combatant in fight.combatants:
        if every_round or combatant.pinned:
            combatant.rank = None
    rank_newcomers(tx, fight)
    _ready_slow_attacks(tx, fight, fight.visible())
    fight.turn = fight_order.next_turn_rank(fight)
    return announced


def _ready_slow_attacks(tx: Tx, fight: Fight, combatants: Sequence[Combatant]) -> None:
    members = fights.members_of(tx, fight)
    for each in combatants:
        if not members[each.thing_id].is_monster:
            continue
        each.readying = fight_order.slow_attacks(fights.sheet_for(tx, each).character)
        if each.readying and not each.is_out:
            tx.note(f"{bold(each.name)} readies {listing(map(bold, each.readying), 'or')}.")


def rank_newcomers(tx: Tx, fight: Fight) -> None:
    """Roll for everyone who has no place in the order yet."""
    if fight.round == 0:
        return
    order = rules_for(tx, fight).order
    place = _by_initiative if order.method == "initiative" else _by_sides
    for each in fight.combatants:
        each.rank = each.rank or each.pinned
    unplaced = [each for each in fight.combatants if each.rank is None]
    for _, members in groupby(unplaced, lambda each: each.band):
        band = list(members)
        rank, band[0].rolled = place(tx, band, fights.sheet_for(tx, band[0]), order)
        for combatant in band:
            combatant.rank = rank


def _by_initiative(
    tx: Tx, band: Sequence[Combatant], sheet: Sheet, order: OrderRules
) -> tuple[Rank, str]:
    monster = sheet.character.monster
    who = f"{monster.kind} ×{len(band)}" if monster and len(band) > 1 else sheet.name
    rolled = fight_order.roll_initiative(sheet, who, order, tx.rng_for(band[0].user_id))
    rolled.secret = band[0].hidden
    tx.log(rolled)
    return fight_order.rank_from(rolled, band[0].band), "" if monster else rolled.work()


def _by_sides(
    tx: Tx, band: Sequence[Combatant], sheet: Sheet, order: OrderRules
) -> tuple[Rank, str]:
    if band[0].side == "foes":
        return FOES, ""
    if all(each.is_out or each.hidden for each in band):
        return LATE, ""
    checked = checks.roll_for(tx, sheet, Ask(order.sides_ability, "initiative"))
    shown = f"**{checked.total}** vs {checked.goal()}"
    return (EARLY if checked.success else LATE), shown
