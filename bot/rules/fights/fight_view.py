"""The public view model of a fight. It never holds a monster's HP."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.rules.adventuring.game_time import format_duration
from bot.rules.bestiary.monster import condition_word
from bot.rules.damage import fatal_wounds
from bot.rules.damage.harm_events import Bleeding
from bot.rules.fights import fight_order
from bot.rules.fights.fight import Combatant, Fight, Side
from bot.rules.rulesets.order_rules import OrderRules
from bot.rules.sheets.character import Condition
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import plural
from bot.rules.vehicles.vehicle import Vehicle

_TURN_TITLES = {
    fight_order.FIRST: "First",
    fight_order.EARLY: "Before the foes",
    fight_order.FOES: "Foes",
    fight_order.LATE: "After the foes",
    fight_order.LAST: "Last",
}


@dataclass(frozen=True, slots=True)
class TrackerRow:
    name: str
    word: str = ""  # a monster's condition, in place of its HP
    hp: int = 0
    max_hp: int = 0
    shows_taken: bool = False
    state: str = ""  # dead, down, dying
    conditions: tuple[str, ...] = ()
    initiative: int | None = None
    is_foe: bool = False
    is_up: bool = False
    is_done: bool = False
    is_out: bool = False
    has_attacked: bool = False
    defences: int = 0
    marks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class TrackerGroup:
    title: str
    rows: list[TrackerRow]


@dataclass(frozen=True, slots=True)
class FightView:
    round: int
    has_begun: bool
    in_ambush: bool
    ambushers: Side | None
    ended: bool
    order: OrderRules
    groups: list[TrackerGroup]
    up: list[str]
    awaited: list[int]
    finished: int  # how many have had their turn this round
    readying: dict[str, list[str]]  # who is winding up each slow attack
    rolls: dict[str, str]  # for a place in the order, by name
    news: list[str]
    outcome: str
    is_won: bool
    is_fleeing: bool
    defending: list[str]
    players_are_up: bool
    monsters_are_up: bool
    fatally_wounded: Sequence[Bleeding] = ()
    broken: Sequence[str] = ()  # of one side at a time
    broken_side: Side = "foes"
    offers_chase: bool = False


def public_view(
    fight: Fight, order: OrderRules, sheets: Mapping[int, Sheet], vehicles: Sequence[Vehicle]
) -> FightView:
    groups = [
        TrackerGroup(
            title, [_row(fight, order, each, sheets.get(each.thing_id)) for each in members]
        )
        for title, members in _grouped(fight, order).items()
    ]
    hulls = [
        TrackerRow(each.name, hp=each.hull, max_hp=each.max_hull, conditions=tuple(each.faults()))
        for each in vehicles
    ]
    readying: dict[str, list[str]] = {}
    for each in fight.visible():
        if not (each.is_out or fight.ended or each.thing_id in fight.done):
            for attack in each.readying:
                readying.setdefault(attack, []).append(each.name)
    up = [] if fight.is_won else fight.up()
    broken_side: Side = "foes" if any(each.side == "foes" for each in fight.broken()) else "party"
    return FightView(
        round=fight.round,
        has_begun=fight.has_begun,
        in_ambush=fight.in_ambush,
        ambushers=fight.ambushers,
        ended=fight.ended,
        order=order,
        groups=[*groups, *[TrackerGroup("Vehicles", hulls)] * bool(hulls)],
        up=[each.name for each in up],
        awaited=fight.awaited(),
        finished=len(fight.done),
        readying=readying,
        rolls={each.name: each.rolled for each in fight.visible() if each.rolled},
        news=fight.news,
        outcome=fight_order.outcome(fight),
        is_won=fight.is_won,
        is_fleeing=fight.is_fleeing,
        defending=[each.name for each in fight.defenders()],
        players_are_up=any(each.user_id for each in up),
        monsters_are_up=any(not each.user_id for each in up)
        and not any(each in up and not each.user_id for each in fight.broken()),
        broken=[each.name for each in fight.broken() if each.side == broken_side],
        broken_side=broken_side,
        offers_chase=bool(fight.quarry()),
        fatally_wounded=[
            fatal_wounds.state(sheet)
            for each in fight.visible()
            if (sheet := sheets.get(each.thing_id)) and sheet.character.body.fatal_wounds
        ],
    )


def _grouped(fight: Fight, order: OrderRules) -> dict[str, list[Combatant]]:
    groups = {"The party": fight.side("party"), "Foes": fight.side("foes")}
    if fight.round == 0 or fight.ended:
        if fight.ambushers == "foes":
            groups = dict(reversed(groups.items()))
        return groups if not fight.has_begun and not fight.ended else _non_empty(groups)
    if order.method == "initiative":
        ranked = sorted(fight.visible(), key=lambda each: each.rank or (0, 0, 0), reverse=True)
        return _non_empty({"Initiative": ranked})
    groups = {title: [] for title in _TURN_TITLES.values()}
    for each in fight.visible():
        groups[_TURN_TITLES.get(each.rank or fight_order.LATE, "After the foes")].append(each)
    return _non_empty(groups)


def _non_empty(groups: dict[str, list[Combatant]]) -> dict[str, list[Combatant]]:
    return {title: members for title, members in groups.items() if members}


def _row(fight: Fight, order: OrderRules, combatant: Combatant, sheet: Sheet | None) -> TrackerRow:
    has_number = combatant.rank not in (fight_order.FIRST, fight_order.LAST)
    is_ranked = order.method == "initiative" and has_number and not fight.ended
    row = TrackerRow(
        combatant.name,
        word=combatant.parting or "gone",
        initiative=combatant.rank[0] if combatant.rank and is_ranked else None,
        is_foe=combatant.side == "foes",
        is_up=combatant in fight.up() and not fight.is_won,
        has_attacked=combatant.has_attacked,
        defences=0 if fight.ended else combatant.defences,
        is_done=combatant.thing_id in fight.done and not fight.ended,
        is_out=combatant.is_out,
    )
    if combatant.has_given_up:
        return replace(row, word=combatant.morale)
    if sheet is None:
        return row
    character = sheet.character
    conditions = [_condition_text(each) for each in character.conditions]
    if fight.is_surprised(character.id) and not fight.ended:
        conditions.insert(0, "surprised")
    row = replace(row, conditions=() if character.body.dead else tuple(conditions))
    if character.monster:
        return replace(row, word=condition_word(character))
    return replace(
        row,
        word="",
        hp=character.body.signed_hp(character.hp),
        max_hp=character.max_hp,
        shows_taken=sheet.rules.health.shows == "taken",
        state=_state(sheet),
        marks=() if character.body.dead else tuple(character.body.marks),
    )


def _condition_text(condition: Condition) -> str:
    """With the rounds or the time that it has left."""
    left = format_duration(condition.minutes_left) if condition.minutes_left else condition.rounds
    return f"{condition.name} ({left})" if left else condition.name


def _state(sheet: Sheet) -> str:
    body = sheet.character.body
    if body.dead:
        return "dead"
    if body.fatal_wounds and body.dying_rounds:
        wounds, left = plural(body.fatal_wounds, "fatal wound"), plural(body.dying_rounds, "round")
        return f"{body.signed_hp(sheet.character.hp)} HP, {wounds}, {left} left".replace("-", "−")
    if body.dying_rounds:
        return f"dying, {plural(body.dying_rounds, 'round')} left"
    return "down" if sheet.is_out else ""
