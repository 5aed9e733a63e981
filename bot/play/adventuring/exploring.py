"""The moves of the exploring panel: rooms, searches, watches, rests and the encounter die."""

from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from bot.play import access, scenes
from bot.play.adventuring import (
    delves,
    encounters,
    endings,
    game_time,
    lights,
    rests,
    sightings,
    watches,
)
from bot.play.adventuring.rests import RestResult
from bot.play.rulesets import game_time_here, rules_here
from bot.play.tables import tables
from bot.rules.adventuring import encounter_die, light
from bot.rules.adventuring.delve import Delve, Scale
from bot.rules.adventuring.encounter_die import EncounterDieRolled
from bot.rules.adventuring.encounter_results import EncounterResult
from bot.rules.adventuring.panel import Panel
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets.character import Character
from bot.rules.tables.table import RandomTable
from bot.rules.text import bold
from bot.store.transaction import Tx

TimedAction = Literal["search", "walk", "ride", "lunch", "sleep"]
Action = Literal[
    "room", "task", "noise", "light", "torch", "lantern", "show", "restart", TimedAction
]
_IS_OVER = "That exploration is over. `/explore` sets out again."
_TURN_TIME_ON = "A GM can turn **Game time** on in `/campaign settings`"


@dataclass(frozen=True, slots=True)
class ExploreResult:
    panel: Panel
    rested: RestResult | None = None
    hidden_table: str = ""  # the name of one that the GM has just chosen
    announced: list[Event] = field(default_factory=list)  # public news from a secret panel
    encounter: EncounterResult | None = None  # for the GM's eyes


def explore(
    tx: Tx,
    action: Action | None,
    who: access.CharacterRef = None,
    secret: bool = False,
    step: int | None = None,
    table: str | None = None,
    scale: Scale | None = None,
) -> ExploreResult:
    """`step` is the one that a pressed button was made for."""
    rules = _rules_for_action(tx, action, scale)
    if secret:
        access.require_gm(tx, "explore behind the screen")
    stored = delves.current(tx)
    here = stored or Delve(channel_id=tx.caller.channel_id)
    if step is not None and step < here.step:
        raise Refusal("The party has moved on. Use the latest buttons, or `/explore action:show`.")
    is_new_place = bool(table or scale)
    action = action or ("show" if is_new_place or _is_outside(here, rules) else "room")
    if action == "show" and not is_new_place:
        return ExploreResult(_panel(tx, here, rules, [], secret))
    if rules.time.enabled:
        _require_may_pass_time(tx, action)
    if stored is None:
        tx.add(here)
    # A button is ahead of the count once a step has been undone.
    here.step = max(here.step, step or 0) + 1
    hidden_table = _set_place(tx, here, table, scale) if is_new_place else ""
    rested, dice = None, 0
    fell_due: list[Event] = []
    if action == "lunch" or action == "sleep":
        rested, dice = _rest(tx, here, rules, action)
    elif action == "light" or action == "torch" or action == "lantern":
        lights.relight(tx, here, rules, action, who)
    elif action == "restart":
        access.require_gm(tx, "restart the count")
        here.restart()
        lit = "" if light.is_timed(rules) else ", with a bright light"
        tx.note(f"The party sets out afresh{lit}.")
    elif action != "show":
        dice, fell_due = _move(tx, here, rules, action)
    if here.die_from is None and rules.time.enabled:
        here.die_from = game_time.now(tx)
    start = len(tx.events) if rested else 0  # A rest has a reply of its own.
    is_encounter = any(_roll_die(tx, here, rules, secret) for _ in range(dice))
    shown = [each for each in tx.events[start:] if secret or not each.secret]
    announced = [each for each in fell_due if secret and not each.secret]
    for event in tx.events[start:]:
        event.secret |= secret and event not in announced
    panel = replace(_panel(tx, here, rules, shown, secret), is_encounter=is_encounter)
    is_for_gm = is_encounter and tx.is_gm and (here.table_id or panel.has_waiting_encounter)
    met = encounters.roll(tx) if is_for_gm else None
    return ExploreResult(panel, rested, hidden_table, announced, met)


def press(tx: Tx, action: Action, secret: bool, step: int, delve_id: int) -> ExploreResult:
    """`delve_id` is 0 on a panel that has no way home, or that was shown before any move."""
    here = delves.current(tx)
    if delve_id and not (here and here.id == delve_id):
        raise Refusal(_IS_OVER)
    return explore(tx, action, None, secret, step)


def go_on(tx: Tx) -> Panel:
    if delves.current(tx) is None:
        raise Refusal(_IS_OVER)
    encounters.close(tx)
    return explore(tx, "show").panel


def _rules_for_action(tx: Tx, action: Action | None, scale: Scale | None) -> Ruleset:
    rules = rules_here(tx)
    if not encounter_die.faces(rules):
        raise Refusal(f"{bold(rules.name)} has no exploration turns. {_TURN_TIME_ON} for them.")
    if not rules.time.enabled and (scale == "wilderness" or action in get_args(TimedAction)):
        raise Refusal(f"That needs game time, which is off here. {_TURN_TIME_ON}.")
    return rules


def _require_may_pass_time(tx: Tx, action: Action) -> None:
    """A loud noise takes no time, but its die can burn the light."""
    takes_time = action in ("room", "task", *get_args(TimedAction))
    is_outsider = not (tx.is_gm or access.active_character(tx, tx.caller.user_id))
    if is_outsider and (takes_time or action == "noise"):
        raise Refusal(
            "Only a GM, or somebody in the party, moves it on. "
            "Make a character with `/character create`."
        )
    if takes_time and (scene := game_time.running_scene(tx)):
        raise Refusal(
            f"A {scene.FAMILY} is going on here. "
            f"End it first: `{scenes.COMMAND[scene.FAMILY]} show` brings it up."
        )


def _is_outside(here: Delve, rules: Ruleset) -> bool:
    return rules.time.enabled and here.scale == "wilderness"


def _set_place(tx: Tx, here: Delve, typed: str | None, scale: Scale | None) -> str:
    """Returns the table's name if it is hidden."""
    access.require_gm(tx, "choose the place's table or scale")
    if scale and scale != here.scale:
        here.scale, here.die_from = scale, None
    tx.note(f"The party sets out{f' into the {scale}' if scale else ''}.")
    if not typed:
        return ""
    table = tables.find_for_gm(tx, typed)
    if here.table_id not in (0, table.id):
        here.rooms = 0
    here.table_id = table.id
    return table.name if table.hidden else ""


def _move(tx: Tx, here: Delve, rules: Ruleset, action: Action) -> tuple[int, list[Event]]:
    """Returns how many encounter dice are due, and what the time that passed did to the party."""
    if action == "noise":
        tx.note("A loud noise carries.")
        return 1, []
    is_outside, before = _is_outside(here, rules), game_time.now(tx)
    if action in ("walk", "ride"):
        if not is_outside:
            raise Refusal("The party is in a dungeon. A GM can use `/explore scale:wilderness`.")
        return 1, watches.travel(tx, here, rules.time, on_foot=action == "walk")
    if action == "room":
        if is_outside:
            raise Refusal("The party is in the wilderness. A GM can use `/explore scale:dungeon`.")
        here.rooms += 1
        tx.note(f"The party carefully explores room **{here.rooms}**.")
    else:
        tx.note("A long task passes the time." if action == "task" else "The party searches.")
    fell_due = game_time.spend_turn(tx)
    if rules.time.enabled:
        due = _dice_since(tx, here, rules, before)
    else:
        due = int(here.rooms % rules.procedures.careful_rooms == 0)
    return max(due, 1) if action == "task" else due, fell_due


def _rest(tx: Tx, here: Delve, rules: Ruleset, kind: str) -> tuple[RestResult, int]:
    """The rest, and how many encounter dice are due: one for a whole night."""
    before = game_time.now(tx)
    rested = rests.rest_on_the_way(tx, kind)
    if kind == "lunch":
        return rested, _dice_since(tx, here, rules, before)
    here.die_from = None
    return rested, int(game_time.now(tx) > before)


def _dice_since(tx: Tx, here: Delve, rules: Ruleset, before: int) -> int:
    if _is_outside(here, rules):
        return 0
    return here.count_encounter_dice(before, game_time.now(tx), encounter_die.interval(rules))


def _roll_die(tx: Tx, here: Delve, rules: Ruleset, secret: bool) -> bool:
    """Roll the encounter die or the table that stands in for it. True for an encounter."""
    if stand_in := tables.override_of(tx, encounter_die.TABLE_KEY):
        start = len(tx.events)
        [drawn] = tables.roll(tx, stand_in, secret=secret).drawn
        omen = encounter_die.read_entry(drawn.plain)
        if sightings.names_monsters(tx, drawn):
            omen = "encounter"
            for event in tx.events[start:]:
                event.secret = True
            if not tx.is_gm:  # A player's own entry in the journal holds no secret.
                del tx.events[start:]
            encounters.keep_for_gm(tx, here, drawn)
        if omen == "encounter":
            tx.note(encounter_die.OMENS[omen])
        elif omen == "light" and not light.is_timed(rules):
            tx.note(light.burn_lower(here, rules))
    else:
        faces = encounter_die.faces(rules)
        face = tx.rng_for(0).die(len(faces))
        omen = faces[face - 1]
        meaning = light.burn_lower(here, rules) if omen == "light" else encounter_die.OMENS[omen]
        tx.log(EncounterDieRolled(sides=len(faces), face=face, omen=omen, meaning=meaning))
    return omen == "encounter"


def _panel(tx: Tx, here: Delve, rules: Ruleset, events: list[Event], secret: bool) -> Panel:
    table = tx.get(RandomTable, here.table_id) if here.table_id else None
    holders = tx.summaries(Character, [here.flame.holder_id]).values() if here.flame else ()
    return Panel(
        here,
        rules,
        game_time_here(tx),
        events,
        secret,
        table_name=table.name if table and (secret or not table.hidden) else "",
        holder_name=next((each.name for each in holders), ""),
        next_ending=endings.next_due(tx),
        has_waiting_encounter=encounters.waiting(tx) is not None,
    )
