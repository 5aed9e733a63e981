"""Turn order: joining and leaving a fight, initiative, and condition durations."""

from collections.abc import Sequence

from bot.rules import dice
from bot.rules.chance import Rng
from bot.rules.errors import Refusal, require_within
from bot.rules.events import Event, TextEvent
from bot.rules.fights.fight import MOST_COMBATANTS, Combatant, Fight, Rank, Side
from bot.rules.rulesets.order_rules import OrderRules
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, fold, listing, plural, signed

# The three turns of a round, where the fight goes by sides.
EARLY: Rank = (3, 0, 0)
FOES: Rank = (2, 0, 0)
LATE: Rank = (1, 0, 0)
# Places that a GM can pin under any rules.
FIRST: Rank = (10**9, 0, 0)
LAST: Rank = (-(10**9), 0, 0)
_MOST_NAMED = 8


class InitiativeRolled(Event):
    TAG = "InitiativeRolled"

    who: str
    rolled: int
    modifier: int
    skill: int = 0

    @property
    def total(self) -> int:
        return self.rolled + self.modifier + self.skill

    def work(self) -> str:
        added = "".join(signed(each) for each in (self.modifier, self.skill) if each)
        return f"{self.rolled}{added} = **{self.total}**" if added else f"**{self.total}**"

    def line(self) -> str:
        return f"{bold(self.who)} rolls initiative: {self.work()}"


def roll_initiative(sheet: Sheet, who: str, order: OrderRules, rng: Rng) -> InitiativeRolled:
    skills = sheet.character.skills.items()
    return InitiativeRolled(
        who=who,
        rolled=dice.roll_one(order.initiative_dice, rng).total,
        modifier=sheet.modifier(order.initiative_ability),
        skill=sum(bonus for name, bonus in skills if "initiative" in fold(name)),
    )


def rank_from(rolled: InitiativeRolled, band: int) -> Rank:
    """A tie goes to the higher modifier, then to whoever joined first."""
    return rolled.total, rolled.modifier, -band


def read_place(typed: str, order: OrderRules) -> Rank:
    word = fold(typed)
    if word in ("first", "last"):
        return FIRST if word == "first" else LAST
    if order.method != "initiative":
        raise Refusal("These rules have no initiative numbers. Give `first` or `last` as `place`.")
    if not (word.isdecimal() and len(word) <= 2):
        raise Refusal("Give `first`, `last` or an initiative from 0 to 99 as `place`.")
    return int(word), 0, 0


def next_turn_rank(fight: Fight) -> Rank | None:
    """The next turn this round that anybody can take."""
    waiting = (each for each in fight.visible() if each.thing_id not in fight.done)
    ranks = [each.rank for each in waiting if each.rank and not each.is_out]
    return max((rank for rank in ranks if fight.turn is None or rank < fight.turn), default=None)


def join(fight: Fight, characters: Sequence[Character], side: Side) -> Event:
    """Add the characters as one band, which shares an initiative roll."""
    for character in characters:
        if fight.combatant(character.id):
            raise Refusal(f"{bold(character.name)} is already in this fight.")
    size = len(fight.combatants) + len(characters)
    require_within(MOST_COMBATANTS, size, "combatants in a fight")
    band = 1 + max((each.band for each in fight.combatants), default=0)
    fight.combatants += [
        Combatant(thing_id=each.id, name=each.name, side=side, user_id=each.player_id, band=band)
        for each in characters
    ]
    joins = "joins" if len(characters) == 1 else "join"
    return TextEvent(text=f"{list_names([each.name for each in characters])} {joins} the fight.")


def leave(fight: Fight, leaving: Sequence[Combatant]) -> Event:
    fight.combatants = [each for each in fight.combatants if each not in leaving]
    leaves = "leaves" if len(leaving) == 1 else "leave"
    return TextEvent(text=f"{list_names([each.name for each in leaving])} {leaves} the fight.")


def slow_attacks(character: Character) -> list[str]:
    attacks = character.monster.attacks if character.monster else []
    return [attack.name for attack in attacks if attack.slow]


def list_names(names: Sequence[str]) -> str:
    shown = [*map(bold, names[:_MOST_NAMED])]
    return listing(shown + [f"{len(names) - len(shown)} more"] * (len(names) > len(shown)))


def start_event(fight: Fight) -> Event:
    sides = [list_names([each.name for each in fight.side(side)]) for side in ("party", "foes")]
    opening = {"party": "The party springs an ambush", "foes": "The party is ambushed"}
    words = opening[fight.ambushers] if fight.ambushers else "A fight begins"
    return TextEvent(text=f"{words}: {' against '.join(filter(None, sides))}.", heading="fight")


def outcome(fight: Fight) -> str:
    """Plain text that says which side is down, or empty if neither is."""
    party_fell, foes_fell = fight.has_fallen("party"), fight.has_fallen("foes")
    if any(each.has_given_up for each in fight.visible()):
        if party_fell:
            return "Nobody is left fighting." if foes_fell else "The party is out of the fight."
        return "No foe is left fighting." if foes_fell else ""
    if party_fell:
        return "Nobody is left standing." if foes_fell else "The whole party is down."
    return "No foe is left standing." if foes_fell else ""


def end_event(fight: Fight, how: str) -> Event:
    """A fight that never began is left out of the recap."""
    if not fight.has_begun:
        return TextEvent(text=f"The fight is off. {how}".strip())
    length = f"after {plural(fight.round, 'round')}" if fight.round else "in the ambush"
    out = {
        "Fallen": [each.name for each in fight.visible() if each.is_down],
        "Fled": [each.name for each in fight.visible() if each.morale == "fled"],
        "Surrendered": [each.name for each in fight.visible() if each.morale == "surrendered"],
    }
    toll = [f"{label}: {list_names(who)}." for label, who in out.items() if who]
    parts = (f"The fight ends {length}.", how or outcome(fight), *toll)
    return TextEvent(text=" ".join(filter(None, parts)), heading="fight")
