"""Roll a planned check. Odds work from the same plan."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from pydantic import Field

from bot.rules import dice
from bot.rules.chance import Rng
from bot.rules.effects.effect import Effect
from bot.rules.events import Event, RecapHeading
from bot.rules.text import bold, clip, listing, safe, signed

_MOST_FACES_SHOWN = 12
_amount_of = attrgetter("amount")


@dataclass(slots=True)
class Term:
    """A modifier, with the name that the reply gives it."""

    name: str
    amount: int


@dataclass(frozen=True, slots=True)
class PendingEffect:
    """An effect that isn't in the sum yet: its dice are unrolled, or it waits for a button."""

    source: str
    effect: Effect

    @property
    def label(self) -> str:
        """Such as "Nimble +2", in plain text."""
        between = " " if self.effect.kind == "bonus" else ": "
        return f"{clip(self.source, 50)}{between}{self.effect.size}"

    @property
    def words(self) -> str:
        condition = self.effect.condition
        return f"{self.label} when {clip(condition, 80)}" if condition else self.label

    @property
    def key(self) -> int:
        """What a button names it by."""
        return zlib.crc32(f"{self.source}:{self.effect}".encode())

    @property
    def dice(self) -> str:
        return f"{abs(self.effect.amount)}d{self.effect.sides}"


@dataclass(slots=True)
class Opposition:
    """Someone who rolls the same dice, and whose total is the target."""

    who: str
    bonus: int
    wins_ties: bool


@dataclass(slots=True, kw_only=True)
class Plan:
    """Everything about a check but the dice."""

    who: str
    title: str  # "DEX check"
    dice: str = "1d20"
    direction: Literal["over", "under", "between"] = "over"
    target: int  # with an opposition, what is added to its total
    floor: int = 0  # between: the roll must be above it
    terms: list[Term] = field(default_factory=list)  # added to the roll
    extra_dice: str = ""  # also added, and rolled once whatever the edge
    extra_name: str = ""
    effect_dice: tuple[PendingEffect, ...] = ()  # each becomes a term once it is rolled
    offers: tuple[PendingEffect, ...] = ()  # situational effects
    edge: int = 0
    net_edge: int = 0  # advantages less disadvantages
    critical_score: int | None = None  # a critical too, for as long as rolling it succeeds
    critical: tuple[int, ...] = ()
    fumble: tuple[int, ...] = ()
    naturals: Literal["shown", "noted", "decide"] = "shown"
    opposition: Opposition | None = None
    forced: bool | None = None  # the outcome, where there is no roll
    sure: bool = False
    # Markdown: what moved the target or gave the edge.
    notes: list[str] = field(default_factory=list)

    @property
    def bonus(self) -> int:
        return sum(map(_amount_of, self.terms))

    def copy(self) -> "Plan":
        return replace(self, terms=list(self.terms), notes=list(self.notes))

    def add(self, term: Term) -> None:
        """A positive amount always helps, whichever way the check is rolled."""
        if self.direction == "over":
            self.terms.append(term)
            return
        name, before = safe(term.name[:1].upper() + term.name[1:]), self.score_criticals()
        if self.direction == "between" and term.amount < 0:
            self.floor -= term.amount
            self.notes.append(f"{name}: penalty {-term.amount}")
        else:
            self.target += term.amount
            self.notes.append(f"{name}: target {signed(term.amount)}")
        if (after := self.score_criticals()) != before:
            self.critical = (*(each for each in self.critical if each not in before), *after)

    def score_criticals(self) -> tuple[int, ...]:
        score = self.critical_score
        return (score,) if score is not None and self.floor < score <= self.target else ()

    def set_edge(self, net: int) -> None:
        self.net_edge, self.edge = net, max(-1, min(1, net))

    def succeeds(self, natural: int, extra: int = 0, opposing: int = 0) -> bool:
        """`opposing` is the opposition's natural roll."""
        if self.forced is not None:
            return self.forced
        if self.naturals == "decide" and natural in self.critical + self.fumble:
            return natural not in self.fumble
        total = natural + self.bonus + extra
        if rival := self.opposition:
            return total >= opposing + rival.bonus + rival.wins_ties + self.target
        if self.direction == "over":
            return total >= self.target
        return total <= self.target and (not self.floor or total > self.floor)

    def merit(self, natural: int, extra: int = 0, opposing: int = 0) -> tuple[bool, int, int]:
        """Ranks outcomes for advantage: the greater is the better."""
        special = -1 if natural in self.fumble else int(natural in self.critical)
        rank = -natural if self.direction == "under" else natural
        return self.succeeds(natural, extra, opposing), special, rank

    def additions(self) -> str:
        """What follows the dice in the sum, such as ` + 12 DEX − 1 armour`."""
        return "".join([_format_term(term.amount, term.name) for term in self.terms])

    def extra_words(self) -> str:
        """Rolling under, the die helps by being taken off."""
        return f" − {self.extra_dice[1:]}" if self.extra_dice[0] == "-" else f" + {self.extra_dice}"

    def formula(self) -> str:
        """The sum before it is rolled, such as `1d20 + 2 DEX + 1d4 proficiency`."""
        extra = f"{self.extra_words()} {self.extra_name}" if self.extra_dice else ""
        return f"{safe(self.dice)}{self.additions()}{extra}"

    def goal(self) -> str:
        if rival := self.opposition:
            added = _format_addend(rival.bonus + self.target)
            return f"{safe(rival.who)}'s {safe(self.dice)}{added}"
        if self.direction == "over":
            return str(self.target)
        if self.floor:
            return f"over {self.floor}, up to {self.target}"
        return f"{self.target} or under"


@dataclass(slots=True)
class Edges:
    """The reason for each advantage and disadvantage, as plain text."""

    advantages: list[str]
    disadvantages: list[str]

    @property
    def net(self) -> int:
        return len(self.advantages) - len(self.disadvantages)

    def apply_to(self, plan: Plan) -> None:
        if plan.forced is not None or not (self.advantages or self.disadvantages):
            return
        plan.set_edge(self.net)
        for word, reasons in ("Advantage", self.advantages), ("Disadvantage", self.disadvantages):
            if reasons:
                why = listing(safe(reason) for reason in reasons if reason)
                plan.notes.append(f"{word}: {why}" if why else word)
        if self.advantages and self.disadvantages:
            plan.notes.append("One of each cancels" if plan.edge else "They cancel: one roll")


class CheckRolled(Event):
    TAG = "Checked"

    plan: Plan
    faces: list[list[int]]  # the dice of each attempt: two attempts with an edge
    naturals: list[int]
    kept: int = 0
    extra: int = 0
    extra_faces: list[int] = Field(default_factory=list)
    opposing: int = 0
    rerolled: bool = False

    @property
    def natural(self) -> int:
        """0 where there was no roll."""
        return self.naturals[self.kept] if self.naturals else 0

    @property
    def total(self) -> int:
        return self.natural + self.plan.bonus + self.extra

    @property
    def success(self) -> bool:
        return self.plan.succeeds(self.natural, self.extra, self.opposing)

    @property
    def is_fumble(self) -> bool:
        return self.plan.naturals != "shown" and self._shows(self.plan.fumble)

    @property
    def is_critical(self) -> bool:
        counts = self.plan.naturals != "shown" and not self.is_fumble
        return counts and self._shows(self.plan.critical)

    def roll_attempt(self, rng: Rng) -> None:
        faces, total = dice.kept_and_total(self.plan.dice, rng)
        self.faces, self.naturals = [*self.faces, faces], [*self.naturals, total]

    def keep_attempt(self) -> None:
        """Keep the better or the worse of two, as the edge says; with none, the first."""
        plan, self.kept = self.plan, 0
        if plan.edge:
            first, second = (plan.merit(each, self.extra, self.opposing) for each in self.naturals)
            self.kept = int(second > first if plan.edge > 0 else second < first)

    def _shows(self, naturals: tuple[int, ...]) -> bool:
        return bool(self.naturals) and self.natural in naturals

    def work(self, before_goal: str = " ") -> str:
        """The sum and its target, such as `1d20 (14) + 12 DEX = **26** vs 20`."""
        plan = self.plan
        if plan.forced is not None:
            return "No roll"
        text = f"{safe(plan.dice)} ({self._attempts()}){plan.additions()}"
        if plan.extra_dice:
            text += f"{plan.extra_words()} ({_joined(self.extra_faces)}) {plan.extra_name}"
        return f"{text} = **{self.total}**{before_goal}vs {self.goal()}"

    def _attempts(self) -> str:
        shown = enumerate(map(_attempt, self.faces, self.naturals))
        return ", ".join(each if at == self.kept else f"~~{each}~~" for at, each in shown)

    def goal(self) -> str:
        if not (rival := self.plan.opposition):
            return self.plan.goal()
        bonus = rival.bonus + self.plan.target
        rolled = f"{safe(self.plan.dice)} ({self.opposing}){_format_addend(bonus)}"
        return f"{safe(rival.who)}'s {rolled} = **{self.opposing + bonus}**"

    def outcome(self) -> str:
        if self.plan.sure:
            return "success with style" if self.success else "success at a cost"
        if self.plan.naturals == "decide" and (self.is_critical or self.is_fumble):
            return "critical success" if self.is_critical else "fumble"
        return "success" if self.success else "failure"

    def remarks(self) -> list[str]:
        """The lines that go under the sum: the plan's notes, then notes on the roll."""
        plan, said = self.plan, list(self.plan.notes)
        if self.rerolled:
            said.append("🌟 Hero point: rerolled, and the second roll stands")
        rival = plan.opposition
        if rival and self.total == self.opposing + rival.bonus + plan.target:
            said.append("A tie goes to the defender.")
        if self._shows(plan.fumble):
            meaning = ": a complication, though the GM may still allow success"
            said.append(f"💀 **Natural {self.natural}**{meaning * (plan.naturals == 'noted')}")
        elif self._shows(plan.critical):
            meaning = ": something good happens"
            said.append(f"✨ **Natural {self.natural}**{meaning * (plan.naturals == 'noted')}")
        if plan.sure and not self.success:
            said.append("A sure thing: the GM names a cost. Pay it to succeed, or let it go.")
        return said

    def line(self) -> str:
        return f"{bold(self.plan.who)}, {safe(self.plan.title)}: {self.work()}, {self.outcome()}"

    def moment(self) -> RecapHeading | None:
        return "critical" if self.is_critical else "fumble" if self.is_fumble else None


@lru_cache(maxsize=4096)
def _format_term(amount: int, name: str) -> str:
    return f"{_format_addend(amount)} {safe(name)}"


def _format_addend(amount: int) -> str:
    return f" {'−' if amount < 0 else '+'} {abs(amount)}"


def _joined(faces: Iterable[int], between: str = ", ") -> str:
    return between.join(map(str, faces))


def _attempt(faces: list[int], natural: int) -> str:
    """House dice may count or multiply, and then only their result makes sense."""
    adds_up = 1 < len(faces) <= _MOST_FACES_SHOWN and sum(faces) == natural
    return _joined(faces, " + ") if adds_up else str(natural)


def roll_check(plan: Plan, rng: Rng, rival_rng: Rng | None = None) -> CheckRolled:
    """The check's own dice are rolled first, then any extra die, the opposition's and effects'."""
    faces, naturals = [], []
    for _ in range(0 if plan.forced is not None else 2 if plan.edge else 1):
        kept, total = dice.kept_and_total(plan.dice, rng)
        faces.append(kept)
        naturals.append(total)
    checked = CheckRolled(plan=plan, faces=faces, naturals=naturals)
    if plan.forced is not None:
        plan.offers = ()
        return checked
    if plan.extra_dice:
        extra = dice.roll_one(plan.extra_dice, rng)
        checked.extra = extra.total
        checked.extra_faces = [face for pool in extra.pools for face in pool.faces]
    if plan.opposition:
        checked.opposing = dice.roll_one(plan.dice, rival_rng or rng).total
    if plan.effect_dice:
        checked.plan = roll_effect_dice(plan, rng)
    if plan.edge:
        checked.keep_attempt()
    return checked


def roll_effect_dice(plan: Plan, rng: Rng) -> Plan:
    """A copy in which each effect's dice have become a number."""
    rolled = plan.copy()
    rolled.effect_dice = ()
    for each in plan.effect_dice:
        total = dice.roll_one(each.dice, rng).total
        rolled.add(
            Term(f"{each.source} ({each.dice})", total if each.effect.amount > 0 else -total)
        )
    return rolled


def reroll_check(checked: CheckRolled, rng: Rng) -> CheckRolled:
    """Roll the check's own dice once more and keep that. All the other dice stand."""
    # The second roll stands, so no edge can replace it.
    offers = tuple(each for each in checked.plan.offers if each.effect.kind == "bonus")
    plan = replace(checked.plan, offers=offers)
    again = checked.model_copy(
        update={"plan": plan, "kept": len(checked.naturals), "rerolled": True}
    )
    again.roll_attempt(rng)
    return again
