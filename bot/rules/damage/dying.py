"""What happens at 0 HP, in each death mode."""

from dataclasses import dataclass

from bot.rules.chance import Rng
from bot.rules.damage import fatal_wounds
from bot.rules.damage.body import MARK_NAMES, MOST_INJURIES, FreshMarks, Injury, Mark
from bot.rules.damage.harm_events import Bleeding, Died, Downed, Injured, Marked
from bot.rules.damage.injuries import fatal_reason, roll_injury
from bot.rules.errors import Refusal
from bot.rules.events import Event, TextEvent
from bot.rules.sheets.sheet import Sheet
from bot.rules.tables.table import RandomTable
from bot.rules.text import bold

RALLY_DIE = 20
# The modes in which the dying are unconscious, and so get no last action.
NO_FAREWELL = ("bleeding", "down", "fatal")


@dataclass(frozen=True, slots=True)
class ZeroHpHit:
    """A hit that leaves its victim at 0 HP."""

    damage: int
    was_at_zero: bool
    critical: bool = False
    magic: bool = False
    own_table: RandomTable | None = None  # the campaign's, in place of this mode's injuries


def at_zero(sheet: Sheet, hit: ZeroHpHit, rng: Rng) -> list[Event]:
    mode = sheet.rules.combat.death
    if sheet.character.monster or mode == "brutal":
        return [die(sheet)]
    if mode == "mangling":
        return injure(sheet, roll_injury(hit.damage, rng, hit.magic, hit.own_table))
    if mode == "fatal":
        return _wound(sheet, hit, rng)
    if mode == "tragic":
        return _mark(sheet, hit, rng)
    if mode == "bleeding":
        return _bleed(sheet, hit, rng)
    if mode == "down":
        return [Downed(character_id=sheet.character.id, who=sheet.name)]
    if not hit.was_at_zero:
        threat = "the next hit kills" if mode == "ruthless" else "any further hit may kill"
        return [TextEvent(text=f"⚠️ {bold(sheet.name)} is at 0 HP and still standing: {threat}.")]
    if mode == "ruthless":
        return [die(sheet, "hit again at 0 HP")]
    face = rng.die(20)
    if face <= hit.damage:
        return [die(sheet, f"1d20 ({face}) is not over the {hit.damage} damage")]
    text = f"{bold(sheet.name)} **lives**: 1d20 ({face}) is over the {hit.damage} damage."
    return [TextEvent(text=text)]


def die(sheet: Sheet, how: str = "") -> Died:
    character, body = sheet.character, sheet.character.body
    is_monster = character.monster is not None
    farewell = not is_monster and sheet.rules.combat.death not in NO_FAREWELL
    character.hp, body.dead, body.farewell = 0, True, "owed" if farewell else ""
    body.steady()
    return Died(
        character_id=character.id, who=sheet.name, how=how, farewell=farewell, is_monster=is_monster
    )


def injure(sheet: Sheet, injury: Injury) -> list[Event]:
    body = sheet.character.body
    fatal = fatal_reason(injury, body.injuries)
    body.injuries = [*body.injuries, injury][-MOST_INJURIES:]
    injured = Injured(character_id=sheet.character.id, who=sheet.name, injury=injury)
    return [injured, die(sheet, fatal)] if fatal and not body.dead else [injured]


def pass_day(sheet: Sheet) -> list[Event]:
    """Count a sleep off each injury that heals by itself, unless game time is counting it."""
    body = sheet.character.body
    counted = [each for each in body.injuries if each.minutes_left is None]
    healed = [each for each in counted if each.days == 1]
    body.injuries = [each for each in body.injuries if each not in healed]
    for injury in counted:
        if injury.days and injury.days > 1:
            injury.days -= 1
    return [TextEvent(text=each.recovery_line(sheet.name)) for each in healed]


def _wound(sheet: Sheet, hit: ZeroHpHit, rng: Rng) -> list[Event]:
    body = sheet.character.body
    if not body.below_zero:
        text = f"⚠️ {bold(sheet.name)} is at 0 HP and still standing: the next hit wounds."
        return [TextEvent(text=text)]
    rolled, suffered, wounds = fatal_wounds.roll(sheet, rng, hit.own_table)
    events = [rolled, *(event for injury in suffered for event in injure(sheet, injury))]
    if (wounds or body.fatal_wounds) and not body.dead:
        events.append(fatal_wounds.add(sheet, wounds))
    return events


def free_marks(sheet: Sheet) -> list[Mark]:
    return [mark for mark in MARK_NAMES if mark not in sheet.character.body.marks]


def _mark(sheet: Sheet, hit: ZeroHpHit, rng: Rng) -> list[Event]:
    """The mildest marks are taken at once, so that play never waits for the choice."""
    needed, free = 2 if hit.critical else 1, free_marks(sheet)
    if len(free) < needed:
        return [die(sheet, "there is nothing left to mark")]
    fresh = FreshMarks(marks=free[:needed], damage=hit.damage, magic=hit.magic)
    sheet.character.body.fresh = fresh
    return _take_marks(sheet, fresh.marks, fresh, rng, hit.own_table)


def _take_marks(
    sheet: Sheet, marks: list[Mark], fresh: FreshMarks, rng: Rng, own_table: RandomTable | None
) -> list[Event]:
    character = sheet.character
    character.body.marks += marks
    marked = Marked(character_id=character.id, who=sheet.name, marks=marks, free=free_marks(sheet))
    marked.tradable = character.body.fresh is not None
    if "injury" not in marks:
        return [marked]
    return [marked, *injure(sheet, roll_injury(fresh.damage, rng, fresh.magic, own_table))]


def trade_mark(
    sheet: Sheet, old: Mark, new: Mark, rng: Rng, own_table: RandomTable | None = None
) -> list[Event]:
    """An injury can't be traded away, since its dice have been seen."""
    body = sheet.character.body
    fresh = body.fresh
    tradable = fresh and old in fresh.marks and old in body.marks and old != "injury"
    if not fresh or not tradable or new not in free_marks(sheet):
        raise Refusal("That mark has been settled. `/sheet` shows what is marked.")
    body.marks.remove(old)
    body.fresh = None
    unmarked = TextEvent(text=f"{bold(sheet.name)} takes back {MARK_NAMES[old]}.")
    return [unmarked, *_take_marks(sheet, [new], fresh, rng, own_table)]


def _bleed(sheet: Sheet, hit: ZeroHpHit, rng: Rng) -> list[Event]:
    character = sheet.character
    if hit.damage >= 2 * character.max_hp:
        return [die(sheet, "one hit of twice their max HP")]
    if hit.was_at_zero and character.body.dying_rounds:
        return []
    rounds = character.body.dying_rounds = rng.die(sheet.hit_die)
    roll = f"1d{sheet.hit_die} ({rounds})"
    return [Bleeding(character_id=character.id, who=sheet.name, rounds=rounds, roll=roll)]


def start_round(sheet: Sheet, rng: Rng) -> list[Event]:
    """Somebody who is bleeding out gets up, or is a round nearer to death."""
    character, body = sheet.character, sheet.character.body
    if character.hp > 0:
        body.steady()
    if body.dying_rounds is None:
        return []
    if body.fatal_wounds:
        return _shed_wound(sheet, body.dying_rounds, rng)
    face = rng.die(RALLY_DIE)
    if face == RALLY_DIE:
        gained = rng.die(sheet.hit_die)
        character.hp = min(gained, character.max_hp)
        body.steady()
        text = (
            f"✨ {bold(sheet.name)} **gets up** on 1d{RALLY_DIE} ({face}), "
            f"with 1d{sheet.hit_die} ({gained}): {character.hp}/{character.max_hp} HP."
        )
        return [TextEvent(text=text, heading="critical")]
    roll = f"1d{RALLY_DIE} ({face}) is not a {RALLY_DIE}"
    if body.dying_rounds == 1:
        return [die(sheet, f"{roll}, and time has run out")]
    body.dying_rounds -= 1
    return [fatal_wounds.state(sheet, f"{roll}.")]


def _shed_wound(sheet: Sheet, rounds: int, rng: Rng) -> list[Event]:
    body, face = sheet.character.body, rng.die(6)
    roll = f"1d6 ({face}) {'sheds a fatal wound' if face == 1 else 'is not a 1'}"
    if face == 1 and (saved := fatal_wounds.remove_one(sheet)):
        return [TextEvent(text=f"{bold(sheet.name)}: {roll}."), *saved]
    if rounds == 1:
        return [die(sheet, f"{roll}, {'but' if face == 1 else 'and'} time has run out")]
    body.dying_rounds, body.tended_by = rounds - 1, []
    return [fatal_wounds.state(sheet, f"{roll}.")]


def pending_choice(sheet: Sheet) -> Died | Marked | Bleeding | None:
    """Rebuild the death, mark or bleeding event whose buttons still apply."""
    number, body = sheet.character.id, sheet.character.body
    if body.dead:
        return Died(character_id=number, who=sheet.name, farewell=body.farewell == "owed")
    if body.fresh:
        marks, free = body.fresh.marks, free_marks(sheet)
        return Marked(character_id=number, who=sheet.name, marks=marks, free=free)
    if body.dying_rounds:
        return fatal_wounds.state(sheet)
    return None


def choose_farewell(sheet: Sheet, last_action: bool) -> Event:
    body = sheet.character.body
    if not body.dead or body.farewell != "owed":
        raise Refusal(f"{bold(sheet.name)} has no such choice to make now.")
    body.farewell = "action" if last_action else "crawl"
    words = (
        "takes **one last action**, and it succeeds. Say what it is; if it is `/attack`, it hits."
        if last_action
        else "**crawls off**, with about a minute left for last words."
    )
    return TextEvent(text=f"{bold(sheet.name)} {words}", heading="death")
