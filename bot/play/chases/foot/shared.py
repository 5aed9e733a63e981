"""What all of the foot chase's use cases share."""

from contextlib import suppress
from functools import partial

from bot.play import access, scenes
from bot.play.bestiary import monster_cleanup
from bot.play.chases import chase_npcs, guest_cleanup
from bot.play.checks import checks
from bot.play.rulesets import rules_for, sheet_of
from bot.rules.chases.foot import roster, rounds
from bot.rules.chases.foot.seat import Seat
from bot.rules.chases.foot.state import FootChase, Participant
from bot.rules.chases.foot.view import FootView, public_view
from bot.rules.checks.check import CheckRolled
from bot.rules.checks.check_request import Ask
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.store.transaction import Tx


def build_view(tx: Tx, chase: FootChase) -> FootView:
    return public_view(chase)


def log_and_advance(tx: Tx, chase: FootChase, *events: Event) -> None:
    """Log what a press did, then play on until somebody has a choice to make."""
    tx.log(*events)
    lend_sheets(tx, chase)
    following = _sync_with_sheets(tx, chase)
    following += rounds.advance_automatically(chase, tx.rng_for(0), partial(tackle, tx, chase))
    tx.log(*following)
    rounds.retell(chase, [*events, *following])
    if chase.ended:
        monster_cleanup.delete_orphans(tx)
        guest_cleanup.delete_unused(tx)


def tackle(tx: Tx, chase: FootChase, chaser: Participant) -> CheckRolled:
    return checks.roll_for(tx, sheet_for(tx, chase, chaser), Ask("str"))


def lend_sheets(tx: Tx, chase: FootChase) -> None:
    """Once the chase has begun, a player with no character needs a sheet to fight with."""
    for who in chase.on_track() if chase.round and not chase.ended else []:
        if who.user_id and not who.character_ids:
            with suppress(Refusal):  # In a campaign that is full, they can still run.
                lent = chase_npcs.sheet_for_guest(tx, chase, who.user_id, who.name)
                who.character_ids, who.is_guest = [lent.id], True


def standing_sheets(tx: Tx, who: Participant) -> list[Sheet]:
    """The sheets of a participant's characters that are not down."""
    found = (tx.get(Character, number) for number in who.character_ids)
    sheets = (sheet_of(tx, character) for character in found if character)
    return [sheet for sheet in sheets if sheet.character.hp and not sheet.is_out]


def sheet_for(tx: Tx, chase: FootChase, who: Participant) -> Sheet:
    if sheets := standing_sheets(tx, who):
        return sheets[0]
    return Sheet.average(who.name, rules_for(tx, chase), who.user_id)


def is_own(tx: Tx, who: Participant) -> bool:
    if not who.user_id:
        return False
    found = (tx.get(Character, number) for number in who.character_ids)
    return who.user_id == tx.caller.user_id or any(c and access.plays(tx, c) for c in found)


def own_participants(tx: Tx, chase: FootChase) -> list[Participant]:
    if found := [each for each in chase.participants if is_own(tx, each)]:
        return found
    how = "one of the **Join** buttons" if chase.stage == "lobby" else "**Join** between rounds"
    raise Refusal(f"You aren't in this chase. Press {how}, or use `/chase add`.")


def require_control(tx: Tx, chase: FootChase, who: Participant) -> Participant:
    if not is_own(tx, who) and not scenes.is_scene_gm(tx, chase):
        raise Refusal(f"That is for {who.named} to choose, or for this chase's GM.")
    return who


def seat_of(tx: Tx, chase: FootChase, number: int = 0, stays: bool = False) -> Seat:
    """The caller's view, showing the hand that is awaited, or `number`'s if none or `stays`."""
    # One of the campaign's GMs may be only a player here, and isn't shown an NPC's hand unasked.
    has_npcs = tx.caller.user_id == chase.gm_id
    hands = [
        each
        for each in chase.participants
        if is_own(tx, each) or (has_npcs and not each.user_id and not each.automatic)
    ]
    named = [each for each in chase.participants if each.number == number]
    waiting, up = chase.waiting_for(), chase.up()
    # Playing for somebody absent lasts to the end of their turn.
    due = [each for each in waiting if each in hands or (each in named and each is up)]
    preferred = [*named, *due] if stays else [*due, *(each for each in named if each in hands)]
    who = next(iter([*preferred, *hands, *named]), None)
    return Seat(chase, scenes.phase_of(tx, chase), scenes.is_scene_gm(tx, chase), who, hands)


def _sync_with_sheets(tx: Tx, chase: FootChase) -> list[Event]:
    events: list[Event] = []
    for who in [each for each in chase.participants if each.character_ids]:
        sheets = standing_sheets(tx, who)
        if len(who.character_ids) > 1:
            who.count = len(sheets) or who.count
        elif character := tx.get(Character, who.character_ids[0]):
            who.name, who.user_id = character.name, character.player_id
        if found := [each for number in who.character_ids if (each := tx.get(Character, number))]:
            who.is_slain = all(each.body.dead for each in found)
        if not sheets and who.status == "in" and not chase.ended:
            in_lobby = chase.stage == "lobby"
            events.append(
                roster.remove(chase, who) if in_lobby else roster.stop(chase, who, "goes down and ")
            )
    return events
