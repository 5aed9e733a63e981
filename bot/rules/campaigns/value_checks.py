"""Reject values that a stored model accepts, but that play never makes and can't use.

These checks run only on imported things. In the models, they would make whatever is already
stored with such a value unreadable.
"""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from typing import Any

from bot.rules.abilities import ABILITIES
from bot.rules.adventuring.delve import Delve
from bot.rules.attacks.attack_state import Attack
from bot.rules.bestiary.monster import Monster, MonsterAttack
from bot.rules.bestiary.stat_block import AVERAGE, StatBlock
from bot.rules.campaigns.campaign import MOST_AREAS, MOST_PICKED, Campaign
from bot.rules.campaigns.rewriting import field_names
from bot.rules.chases.cards import ACE, Card
from bot.rules.chases.foot import state as foot
from bot.rules.chases.high.row import MOST_CARDS
from bot.rules.chases.high.state import BOXCARS, MOST_RUNNERS, HighChase
from bot.rules.chases.race import state as race
from bot.rules.checks.calls import MOST_ANSWERS, CheckCall
from bot.rules.checks.check import CheckRolled
from bot.rules.classes.character_class import LETTERS
from bot.rules.fights.fight import MOST_COMBATANTS, Combatant, Fight
from bot.rules.rulesets.catalogue import HouseRulesRevision
from bot.rules.sheets.character import MOST_HP, MOST_ITEMS, MOST_SCORE, Character
from bot.rules.tables.table import MOST_TABLE_TEXT, RandomTable
from bot.rules.text import NAME_LENGTH, fold
from bot.rules.vehicles.driving import MILES_PER_ROLL, PHYSICAL
from bot.rules.vehicles.vehicle import Vehicle

# Where in the thing, and the end of a sentence that says what is wrong.
Fault = tuple[tuple[str | int, ...], str]
Faults = Iterator[Fault]
# For the fields that have no limit of their own.
_MOST_ITEMS = 10_000
_MOST_TEXT = 50_000
_MOST_ID = (1 << 63) - 1
_MOST_COUNTED = 1_000_000
_MOST_STEPS = 10_000_000  # fewer than the lowest id
_MOST_SEGMENTS = race.MOST_FEET // race.SEGMENT_FEET
_MOST_SETTINGS = 100
_fields = cache(field_names)
# For the kinds whose limits don't depend on their other fields.
_LIMITS: dict[type, dict[str, tuple[int, int]]] = {
    CheckCall: {"answers": (0, MOST_ANSWERS)},
    Combatant: {"reveal_as": (0, NAME_LENGTH)},
    Delve: dict.fromkeys(("rooms", "step"), (0, _MOST_STEPS)),
    Monster: {"hd": (0, _MOST_COUNTED), "attacks": (0, 100)},
    MonsterAttack: {"damage": (0, 100)},
    foot.Section: {"lane": (0, foot.MOST_LANES - 1), "depth": (0, 100)},
    foot.Participant: {
        "count": (1, 1000),
        **dict.fromkeys(("speed", "advantages", "disadvantages"), (0, 1000)),
    },
    race.Racer: {
        "speed": (1, 100),
        "stamina": (0, race.FULL_STAMINA),
        "tiredness": (0, len(race.TIREDNESS) - 1),
        "push": (0, race.MOST_PUSHED),
        "lost_moves": (0, 1000),
        "arrows": (0, 1000),
    },
}


def faults(value: Any) -> Faults:
    """The faults of a thing, or of any value inside one. The innermost come first."""
    kind: type = type(value)
    if kind is str:
        if len(value) > _MOST_TEXT:
            yield (), f"should have at most {_MOST_TEXT:,} characters"
    elif kind is int:
        if abs(value) > _MOST_ID:
            yield (), "is too large a number"
    elif kind in (list, tuple, dict):
        if len(value) > _MOST_ITEMS:
            yield (), f"should have at most {_MOST_ITEMS:,} items"
        for key, each in value.items() if kind is dict else enumerate(value):
            for path, reason in faults(each):
                yield (str(key) if kind is dict else key, *path), reason
    elif kind is not HouseRulesRevision:  # House rules have checks of their own.
        for name in _fields(kind):
            if (each := getattr(value, name)) and each is not True:
                if type(each) is int and name.endswith("_id") and each < 0:
                    yield (name,), "should be an id, or 0"
                for path, reason in faults(each):
                    yield (name, *path), reason
        yield from _between(value, **_LIMITS.get(kind, {}))
        if check := _CHECKS.get(kind):
            yield from check(value)


def _between(part: Any, **limits: tuple[int, int]) -> Faults:
    """Each field's number, or its length, must be within its limits."""
    for name, (least, most) in limits.items():
        value = getattr(part, name)
        if isinstance(value, int) and not least <= value <= most:
            yield (name,), f"should be from {least:,} to {most:,}"
        elif isinstance(value, Collection) and not least <= len(value) <= most:
            yield (name,), f"should have from {least:,} to {most:,} items"


def _unique(name: str, key: str, parts: list[Any]) -> Faults:
    values = [getattr(each, key) for each in parts]
    for at, value in enumerate(values):
        if value in values[:at]:
            yield (name, at, key), "is the same as an earlier one's"


def class_faults(character: Character) -> Faults:
    yield from _unique("classes", "name", character.classes)
    if sum(each.templates for each in character.classes) > len(LETTERS):
        yield ("classes",), f"should have at most {len(LETTERS)} templates in all"
    for at, taken in enumerate(character.classes):
        if len(taken.grants) > taken.templates:
            yield ("classes", at, "grants"), "should have at most one for each template"
        if taken.definition and fold(taken.definition.name) != fold(taken.name):
            yield ("classes", at, "definition", "name"), "should be the name of the class"


def _character(character: Character) -> Faults:
    yield from class_faults(character)
    if character.hireling and character.monster:
        yield ("hireling",), "should be null for a monster"
    if character.hireling and character.hireling.employer_id == character.id:
        yield ("hireling", "employer_id"), "should be another character's `id`"


def _campaign(campaign: Campaign) -> Faults:
    picked = (0, MOST_PICKED)
    yield from _between(
        campaign,
        places=picked,
        gm_users=picked,
        gm_roles=picked,
        areas=(0, MOST_AREAS),
        settings=(0, _MOST_SETTINGS),
        house_settings=(0, 1000),
    )
    for name in ("settings", "house_settings"):
        for key, chosen in getattr(campaign, name).items():
            texts = [str(key), *chosen, *chosen.values()]
            if len(texts) > _MOST_SETTINGS or max(map(len, texts)) > _MOST_SETTINGS:
                yield (name, str(key)), "holds more than any ruleset's settings"


def _vehicle(vehicle: Vehicle) -> Faults:
    if vehicle.fuel not in vehicle.fuel_dice:
        yield ("fuel",), f"should be one of {', '.join(map(str, vehicle.fuel_dice))}"
    if set(vehicle.abilities) not in (set(PHYSICAL), set(ABILITIES)):
        yield ("abilities",), "should have `str`, `dex` and `con`, or all six"
    if any(abs(score) > MOST_SCORE for score in vehicle.abilities.values()):
        yield ("abilities",), f"should each be from -{MOST_SCORE:,} to {MOST_SCORE:,}"
    yield from _between(
        vehicle,
        hull=(0, vehicle.max_hull),
        miles_carried=(0, MILES_PER_ROLL - 1),
        miles_driven=(0, _MOST_ID),
        crew=(0, 1000),
        cargo=(0, MOST_ITEMS),
    )


def _stat_block(block: StatBlock) -> Faults:
    score, modifier = (-MOST_SCORE, MOST_SCORE), (MOST_SCORE - AVERAGE) // 2
    yield from _between(block, attacks=(0, 100), other_scores=score, extra_hp=(-MOST_HP, MOST_HP))
    yield from _between(block, specials=(0, 1000))
    if block.appearing is not None:
        yield from _between(block, appearing=(0, 100))
    for name, most in (("scores", MOST_SCORE), ("modifiers", modifier)):
        if any(abs(each) > most for each in getattr(block, name).values()):
            yield (name,), f"should each be from -{most:,} to {most:,}"


def _table(table: RandomTable) -> Faults:
    if sum(len(each.text) for each in table.entries) > 2 * MOST_TABLE_TEXT:
        yield ("entries",), "holds more text than a table can"


def _checked(checked: CheckRolled) -> Faults:
    rolled = len(checked.naturals)
    yield from _between(checked, kept=(0, max(0, rolled - 1)), faces=(rolled, _MOST_ITEMS))


def _attack(attack: Attack) -> Faults:
    for at, ledger in enumerate(attack.ledgers):
        if not all(0 <= each < len(attack.strikes) for each in ledger.strikes):
            yield ("ledgers", at, "strikes"), "should each be a place in `strikes`"


def _card(card: Card) -> Faults:
    if not 2 <= card.rank <= ACE:
        yield (0,), f"should be a card's rank, from 2 to {ACE}"


def _fight(fight: Fight) -> Faults:
    yield from _between(fight, round=(0, _MOST_COUNTED), combatants=(0, MOST_COMBATANTS))
    yield from _between(fight, vehicle_ids=(0, MOST_COMBATANTS))
    yield from _unique("combatants", "thing_id", fight.combatants)
    if fight.in_ambush and not fight.ambushers:
        yield ("ambushers",), "should name a side during an ambush"


def _high_chase(chase: HighChase) -> Faults:
    return _between(
        chase,
        round=(0, _MOST_COUNTED),
        row=(1, MOST_CARDS),
        position=(0, len(chase.row) - (not chase.ended)),
        recorded=(2, BOXCARS),
        runners=(0, MOST_RUNNERS),
        foe_ids=(0, MOST_COMBATANTS),
    )


def _foot_chase(chase: foot.FootChase) -> Faults:
    yield from _between(
        chase,
        round=(0, _MOST_COUNTED),
        participants=(0, foot.MOST_PARTICIPANTS),
        sections=(0 if chase.stage == "lobby" else 1, 1000),
        laid=(0, 100),
        last_key=(max((each.key for each in chase.sections), default=0), _MOST_COUNTED),
        last_number=(max((each.number for each in chase.participants), default=0), _MOST_COUNTED),
    )
    yield from _unique("sections", "key", chase.sections)
    yield from _unique("participants", "number", chase.participants)
    depths = {each.key: each.depth for each in chase.sections}
    for at, section in enumerate(chase.sections):
        if not all(depths.get(key, -1) > section.depth for key in section.exits):
            yield ("sections", at, "exits"), "should each be the `key` of a later section"
    for at, who in enumerate(chase.participants):
        if chase.stage != "lobby" and who.status == "in" and who.at not in depths:
            yield ("participants", at, "at"), "should be the `key` of a section"
    if not set(chase.order) <= {each.number for each in chase.participants}:
        yield ("order",), "should hold the `number` of participants"


def _race(run: race.Race) -> Faults:
    yield from _between(
        run,
        round=(0, _MOST_COUNTED),
        length=(1, _MOST_SEGMENTS),
        lead=(0, run.length),
        beat=(0, race.BEATS - (not run.ended)),
        racers=(0, race.MOST_RACERS),
        last_number=(max((each.number for each in run.racers), default=0), _MOST_COUNTED),
    )
    yield from _unique("racers", "number", run.racers)
    for at, racer in enumerate(run.racers):
        for path, reason in _between(racer, position=(0, run.length)):
            yield ("racers", at, *path), reason


def _build(build: race.Build) -> Faults:
    for name in ("modifiers", "scores"):
        if (values := getattr(build, name)) is not None and not {"dex", "con"} <= values.keys():
            yield (name,), "should have `dex` and `con`"


_CHECKS: dict[type, Callable[[Any], Faults]] = {
    Attack: _attack,
    Campaign: _campaign,
    Card: _card,
    Character: _character,
    CheckRolled: _checked,
    Fight: _fight,
    HighChase: _high_chase,
    RandomTable: _table,
    StatBlock: _stat_block,
    Vehicle: _vehicle,
    foot.FootChase: _foot_chase,
    race.Build: _build,
    race.Race: _race,
}
