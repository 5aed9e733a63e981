"""Chaces High: the party runs along a row of cards before the GM rolls their number again."""

from collections.abc import Callable, Hashable, Iterable
from typing import Literal

from bot.rules.chance import Rng
from bot.rules.chases.cards import Card
from bot.rules.chases.high.row import value
from bot.rules.checks.check import CheckRolled
from bot.rules.errors import Refusal, require_within
from bot.rules.events import Event, RecapHeading, TextEvent
from bot.rules.scene import Scene
from bot.rules.text import bold
from bot.rules.things import NameRef, StoredModel

MOST_RUNNERS = 20
BOXCARS = 12
Terrain = Literal["anywhere", "city", "forest", "dungeon", "wasteland"]


class RunAttempt(StoredModel):
    name: str
    total: int
    goal: str
    notes: str = ""
    dice: tuple[int, int] | None  # None where the check failed


class HighRunner(StoredModel):
    user_id: int
    name: str
    thing_id: int = 0  # a character or a vehicle; 0 runs with no sheet
    crew: list[int] = []  # the characters in whose place a vehicle runs
    is_out: bool = False
    attempt: RunAttempt | None = None
    is_guest: bool = False  # the sheet is only lent for the chase
    autopilot: bool = False

    @property
    def actor_ids(self) -> list[int]:
        """Who acts in an action round: a vehicle's crew, or the runner."""
        return self.crew or [self.thing_id]


class RoundPlayed(Event):
    TAG = "RoundPlayed"

    round: int
    attempts: list[RunAttempt]
    card: Card
    moved: bool
    complication: str = ""
    gm_dice: tuple[int, int] | None = None
    gm_result: Literal["nothing", "action", "number"] = "nothing"

    def outcome(self) -> str:
        text = f"The party {'**clears**' if self.moved else 'is still on'} the {self.card}."
        if self.gm_dice is None:
            return text
        first, second = self.gm_dice
        result = {
            "nothing": "nothing happens",
            "action": "**action round**",
            "number": "**their number**",
        }
        rolled = f"{first}+{second} = **{first + second}**"
        return f"{text} The GM rolls {rolled}: {result[self.gm_result]}."

    def line(self) -> str:
        complication = f" Complication: {self.complication}" if self.complication else ""
        return f"Chase round {self.round}. {self.outcome()}{complication}"


class HighChase(Scene):
    KIND = "chaces_high"

    row: list[Card]
    recorded: int
    hidden: bool = False
    pursuing: bool = False
    terrain: Terrain = "anywhere"
    position: int = 0
    runners: list[HighRunner] = []
    foe_ids: list[int] = []
    foes_down: bool = False
    acting: bool = False
    acted_ids: list[int] = []  # in this action round
    won: bool | None = None
    last: RoundPlayed | None = None

    def step(self) -> Hashable:
        return self.round, self.acting, self.ended

    def yet_to_run(self) -> list[HighRunner]:
        return [each for each in self.runners if not each.attempt and not each.is_out]

    def has_acted(self, runner: HighRunner) -> bool:
        return set(runner.actor_ids) <= set(self.acted_ids)

    def yet_to_act(self) -> list[HighRunner]:
        return [each for each in self.runners if not self.has_acted(each) and not each.is_out]

    def players_up(self) -> list[HighRunner]:
        """The runners who owe a press."""
        if self.ended or self.round == 0 or self.foes_down:
            return []
        waiting = self.yet_to_act() if self.acting else self.yet_to_run()
        return [each for each in waiting if not each.autopilot]

    def awaited(self) -> list[int]:
        if self.ended or self.round == 0:
            return []
        waiting = [each.user_id for each in self.players_up()]
        if self.acting or not waiting:
            waiting.append(self.gm_id)
        return [user for user in dict.fromkeys(waiting) if user]

    def party_won(self) -> bool | None:
        return self.won

    def member_ids(self) -> set[int]:
        runners = {number for each in self.runners for number in (each.thing_id, *each.crew)}
        return (runners | set(self.foe_ids)) - {0}

    def names(self) -> list[NameRef]:
        return [NameRef(each.name, each.user_id, each.thing_id) for each in self.runners]

    def forget(self, user_id: int) -> None:
        super().forget(user_id)
        gone = {each.name for each in self.runners if each.user_id == user_id}
        self.runners = [each for each in self.runners if each.user_id != user_id]
        if self.last:
            self.last.attempts = [each for each in self.last.attempts if each.name not in gone]


def join(chase: HighChase, runner: HighRunner) -> Event:
    for other in chase.runners:
        same_sheet = runner.thing_id and runner.thing_id in (other.thing_id, *other.crew)
        if same_sheet or (not runner.thing_id and other.user_id == runner.user_id):
            raise Refusal(f"{bold(other.name)} is already in this chase.")

    def is_replaced(other: HighRunner) -> bool:
        sheetless = (other.is_guest or not other.thing_id) and other.user_id == runner.user_id
        return sheetless or other.thing_id in runner.crew

    # Taking over a runner's place takes over their roll too, so nobody rolls twice in a round.
    attempts = [other.attempt for other in chase.runners if is_replaced(other) and other.attempt]
    staying = [other for other in chase.runners if not is_replaced(other)]
    require_within(MOST_RUNNERS, len(staying) + 1, "runners in a chase")
    runner.attempt = max(attempts, key=lambda each: sum(each.dice or ()), default=None)
    chase.runners = [*staying, runner]
    return TextEvent(text=f"{bold(runner.name)} joins the chase.")


def leave(chase: HighChase, runner: HighRunner) -> Event:
    if runner.attempt:
        raise Refusal(f"{bold(runner.name)} has run this round. Leave when it is over.")
    if chase.round and all(each.is_out for each in chase.runners if each is not runner):
        raise Refusal(
            f"Without {bold(runner.name)}, nobody would be running. "
            "To give up, ask the chase's GM to press **End**."
        )
    chase.runners = [each for each in chase.runners if each is not runner]
    return TextEvent(text=f"{bold(runner.name)} leaves the chase.")


def begin(chase: HighChase) -> Event:
    if chase.round:
        raise Refusal("The chase has already begun.")
    if not chase.yet_to_run():
        raise Refusal("Nobody who can run has joined. Press **Join** first.")
    chase.round = 1
    return TextEvent(text=f"A chase begins over {' '.join(map(str, chase.row))}.", heading="chase")


def require_running(chase: HighChase) -> None:
    if chase.round == 0:
        raise Refusal("The chase hasn't begun. Its GM presses **Begin**.")
    if chase.acting:
        raise Refusal(
            "This is an action round. The chase goes on when its GM presses **Continue**."
        )


def run(runner: HighRunner, checked: CheckRolled, rng: Rng) -> None:
    plan = checked.plan
    runner.attempt = RunAttempt(
        name=runner.name,
        total=checked.total,
        goal=checked.goal(),
        notes=f" ({'; '.join(plan.notes)})" if plan.notes else "",
        dice=(rng.die(6), rng.die(6)) if checked.success else None,
    )


def set_autopilot(runner: HighRunner, is_on: bool) -> Event:
    runner.autopilot = is_on
    return TextEvent(text=f"{bold(runner.name)} {'goes on' if is_on else 'comes off'} autopilot.")


def require_action_round(chase: HighChase) -> None:
    if not chase.acting:
        raise Refusal("This isn't an action round. Press **Run**.")


def mark_acted(chase: HighChase, ids: Iterable[int]) -> None:
    chase.acted_ids = sorted({*chase.acted_ids, *ids})


def pass_action(chase: HighChase, runner: HighRunner) -> Event:
    mark_acted(chase, runner.actor_ids)
    return TextEvent(text=f"{bold(runner.name)} is done for this action round.")


def end_action_round(chase: HighChase) -> Event:
    require_action_round(chase)
    chase.acting, chase.acted_ids = False, []
    chase.round += 1
    return TextEvent(text="The chase goes on.")


class ChaseDecided(Event):
    TAG = "ChaseDecided"

    won: bool
    pursuing: bool
    rounds: int
    runners: list[str]

    def line(self) -> str:
        names = ", ".join(map(bold, self.runners)) or "the party"
        return (
            f"{outcome_text(self.won, self.pursuing)} in round {self.rounds} of a chase: {names}."
        )

    def moment(self) -> RecapHeading:
        return "chase"


def outcome_text(won: bool, pursuing: bool) -> str:
    if pursuing:
        return "Quarry caught" if won else "Quarry lost"
    return "Escaped" if won else "Caught"


def resolve_round(chase: HighChase, rng: Rng, complication: Callable[[], str]) -> list[Event]:
    """Resolve what needs no input: a finished round, or a party with nobody left."""
    # In an action round all act at once, so those who fall are counted only when it is over.
    if chase.ended or chase.round == 0 or chase.acting or chase.yet_to_run():
        return []
    if all(each.is_out for each in chase.runners):
        return [end_chase(chase, won=False)]
    attempts = [each.attempt for each in chase.runners if each.attempt]
    best = max((sum(each.dice) for each in attempts if each.dice), default=0)
    card = chase.row[chase.position]
    played = RoundPlayed(round=chase.round, attempts=attempts, card=card, moved=best >= value(card))
    chase.last = played
    chase.position += played.moved
    for runner in chase.runners:
        runner.attempt = None
    if best == BOXCARS:
        played.complication = complication()
    if chase.position == len(chase.row):
        return [played, end_chase(chase, won=True)]
    if chase.foes_down:  # Nobody is left to catch the party, or to get away from it.
        chase.round += 1
        return [played]
    played.gm_dice = first, second = rng.die(6), rng.die(6)
    if first + second == chase.recorded:
        played.gm_result = "number"
        return [played, end_chase(chase, won=False)]
    if first + second == 7 or first == second:
        played.gm_result, chase.acting = "action", True
    else:
        chase.round += 1
    return [played]


def end_chase(chase: HighChase, won: bool) -> Event:
    chase.ended, chase.won = True, won
    names = [each.name for each in chase.runners]
    return ChaseDecided(won=won, pursuing=chase.pursuing, rounds=chase.round, runners=names)
