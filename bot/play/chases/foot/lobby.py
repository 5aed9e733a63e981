"""Opening a foot chase, and joining it."""

from bot.play import access, scenes
from bot.play.bestiary import monsters
from bot.play.chases import chase_npcs
from bot.play.chases.foot import shared
from bot.play.chases.foot.shared import log_and_advance
from bot.play.sheets.roster import hirelings_of
from bot.rules import patterns as re
from bot.rules.chases.foot import roster, rounds, track
from bot.rules.chases.foot.seat import Seat
from bot.rules.chases.foot.state import NPC_SPEEDS, FootChase, Participant, Side
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.sheets.character import Character
from bot.rules.text import NAME_LENGTH, bold, clip, code
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.transaction import Tx

_SPEED = re.compile(r"\s*+(\d{1,4})\s*+(?:'|’|[a-z.]*)\s*+", re.IGNORECASE)


def start(tx: Tx, /, npcs: str, **settings: object) -> FootChase:
    """`settings` are fields of `FootChase`, which validates them."""
    chase = scenes.begin(tx, FootChase, **settings)
    tx.note(f"{bold(tx.caller.name)} sets up a foot chase.")
    log_and_advance(tx, chase, *add_npcs(tx, chase, roster.other_side(chase.party_side), npcs))
    return chase


def join(tx: Tx, scene_id: int, side: Side) -> Seat:
    chase = scenes.pressed(tx, FootChase, scene_id, None)
    if character := access.active_character(tx, tx.caller.user_id):
        who = _participant(tx, character, side)
    else:
        name = clip(tx.caller.name, NAME_LENGTH)
        who = Participant(name=name, side=side, user_id=tx.caller.user_id)
    twin = roster.twin_of(chase, who)
    if twin and twin.side != side and chase.stage == "lobby":
        hired = {each.id for each in hirelings_of(tx, twin.character_ids)}
        along = [e for e in chase.participants if e.side != side and hired & {*e.character_ids}]
        events = [roster.change_side(chase, each) for each in (twin, *along)]
    else:
        events = [roster.join(chase, who, tx.rng_for(0))]

    def enter(hireling: Character) -> None:
        events.append(roster.join(chase, _participant(tx, hireling, side), tx.rng_for(0)))

    scenes.enter_hirelings(tx, chase, character, enter)
    log_and_advance(tx, chase, *events)
    return shared.seat_of(tx, chase)


def add_by_name(tx: Tx, chase: FootChase, name: str | int) -> None:
    """A character joins the party's side, and a monster or a band of them the other."""
    found, foes = monsters.find_existing(tx, name, chase), roster.other_side(chase.party_side)
    if isinstance(found, Vehicle):
        raise Refusal("A vehicle can't join a foot chase. Add its crew, or use `/chase start`.")
    if found is None:
        scenes.require_scene_gm(tx, chase, "add monsters")
        bands = monsters.spawn_groups(tx, str(name), chase)
        joining = [_npc(band.wanted.block.name, foes, band.monsters) for band in bands]
    else:
        character = access.sheet_to_act_as(tx, found.name).character
        joining = [_participant(tx, character, foes if character.monster else chase.party_side)]
    log_and_advance(tx, chase, *[roster.join(chase, who, tx.rng_for(0)) for who in joining])


def leave(tx: Tx, scene_id: int, phase: int) -> None:
    chase = scenes.pressed(tx, FootChase, scene_id, phase)
    track.require_lobby(chase)
    own = shared.own_participants(tx, chase)
    log_and_advance(tx, chase, *[roster.remove(chase, who) for who in own])


def average_speed(tx: Tx, scene_id: int, phase: int) -> int:
    chase = scenes.pressed(tx, FootChase, scene_id, phase)
    shared.own_participants(tx, chase)
    return chase.average_speed


def set_speed(tx: Tx, scene_id: int, phase: int, typed: str) -> None:
    """For the caller's active character, or the first that they have in the chase."""
    chase = scenes.pressed(tx, FootChase, scene_id, phase)
    own, active = shared.own_participants(tx, chase), access.active_character(tx, tx.caller.user_id)
    who = next((each for each in own if active and active.id in each.character_ids), own[0])
    if not (found := _SPEED.fullmatch(typed)):
        advice = f"Type a whole number, like `{chase.average_speed}`."
        raise Refusal(f"{code(clip(typed, 20))} is not a speed. {advice}")
    score = roster.speed_score(int(found[1]), chase.average_speed)
    log_and_advance(tx, chase, roster.set_speed(chase, who, score))


def begin(tx: Tx, scene_id: int, phase: int) -> Seat:
    chase = scenes.pressed_by_gm(tx, FootChase, scene_id, phase, "begin it")
    log_and_advance(tx, chase, *rounds.begin(chase, tx.rng_for(0)))
    return shared.seat_of(tx, chase)


def add_npcs(tx: Tx, chase: FootChase, side: Side, typed: str) -> list[Event]:
    events = []
    for npc, members in chase_npcs.create_npcs(tx, chase, typed, NPC_SPEEDS):
        who = _npc(npc.name, side, members, npc.speed)
        events.append(roster.join(chase, who, tx.rng_for(0)))
    return events


def _npc(
    name: str, side: Side, members: list[Character], speed: int = NPC_SPEEDS.usual
) -> Participant:
    return Participant(
        name=name if len(members) > 1 else members[0].name,
        side=side,
        character_ids=[each.id for each in members],
        count=len(members),
        speed=speed,
        keeps_hand=False,
        automatic=True,
    )


def _participant(tx: Tx, character: Character, side: Side) -> Participant:
    if character.monster:
        who = _npc(character.name, side, [character])
    else:
        name, user_id = character.name, character.player_id
        who = Participant(name=name, side=side, user_id=user_id, character_ids=[character.id])
    if not shared.standing_sheets(tx, who):
        raise Refusal(f"{who.named} is down and can't run. Heal them, or bring somebody else.")
    return who
