"""Setting up a race, and the presses on its board."""

from bot.play import access, scenes
from bot.play.bestiary import monster_cleanup, monsters
from bot.play.chases import chase_npcs, guest_cleanup
from bot.play.chases.race import orders, shots
from bot.play.rulesets import rules_for, sheet_of
from bot.rules.attacks.attack_view import AttackView
from bot.rules.chases.race import beats, finish, lobby, tricks
from bot.rules.chases.race.panel import BEAT_ORDERS
from bot.rules.chases.race.state import Race, Racer
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import NAME_LENGTH, bold, clip, listing, plural
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.transaction import Tx


def start(tx: Tx, feet: int, npcs: str | None, lead: int, party_flees: bool) -> Race:
    length = lobby.segments(feet)
    if lead >= length:
        raise Refusal(
            f"{feet:,} feet is {plural(length, 'segment')}, so the quarry would start at the "
            "goal. Give a shorter lead or a longer distance."
        )
    race = scenes.begin(tx, Race, length=length, lead=lead, party_flees=party_flees)
    tx.note(f"{bold(tx.caller.name)} sets up a race.")
    if npcs:
        _join_npcs(tx, race, npcs)
    return race


def add_npcs(tx: Tx, scene_id: int, phase: int, typed: str) -> None:
    race = scenes.pressed_by_gm(tx, Race, scene_id, phase, "add NPCs")
    if not typed.strip(" ,;\n"):
        raise Refusal("Name at least one racer, like `Raider x2, Hound fast`.")
    _join_npcs(tx, race, typed)


def add_by_name(tx: Tx, race: Race, name: str | int) -> None:
    found = monsters.find_existing(tx, name, race)
    if isinstance(found, Vehicle):
        raise Refusal("This race is run on foot. Vehicles can run in `/chase start`.")
    if found is None:
        scenes.require_scene_gm(tx, race, "add monsters")
        sheets = [sheet_of(tx, monster) for monster in monsters.spawn(tx, str(name))]
    else:
        sheets = [access.sheet_to_act_as(tx, found.name)]
    tx.log(*[lobby.join(race, _racer(sheet)) for sheet in sheets])
    advance_race(tx, race)


def press(tx: Tx, scene_id: int, phase: int, action: str) -> list[AttackView]:
    """Returns the attacks that it rolled."""
    race = scenes.pressed(tx, Race, scene_id, phase)
    made = []
    if action == "join":
        character = access.active_character(tx, tx.caller.user_id)
        unlisted = Racer(user_id=tx.caller.user_id, name=clip(tx.caller.name, NAME_LENGTH))
        tx.log(lobby.join(race, _racer(sheet_of(tx, character)) if character else unlisted))
        scenes.enter_hirelings(
            tx, race, character, lambda each: tx.log(lobby.join(race, _racer(sheet_of(tx, each))))
        )
    elif action == "begin":
        scenes.require_scene_gm(tx, race, "begin it")
        tx.log(lobby.begin(race))
    elif action == "others":
        scenes.require_scene_gm(tx, race, "play for the rest")
        tx.note(f"{bold(tx.caller.name)} plays for the rest.")
        made = shots.roll_all(tx, race, race.open_shots())
        tx.log(*beats.decide_for_the_rest(race, tx.rng_for))
    elif action == "shot":
        made = [shots.roll(tx, race, shots.own_shot(tx, race, needs_shooter=True))]
    elif action == "settled":
        shots.settle(tx, race, shots.own_shot(tx, race, needs_shooter=False))
    elif action == "autopilot":
        own = _own_racers(tx, race)
        is_on = not any(each.autopilot for each in own)
        tx.log(*(tricks.set_autopilot(each, is_on) for each in own))
    else:
        racer = _own_racer(tx, race, action)
        if action == "trip":
            action = f"trip {next((each.number for each in tricks.within_reach(race, racer)), 0)}"
        orders.apply_order(tx, race, racer, action)
    advance_race(tx, race)
    return made


def choose_for_awaited(tx: Tx, race: Race) -> None:
    """At a deadline: roll the players' shots, dodge, run on, and take the fastest pace."""
    by_racers = [each for each in race.open_shots() if each.shooter]
    theirs = [each for each in by_racers if not race.racer(each.shooter).is_automatic]
    late = race.undecided()
    if not (late or theirs):
        return
    shots.roll_all(tx, race, theirs)
    if late:
        tx.note(f"The usual choice is made for {listing(bold(each.name) for each in late)}.")
        tx.log(*beats.decide_for_the_rest(race, tx.rng_for))
    advance_race(tx, race)


def decide(tx: Tx, race: Race, party_won: bool) -> None:
    tx.log(finish.decide(race, party_won))


def order_from_panel(tx: Tx, scene_id: int, phase: int, number: int, action: str) -> list[Event]:
    """The private menu isn't redrawn with the board, so most orders skip the phase check."""
    race = scenes.pressed(tx, Race, scene_id, phase if action in BEAT_ORDERS else None)
    orders.apply_order(tx, race, race.racer(number), action)
    advance_race(tx, race)
    return tx.events


def advance_race(tx: Tx, race: Race) -> None:
    for racer in race.racers:
        if race.round and racer.user_id and not racer.thing_id:
            racer.thing_id = chase_npcs.sheet_for_guest(tx, race, racer.user_id, racer.name).id
        if not racer.thing_id:
            racer.build = lobby.build_of(Sheet.average(racer.name, rules_for(tx, race)))
        elif character := tx.get(Character, racer.thing_id):
            sheet = sheet_of(tx, character)
            racer.name, racer.build, racer.is_down = sheet.name, lobby.build_of(sheet), sheet.is_out
            racer.is_dead = character.body.dead
            racer.user_id = racer.user_id if racer.is_npc else character.player_id
        else:
            racer.is_down = True
    tx.log(*beats.advance_automatically(race, tx.rng_for))
    if race.ended:
        monster_cleanup.delete_unused(tx, race.member_ids())
        guest_cleanup.delete_unused(tx)


def build_view(tx: Tx, race: Race) -> Race:
    """A race has no secrets, so it is its own public view."""
    return race


def _join_npcs(tx: Tx, race: Race, typed: str) -> None:
    for npc, members in chase_npcs.create_npcs(tx, race, typed, lobby.NPC_SPEEDS):
        for monster in members:
            racer = _racer(sheet_of(tx, monster))
            racer.speed = npc.speed
            tx.log(lobby.join(race, racer))
    advance_race(tx, race)


def _racer(sheet: Sheet) -> Racer:
    character = sheet.character
    is_npc = character.monster is not None
    return Racer(
        name=character.name,
        user_id=0 if is_npc else character.player_id,
        thing_id=character.id,
        is_npc=is_npc,
        is_down=sheet.is_out,
        speed=lobby.NPC_SPEEDS.usual if is_npc else lobby.suggested_speed(sheet),
    )


def _own_racers(tx: Tx, race: Race) -> list[Racer]:
    own = [racer for racer in race.racers if orders.plays(tx, racer)]
    if not own:
        advice = "Ask its GM for the next one." if race.round else "Press **Join** to enter it."
        raise Refusal(f"You aren't in this race. {advice}")
    return own


def _own_racer(tx: Tx, race: Race, action: str) -> Racer:
    """Of the caller's racers, the one that a button on the board most likely means."""

    def is_asked(racer: Racer) -> bool:
        if action in ("dodge", "risk"):
            return racer.arrows > 0
        return racer.is_deciding if race.beat else not racer.pace

    return max(_own_racers(tx, race), key=lambda racer: (racer.can_run, is_asked(racer)))
