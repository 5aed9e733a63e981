"""Cast a spell: roll the dice, return some to the pool, and resolve mishaps and dooms."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.rules import patterns as re
from bot.rules.adventuring.durations import Clock
from bot.rules.chance import Rng
from bot.rules.errors import Refusal, require_within
from bot.rules.events import Event, RecapHeading
from bot.rules.magic import dice_pool, mishap_effects, spell_duration
from bot.rules.magic.mishap_effects import MishapKind, MishapResult
from bot.rules.magic.spell_text import SpellTextFiller
from bot.rules.magic.spellbook import (
    MOST_DOOMS,
    MOST_SUSTAINED,
    Spell,
    SustainedSpell,
    format_dice_count,
)
from bot.rules.sheets import conditions
from bot.rules.sheets.sheet import Sheet
from bot.rules.tables.inline_dice import roll_inline_dice
from bot.rules.tables.table import RandomTable
from bot.rules.text import NAME_LENGTH, bold, clip, plural

MOST_EXTRA_DICE = 10
UNNAMED = "a spell"
# The caster's table of mishaps, or their dooms in order. Asked for only when it is needed.
MishapTables = Callable[[MishapKind], RandomTable]
_EFFECT_WORDS = {
    "harm": re.compile(r"\b(?:damag|dmg|harm|hurt|los[et]|drain|takes?\b)", re.IGNORECASE),
    "heal": re.compile(
        r"(?<!not be )(?<!n['’]t be )(?<!not )(?<!n['’]t )(?<!\bno )(?<!prevents )"
        r"\b(?:heal(?!th)|restor|regain|recover|cur(?:e|ing)|mend"
        r"|gain[^.;]{0,40}?\b(?:hp|hit ?points?|health|as much)\b)",
        re.IGNORECASE,
    ),
}
_SAYS_DAMAGE = re.compile(r"\b(?:damage|dmg)\b", re.IGNORECASE)
_AS_MUCH = re.compile(
    r"\b(half (?:of )?)?(?:(?:as|that) (?:much|many)|the same amount|(?:the )?damage dealt)",
    re.IGNORECASE,
)


class Cast(Event):
    TAG = "Cast"

    who: str
    spell: str = ""
    die: int
    faces: list[int]  # from the pool
    extra: list[int] = []
    returns_on: int
    sustained: bool = False
    pool: int
    max_pool: int
    held: int = 0
    details: str = ""  # Markdown, like `text`
    text: str = ""
    lasts: str = ""  # such as "for 3 rounds", where game time ends it
    named: dict[str, str] = {}  # the spell's own amounts of "harm" and "heal": numbers or dice
    trouble: MishapResult | None = None

    @property
    def every_face(self) -> list[int]:
        return self.faces + self.extra

    @property
    def total(self) -> int:
        return sum(self.every_face)

    @property
    def returning(self) -> int:
        return sum(face <= self.returns_on for face in self.faces)

    def amount(self, kind: str) -> str:
        """The spell's own, or the other kind's where it says "as much", or else the sum."""
        if kind in self.named:
            return self.named[kind]
        other = next(iter(self.named.values()), "")
        if other.isdecimal() and (as_much := _AS_MUCH.search(self.text)):
            return str(int(other) // (2 if as_much[1] else 1))
        return str(self.total)

    def offers(self, kind: str) -> bool:
        """A spell that names only damage doesn't heal, unless its words say so; and the reverse."""
        if kind in self.named or not (self.named or _SAYS_DAMAGE.search(self.text)):
            return True
        return _EFFECT_WORDS[kind].search(self.text) is not None

    def line(self) -> str:
        what = bold(self.spell) if self.spell else UNNAMED
        faces = ", ".join(map(str, self.every_face))
        line = f"{bold(self.who)} casts {what}: {faces} = **{self.total}**."
        if trouble := self.trouble:
            line += f" {bold(trouble.title)}{': ' + trouble.text if trouble.text else '!'}"
        return line

    def moment(self) -> RecapHeading | None:
        return self.trouble.kind if self.trouble else None


@dataclass(frozen=True, slots=True)
class CastResult:
    """A cast, and what its buttons need."""

    cast: Cast
    character_id: int
    number: int  # which of the caster's casts it is
    ticket_id: int
    targets: list[str]
    is_known: bool


@dataclass(frozen=True, slots=True)
class SpellTarget:
    """Somebody whom a cast could harm or heal."""

    id: int
    name: str
    state: str


@dataclass(frozen=True, slots=True)
class AppliedSpell:
    """What a press of Harm or Heal did."""

    spell: str
    events: list[Event]
    is_waiting: bool  # for somebody to accept it
    user_ids: list[int]  # the players who are asked to


def mishap_kind(faces: Sequence[int]) -> MishapKind | None:
    """A doom replaces the mishap, and two pairs are one mishap."""
    most = max(Counter(faces).values())
    return "doom" if most >= 3 else "mishap" if most == 2 else None


def cast(
    sheet: Sheet,
    count: int,
    rng: Rng,
    perils: MishapTables,
    spell: Spell | None = None,
    extra: int = 0,
    sustain: bool = False,
    clock: Clock | None = None,
) -> Cast:
    """With a `clock`, whatever the cast begins for a time is put on the sheet with its end."""
    _check_can_cast(sheet, count, extra, sustain)
    character, book = sheet.character, sheet.character.spellbook
    faces, returns_on = rng.dice(count + extra, sheet.rules.magic.die), dice_pool.returns_on(sheet)
    returning = sum(face <= returns_on for face in faces[:count])
    book.casts += 1
    book.last_cast = spell.name if spell and spell.name != UNNAMED else ""
    character.magic_dice -= count if sustain else count - returning
    if sustain:
        name = book.last_cast or UNNAMED
        book.sustained.append(
            SustainedSpell(name=name, held=count, returning=returning, cast=book.casts)
        )
    filler = SpellTextFiller(faces, rng)
    details = {key: filler.fill(each) for key, each in (spell.details() if spell else {}).items()}
    text = filler.fill(spell.text if spell else "")
    kind = mishap_kind(faces)
    trouble = _resolve_mishap(sheet, kind, perils, filler, clock) if kind else None
    lasts = ""
    if clock:
        stated = roll_inline_dice(details["D"].plain, rng)[1] if "D" in details else ""
        duration = spell_duration.read(stated, text.plain, sustain, clock)
        if duration and conditions.has_room_for(character, duration):
            name = _condition_name(book.last_cast or UNNAMED)
            lasts = conditions.mark_from_cast(character, name, "spell", duration, clock)
    return Cast(
        who=sheet.name,
        spell=book.last_cast,
        die=sheet.rules.magic.die,
        faces=faces[:count],
        extra=faces[count:],
        returns_on=returns_on,
        sustained=sustain,
        pool=character.magic_dice,
        max_pool=character.max_magic_dice,
        held=book.held,
        details=" · ".join(f"{key}: {each.markdown}" for key, each in details.items()),
        text=text.markdown,
        lasts=lasts,
        named={key: each for key, each in (("harm", text.harm), ("heal", text.heal)) if each},
        trouble=trouble,
    )


def _condition_name(spell: str) -> str:
    """`Glow spell`, so that it is never taken for a condition that was marked by hand."""
    suffix = "" if spell.lower().endswith(" spell") else " spell"
    return clip(spell, NAME_LENGTH - len(suffix)) + suffix


def _check_can_cast(sheet: Sheet, count: int, extra: int, sustain: bool) -> None:
    dice_pool.require_magic(sheet.rules)
    character, book, name = sheet.character, sheet.character.spellbook, bold(sheet.name)
    if sheet.is_out:
        raise Refusal(f"{name} is {'dead' if character.body.dead else 'down'}, and can't cast.")
    if min(count, extra) < 0 or count + extra < 1:
        raise Refusal("Roll at least one die: `dice:1`, or `dice:0 extra:1` for a scroll's alone.")
    require_within(MOST_EXTRA_DICE, extra, "extra dice a cast")
    if sustain:
        require_within(MOST_SUSTAINED, len(book.sustained) + 1, "spells sustained at once")
    if count <= character.magic_dice:
        return
    if not character.max_magic_dice:
        raise Refusal(
            f"{name} has no magic dice. Give them a pool with `/character edit`, "
            "or roll a scroll's or a wand's with `/cast dice:0 extra:1`."
        )
    left = plural(character.magic_dice, "magic die", "magic dice")
    advice = "Roll fewer, or `/rest`" if character.magic_dice else "`/rest`"
    held = (
        f" Sustained spells hold {format_dice_count(book.held)}: `/spell end`." if book.held else ""
    )
    raise Refusal(
        f"{name} has {left} left, and can't roll {count}. {advice} to get them back.{held}"
    )


def _resolve_mishap(
    sheet: Sheet,
    kind: MishapKind,
    perils: MishapTables,
    filler: SpellTextFiller,
    clock: Clock | None,
) -> MishapResult:
    book, magic = sheet.character.spellbook, sheet.rules.magic
    trouble = MishapResult(kind=kind, title="Mishap")
    if kind == "doom":
        book.dooms = min(book.dooms + 1, MOST_DOOMS)
        order = {1: "First", 2: "Second", 3: "Third"}.get(book.dooms, "Another")
        trouble.title = f"{order} {magic.doom_name}"
    if magic.mishaps == "announce":
        return trouble
    table = perils(kind)
    if kind == "doom":
        written = table.entries[min(book.dooms, len(table.entries)) - 1].text
        trouble.source = table.name
    else:
        number, written = table.pick(filler.rng)
        trouble.source = f"{table.name}, {number} on {table.die.label}"
    trouble.text, plain = roll_inline_dice(filler.fill(written).plain, filler.rng)
    mishap_effects.apply(sheet, trouble, plain, clock)
    return trouble
