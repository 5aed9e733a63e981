"""The stored state of an attack, kept for its buttons and so that it can be undone."""

import zlib
from typing import Literal

from bot.rules import slots
from bot.rules.attacks.attack_options import AttackOptions
from bot.rules.attacks.attack_rolls import NO_TARGET_NUMBER
from bot.rules.attacks.blow_planning import Way
from bot.rules.attacks.damage import DamagePlan, DamageRoll
from bot.rules.attacks.weapon_selection import Weapon
from bot.rules.campaigns.campaign import AreaTarget
from bot.rules.chance import Rng
from bot.rules.checks.check import CheckRolled
from bot.rules.checks.opponents import Opponent
from bot.rules.damage.body import Body
from bot.rules.damage.harm_events import HpChanged
from bot.rules.sheets.character import Character
from bot.rules.things import NameRef, StoredModel, Thing

Reaction = Literal["shield", "helmet", "block", "hero"]


class DefenceContext(StoredModel):
    """What bears on a defence, as it stood when the attack was made."""

    area: AreaTarget | None = None
    round: int = 0
    no_armour: str = ""  # why armour doesn't apply, if it doesn't


class Strike(StoredModel):
    """One blow at one victim."""

    way: Way
    key: str = ""  # names it in the keys of its events
    attacker_id: int = 0
    who: str
    weapon: Weapon
    victim_id: int = 0
    whom: str = ""
    allies: int = 0
    context: DefenceContext | None = None
    plan: DamagePlan | None  # None where a defence was rolled against no damage
    roll: CheckRolled | None = None
    hit: bool | None = None  # None until it has been rolled for
    critical: bool = False
    damage: DamageRoll | None = None
    blocked: int = 0  # by a broken shield, or a situational effect
    applied: list[str] = []  # the keys of the situational effects that were pressed
    used: list[Reaction] = []
    said: list[str] = []  # Markdown: what the choices did
    hp: HpChanged | None = None
    fate: list[str] = []  # Markdown: the hit's other effects, such as an injury
    fate_dice: list[tuple[int, int]] = []  # sides and face

    @property
    def is_waiting(self) -> bool:
        return self.way.defender_rolls and self.hit is None

    @property
    def is_open(self) -> bool:
        """There was no target number, so the GM says whether it hits."""
        return self.way.gm_decides or (
            self.roll is not None and self.roll.plan.target == NO_TARGET_NUMBER
        )

    @property
    def natural(self) -> int:
        """The attacker's own natural roll, whichever side rolled."""
        if self.roll is None or self.way.is_dodge:
            return 0
        return self.roll.natural if self.way.attacker_rolls else self.roll.opposing

    @property
    def total(self) -> int:
        if not (self.hit and self.damage and self.plan) or "helmet" in self.used:
            return 0
        dealt = self.plan.dealt(self.damage.total, self.critical, self.natural)
        return max(0, dealt - self.blocked)

    @property
    def taken(self) -> int:
        """What came off the victim, after the effects on damage taken."""
        return -self.hp.amount if self.hp else self.total

    def outcome_lines(self) -> list[str]:
        """What it did to the victim: the HP lost, then the rest."""
        return [self.hp.line(), *self.fate] if self.hp else self.fate

    def event_key(self, line: str) -> str:
        """The key by which a later choice takes this line out of the recap."""
        return f"{self.key}:{zlib.crc32(line.encode(errors='replace'))}"

    def roll_work(self) -> str:
        work = self.roll.work() if self.roll else ""
        return work.removesuffix(f" vs {NO_TARGET_NUMBER}")

    def damage_work(self) -> str:
        """The damage calculation, such as `1d8 (5) × 2 critical = **10**`."""
        if not (self.damage and self.plan):
            return ""
        plan, work = self.plan, self.damage.work
        if (times := plan.multiplier(self.critical)) > 1:
            simple = plan.is_one_roll and not (plan.modifier or plan.bonuses or plan.exposed)
            work = work if simple and plan.dice.isalnum() else f"({work})"
            work += f" × {times} {'critical' if self.critical else 'notch'}"
        if bonus := plan.by_natural.get(str(self.natural)):
            work += f" {'−' if bonus < 0 else '+'} {abs(bonus)} natural {self.natural}"
        if plan.reduction:
            work += f" {'+' if plan.reduction < 0 else '−'} {abs(plan.reduction)} armour"
        return f"{work} = **{plan.dealt(self.damage.total, self.critical, self.natural)}**"


class Vitals(StoredModel):
    hp: int
    body: Body

    @classmethod
    def of(cls, character: Character) -> "Vitals":
        """Only what is stored, since it is compared with a copy that has been."""
        return cls(hp=character.hp, body=Body.model_validate(character.body.model_dump()))


class HitHistory(StoredModel):
    """A character before and after this attack's hits, so that a reaction can replay them."""

    character_id: int
    before: Vitals
    after: Vitals
    strikes: list[int] = []  # places in `Attack.strikes`, in the order that they landed

    def replay_start(self, character: Character) -> Vitals | None:
        """Where a replay would start from, or None where too much has happened since."""
        if Vitals.of(character) == self.after:
            return self.before.model_copy(deep=True)
        # Later hits that felled nobody can simply be taken to have come first.
        if 0 < character.hp <= self.after.hp and not character.body.dead:
            hp = min(character.hp + self.before.hp - self.after.hp, character.max_hp)
            return Vitals(hp=hp, body=character.body.model_copy(deep=True))
        return None


class Attack(Thing):
    KIND = "attack"

    channel_id: int
    attacker_id: int = 0  # 0 for a defence against nobody in particular
    who: str
    weapon: Weapon
    order: AttackOptions
    rival: Opponent | None = None
    strikes: list[Strike] = []
    is_shared: bool = False  # one damage roll serves every victim
    shared: DamageRoll | None = None
    ledgers: list[HitHistory] = []
    notes: list[str] = []  # Markdown
    user_ids: list[int] = []
    group_id: int = 0  # the first of the attacks that share its message, if any do
    is_closed: bool = False  # it offers no choice, and is kept only for undo
    # The fight and round in which the attacker's turn ends once nothing is left to decide.
    ends_turn: tuple[int, int] | None = None

    @property
    def message_key(self) -> int:
        """The id that its message is stored under."""
        return self.group_id or self.id

    def add_strike(self, strike: Strike) -> None:
        strike.key = f"blow:{self.id}:{len(self.strikes)}"
        self.strikes.append(strike)

    def waiting(self) -> list[Strike]:
        return [strike for strike in self.strikes if strike.is_waiting]

    def hit_history_of(self, character_id: int) -> HitHistory | None:
        return next((each for each in self.ledgers if each.character_id == character_id), None)

    def can_replay_hit(self, at: int, character: Character) -> bool:
        ledger = self.hit_history_of(character.id)
        return bool(ledger and at in ledger.strikes and ledger.replay_start(character))

    def slot_prefix(self) -> str:
        """The slot prefix of this attack's group. The oldest in a group are deleted."""
        if self.waiting():
            return slots.waiting_attacks(self.channel_id)
        if self.is_closed or self.group_id:
            return slots.settled_attacks(self.channel_id)
        first = self.strikes[0].victim_id if self.strikes else 0
        # Grouped by character, since monsters get deleted.
        is_by_character = self.attacker_id and not self.rival
        return slots.settled_attacks(self.attacker_id if is_by_character else first)

    def slot(self) -> str:
        return f"{self.slot_prefix()}{self.id}"

    def title(self) -> str:
        return f"{self.who}'s attack" if self.attacker_id else "a defence"

    def owner(self) -> int:
        return self.user_ids[0] if self.user_ids else 0

    def names(self) -> list[NameRef]:
        victims = (NameRef(each.whom, 0, each.victim_id) for each in self.strikes)
        return [NameRef(self.who, 0, self.attacker_id), *victims]

    def users(self) -> set[int]:
        return set(self.user_ids)

    def forget(self, user_id: int) -> None:
        if user_id in self.user_ids:
            self.user_ids.remove(user_id)
            self.strikes, self.ledgers, self.notes = [], [], []


class MeleeEngagement(Thing):
    """Somebody's last attack in a fight: for ganging up, and for the one-press attacks."""

    KIND = "melee"

    channel_id: int
    attacker_id: int
    fight_id: int = 0
    round: int = 0
    victim_id: int = 0  # 0 where it was not hand to hand
    weapon: str = ""
    acted_round: int | None = None  # the last in which they attacked on their own turn

    def slot(self) -> str:
        return slots.melee(self.channel_id, self.attacker_id)

    def title(self) -> str:
        return "a melee"


class ReplayRng(Rng):
    """Gives a hit the same dice each time it is replayed, so a reaction never rerolls them."""

    def __init__(self, source: Rng, tape: list[tuple[int, int]]) -> None:
        self._live = source
        self._tape = tape
        self._unused = list(tape)

    def dice(self, count: int, sides: int) -> list[int]:
        return [self._next(sides) for _ in range(count)]

    def below(self, limit: int) -> int:
        return self._live.below(limit)

    def _next(self, sides: int) -> int:
        for entry in self._unused:
            if entry[0] == sides:
                self._unused.remove(entry)
                return entry[1]
        self._tape.append((sides, face := self._live.die(sides)))
        return face
