"""Racers' actions between beats: picking a pace, pushing, tripping, oil and shooting."""

from bot.rules.chases.race.situation import DiceOf, comparable, dex_bonus, situation
from bot.rules.chases.race.state import STAMINA_COST, Pace, Race, Racer, Shot
from bot.rules.errors import Refusal
from bot.rules.events import Event, TextEvent
from bot.rules.text import bold, plural


def require_running(race: Race, racer: Racer) -> None:
    if race.round == 0:
        raise Refusal("The race hasn't begun. Its GM presses **Begin**.")
    if not racer.can_run:
        raise Refusal(f"{bold(racer.name)} is out of the race.")


def pick_pace(race: Race, racer: Racer, pace: Pace) -> Event:
    if race.beat:
        raise Refusal("Paces are picked at the start of a turn.")
    if racer.pace == pace:
        raise Refusal(f"{bold(racer.name)} has picked that pace. The turn waits for the others.")
    if pace not in racer.paces:
        raise Refusal(
            f"That pace takes {STAMINA_COST[pace]} stamina, and {bold(racer.name)} has "
            f"{racer.stamina}. Pick **{racer.paces[0].capitalize()}**."
        )
    racer.pace = pace
    return TextEvent(text=f"{bold(racer.name)} picks a pace: {pace}.")


def run_on(racer: Racer) -> Event:
    if not racer.is_deciding:
        raise Refusal(f"The race isn't waiting for {bold(racer.name)} to run on.")
    racer.is_deciding = False
    return TextEvent(text=f"{bold(racer.name)} runs on.")


def push(racer: Racer, extra: int) -> Event:
    racer.push = extra
    plan = f"will push {plural(extra, 'segment')} further" if extra else "won't push"
    return TextEvent(text=f"{bold(racer.name)} {plan} on the next move.")


def lose_move(race: Race, racer: Racer, why: str) -> Event:
    racer.lost_moves += 1
    return race.tell(f"✋ {bold(racer.name)} {why}, and loses a move.")


def roll_or_lose_move(race: Race, racer: Racer, why: str, dice_of: DiceOf, bonus: int = 0) -> Event:
    rolled = situation(racer, dice_of, bonus)
    racer.lost_moves += not rolled.passes
    cost = ", and loses no time" if rolled.passes else ", and loses a move"
    return race.tell(f"{bold(racer.name)} {why}: {rolled}{cost}.")


def call_for_roll(race: Race, racer: Racer, with_dex: bool, dice_of: DiceOf) -> Event:
    bonus = dex_bonus(racer) if with_dex else 0
    return roll_or_lose_move(race, racer, "makes a situation roll", dice_of, bonus)


def within_reach(race: Race, racer: Racer) -> list[Racer]:
    return [each for each in race.rivals(racer) if each.position == racer.position]


def trip(race: Race, racer: Racer, rival: Racer, dice_of: DiceOf) -> list[Event]:
    if rival not in within_reach(race, racer):
        raise Refusal(f"{bold(racer.name)} can only trip a rival on the same segment.")
    _once_a_beat(racer, "trip")
    racer.is_deciding = False
    own, theirs = comparable([racer, rival], "dex")
    attempt = situation(racer, dice_of, int(own > theirs))
    footing = situation(rival, dice_of, int(theirs > own))
    racer.lost_moves += not attempt.passes
    rival.lost_moves += not footing.passes
    who, whom = bold(racer.name), bold(rival.name)
    verdict = (
        f"{who} fails to trip {whom}, who stays up ({footing})."
        if footing.passes
        else f"{who} trips {whom}, who loses a move ({footing})."
    )
    cost = "stays up" if attempt.passes else "stumbles, and loses a move"
    return [race.tell(f"{verdict} {who} {cost} ({attempt}).")]


def spill_oil(race: Race, racer: Racer) -> Event:
    if racer.position == 0 or racer.position in race.oil:
        why = "There is oil here already" if racer.position else "Nobody will cross the start"
        raise Refusal(f"{why}. Drop it further on.")
    race.oil = sorted([*race.oil, racer.position])
    return race.tell(f"🛢️ {bold(racer.name)} drops oil on segment {racer.position}.")


def shoot(race: Race, racer: Racer, rival: Racer) -> Event:
    if rival not in race.rivals(racer):
        raise Refusal(f"{bold(racer.name)} can only shoot at a rival who is still running.")
    _once_a_beat(racer, "shoot")
    racer.lost_moves += 1
    rival.arrows += 1
    rival.shooters.append(racer.number)
    return race.tell(f"🏹 {bold(racer.name)} loses a move to shoot at {bold(rival.name)}.")


def loose_arrows(race: Race, racer: Racer) -> Event:
    racer.arrows += 1
    racer.shooters.append(0)
    return race.tell(f"🏹 Arrows fly at {bold(racer.name)}.")


def meet_arrow(race: Race, racer: Racer, dodges: bool, dice_of: DiceOf) -> Event:
    if not racer.arrows:
        raise Refusal(f"Nobody is shooting at {bold(racer.name)}.")
    racer.arrows -= 1
    shooter = racer.shooters.pop(0) if racer.shooters else 0
    if dodges:
        return roll_or_lose_move(race, racer, "dodges", dice_of)
    race.shots.append(Shot(shooter=shooter, target=racer.number))
    return race.tell(f"{bold(racer.name)} risks the hit.")


def set_autopilot(racer: Racer, is_on: bool) -> Event:
    racer.autopilot, racer.is_deciding = is_on, False
    return TextEvent(text=f"{bold(racer.name)} {'goes on' if is_on else 'comes off'} autopilot.")


def _once_a_beat(racer: Racer, trick: str) -> None:
    if trick in racer.tricks_used:
        raise Refusal(f"{bold(racer.name)} can {trick} again after the next beat.")
    racer.tricks_used.append(trick)
