"""Apply an order to one racer, after checking that the caller may give it."""

from bot.play import access, scenes
from bot.rules.chases.race import lobby, tricks
from bot.rules.chases.race.panel import GM_ORDERS, Panel
from bot.rules.chases.race.state import MOST_PUSHED, STAMINA_COST, Race, Racer
from bot.rules.errors import Refusal
from bot.rules.events import Event, TextEvent
from bot.rules.sheets import inventory
from bot.rules.sheets.character import Character
from bot.rules.text import bold, fold, safe
from bot.store.transaction import Tx


def plays(tx: Tx, racer: Racer) -> bool:
    character = tx.get(Character, racer.thing_id) if racer.thing_id else None
    return racer.user_id == tx.caller.user_id or bool(character and access.plays(tx, character))


def panel(tx: Tx, scene_id: int, number: int = 0) -> Panel | None:
    """None once the race is over, or the racer whom it showed has left and there is no other."""
    race = tx.get(Race, scene_id)
    if race is None or race.ended:
        return None
    is_gm = scenes.is_scene_gm(tx, race)
    offered = [racer for racer in race.racers if is_gm or plays(tx, racer)]
    if not offered and number:
        return None
    if not offered:
        raise Refusal("You have no racer in this race. Press **Join** before it begins.")
    shown = max(offered, key=lambda racer: (racer.number == number, plays(tx, racer)))
    return Panel(race, scenes.phase_of(tx, race), shown, offered, is_gm)


def apply_order(tx: Tx, race: Race, racer: Racer, order: str) -> None:
    verb, _, figure = order.partition(" ")
    if verb in GM_ORDERS:
        scenes.require_scene_gm(tx, race, "do that")
    elif not (plays(tx, racer) or scenes.is_scene_gm(tx, race)):
        raise Refusal(f"{bold(racer.name)} is not yours to play. Ask its player or the GM.")
    number = int(figure) if figure.isdecimal() else 0
    if event := _apply_setting(race, racer, verb, number, tx.caller.user_id):
        tx.log(event)
    else:
        tricks.require_running(race, racer)
        tx.log(*_apply_action(tx, race, racer, verb, number))


def _apply_setting(race: Race, racer: Racer, verb: str, number: int, user_id: int) -> Event | None:
    """Apply an order that is also valid in the lobby. None for any other order."""
    match verb:
        case "leave":
            return lobby.leave(race, racer)
        case "side":
            return lobby.switch_sides(race, racer)
        case "speed" if number in lobby.SPEEDS:
            racer.speed = number
            text = f"{bold(racer.name)} is {lobby.SPEEDS[number]}: speed {number}."
            return race.tell(text) if race.round else TextEvent(text=text)
        case "experience":
            racer.experience, what = number, f"has racing experience {number}"
        case "watch":
            racer.watches_beats = bool(number)
            what = "decides at every beat" if number else "runs until something happens"
        case "control" if racer.is_npc:
            racer.user_id, racer.is_deciding = user_id if number else 0, False
            what = "is played by the GM" if number else "plays by itself"
        case _:
            return None
    return TextEvent(text=f"{bold(racer.name)} {what}.")


def _apply_action(tx: Tx, race: Race, racer: Racer, verb: str, number: int) -> list[Event]:
    if pace := next((each for each in STAMINA_COST if each == verb), None):
        return [tricks.pick_pace(race, racer, pace)]
    match verb:
        case "on":
            return [tricks.run_on(racer)]
        case "push" if number <= MOST_PUSHED:
            return [tricks.push(racer, number)]
        case "trip":
            return tricks.trip(race, racer, race.racer(number) if number else racer, tx.rng_for)
        case "shoot":
            return [tricks.shoot(race, racer, race.racer(number))]
        case "dodge" | "risk":
            return [tricks.meet_arrow(race, racer, verb == "dodge", tx.rng_for)]
        case "oil":
            return [tricks.spill_oil(race, racer), *_use_oil(tx, racer)]
        case "stop":
            return [tricks.lose_move(race, racer, "stops to act")]
        case "roll":
            return [tricks.call_for_roll(race, racer, bool(number), tx.rng_for)]
        case "delay":
            return [tricks.lose_move(race, racer, "is held up")]
        case "arrows":
            return [tricks.loose_arrows(race, racer)]
    raise Refusal("I don't know that order. Use `/chase show` for fresh buttons.")


def _use_oil(tx: Tx, racer: Racer) -> list[Event]:
    """A flask on the sheet is used up. Without one, the table decides what was spilled."""
    character = tx.get(Character, racer.thing_id) if racer.thing_id else None
    if character and access.may_change(tx, character):
        for item in character.items:
            if "oil" in fold(item.name).replace(",", " ").split():
                inventory.remove(character, item, 1)
                return [TextEvent(text=f"{bold(racer.name)} uses up one {safe(item.name)}.")]
    return []
