"""Substitute the rolled dice into a spell's text, and evaluate its arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.rules import dice
from bot.rules import patterns as re
from bot.rules.chance import Rng
from bot.rules.magic.worded_sums import DAMAGE, HP, with_signs
from bot.rules.reading.pasted_text import safe_slice
from bot.rules.text import bold, safe

MOST_DICE_IN_TEXT = 1000
_MOST_FACES_SHOWN = 10
_NAME = r"(?:dice|sum|highest|lowest|best|worst|max|min)"
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})(?![0-9]|[.,][0-9])"
_SIGN = r"(?: {0,2}[-−+*x×/÷] {0,2}|(?<=\]) – (?=\[))"  # Editors turn a minus into a dash.
# `[sum]`, or arithmetic inside one pair of brackets: `[sum + dice]`.
_TERM = rf"(?:{_NAME}|{_NUMBER})"
_PLACEHOLDER = rf"\[(?=[^\[\]]{{0,40}}?{_NAME}) ?{_TERM}(?:{_SIGN}{_TERM}){{0,5}} ?\]"


def _sum_of(atom: str) -> str:
    unit = rf"(?:(?:{atom})(?: ?d(?:{_NUMBER}|{_PLACEHOLDER}))?|d(?:{_NUMBER}|{_PLACEHOLDER}))"
    return rf"{unit}(?:{_SIGN}{unit}){{0,12}}+"


_PLAIN = rf"(?:(?<!\w){_NUMBER})?{_PLACEHOLDER}0{{0,3}}|{_NUMBER}"
_FLAT = _sum_of(_PLAIN)
_NESTED = _sum_of(rf"{_PLAIN}|\( ?{_FLAT} ?\)")
_SUM = re.compile(
    r"(?:(?=\[)|(?<!\w)(?<![0-9][.,]))(?=[0-9d(\[])" + _sum_of(rf"{_PLAIN}|\( ?{_NESTED} ?\)"),
    re.IGNORECASE,
)
_PLACEHOLDERS = re.compile(_PLACEHOLDER, re.IGNORECASE)
_NAMES = re.compile(_NAME, re.IGNORECASE)
# `1-[dice] targets` is a range, and `[sum]x[sum] feet` a square.
_NOT_ARITHMETIC = re.compile(rf"1-{_PLACEHOLDER}|({_PLACEHOLDER}) ?x ?\1", re.IGNORECASE)
# Part of a longer sum that has a word in it, such as `level*[dice]+1`.
_BOUND_BEFORE = re.compile(r"[\w)](?:[-−*×/^]| [*x×/] )\Z")
_BOUND_AFTER = re.compile(r"(?:[*×^]| [*x×] )[\w(]|/[0-9]")

_AMOUNT = re.compile(r"-?[0-9]{1,9}|(?:[1-9][0-9]?)?d[1-9][0-9]{0,2}(?:[-+][0-9]{1,4})?")
_HEALS = r"\b(?:heal|restore|regain|recover|cure)(?:s|d|ed|ing)?\b"
_HARMS = (
    r"\b(?:(?:deal|inflict|suffer|take)(?:s|ing)?|damage(?::| is)"
    r"|(?:damage|harm|hurt|hit|burn)(?:s|d|ed)?(?: [a-z]+){0,3} for)"
)
_SMALL_WORD = r"(?:an?|and|as|at|by|for|from|if|in|is|of|on|or|per|plus|than|the|to|with|x)\b"
_ITS_UNIT = re.compile(
    rf"{DAMAGE}|{HP}|['’%]| (?!{_SMALL_WORD})[^\W\d_]+\b(?!['’-])", re.IGNORECASE
)
_CASTER_PAYS = re.compile(r"(?:\byou |\bcaster |\A|[.;] )(?:take|lose)s? \Z", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class FilledText:
    markdown: str
    plain: str
    # The amounts that the text names, each a number or dice; empty where it names none.
    harm: str = ""
    heal: str = ""


@dataclass(frozen=True, slots=True)
class _AmountInText:
    """A number or dice in the text, with the words on either side."""

    amount: str
    before: str
    after: str
    is_fixed: bool  # not from the magic dice


def _likeliest_amount(named: Sequence[_AmountInText], kind: str) -> str:
    """Prefer an amount from the magic dice, and rank a cost to the caster last."""
    fitting = [
        each
        for each in named
        if _amount_kind(each.before, each.after) == kind and _AMOUNT.fullmatch(each.amount)
    ]
    fitting.sort(key=lambda each: (bool(_CASTER_PAYS.search(each.before)), each.is_fixed))
    return fitting[0].amount if fitting else ""


def has_placeholders(text: str) -> bool:
    return _PLACEHOLDERS.search(text) is not None


@dataclass(slots=True)
class SpellTextFiller:
    """Fills the texts of one cast."""

    faces: Sequence[int]
    rng: Rng
    dice_left: int = MOST_DICE_IN_TEXT
    values: dict[str, int] = field(init=False)

    def __post_init__(self) -> None:
        self.values = {"dice": len(self.faces), "sum": sum(self.faces)}
        self.values |= dict.fromkeys(("highest", "best", "max"), max(self.faces))
        self.values |= dict.fromkeys(("lowest", "worst", "min"), min(self.faces))

    def fill(self, text: str) -> FilledText:
        text, marked, plain, place = with_signs(text), "", "", 0
        named: list[_AmountInText] = []
        for found in _SUM.finditer(text):
            start, end = found.span()
            before, after = text[max(0, start - 80) : start], text[end : end + 60]
            if not has_placeholders(found[0]):
                named.append(_AmountInText(_as_dice(found[0]), before, after, is_fixed=True))
                continue
            said, work = self._worked(found[0], before, after)
            named.append(_AmountInText(said, before, after, is_fixed=False))
            unit = found_unit[0] if (found_unit := _ITS_UNIT.match(after)) else ""
            if _SUM.search(text, end, end + len(unit) + 1):
                unit = ""
            marked += safe_slice(text, place, start) + bold(said + unit) + work
            plain += text[place:start] + said + unit
            place = end + len(unit)
        harm, heal = _likeliest_amount(named, "harm"), _likeliest_amount(named, "heal")
        marked = (marked + safe_slice(text, place)).replace("****", "")
        return FilledText(marked, plain + text[place:], harm, heal)

    def _worked(self, written: str, before: str, after: str) -> tuple[str, str]:
        """The text that replaces an expression, and the dice rolled for it, as Markdown."""
        bound = _BOUND_BEFORE.search(before) or _BOUND_AFTER.match(after)
        if not _NOT_ARITHMETIC.fullmatch(written) and not (bound and re.search("[-−–+/]", written)):
            try:
                return self._rolled(written)
            except dice.DiceError:
                pass  # Such as a division by zero: the numbers go in, and the rest stays.
        return _PLACEHOLDERS.sub(self._slot_as_written, written), ""

    def _rolled(self, written: str) -> tuple[str, str]:
        text = re.sub(r"(?<=[0-9])\[", "*[", _as_dice(written))
        text = _PLACEHOLDERS.sub(
            lambda slot: str(dice.formula(self._numbers_in(slot[0][1:-1]))), text
        )
        text = re.sub(r"\(([^()d]*)\)(?=d)", lambda count: str(dice.formula(count[1])), text)
        wanted = sum(pool.count for roll in dice.parse(text).rolls for pool in roll.pools)
        if wanted > self.dice_left:
            raise dice.DiceError("Too many dice.")
        self.dice_left -= wanted
        rolled = dice.roll_one(text, self.rng)
        said = str(rolled.total)
        if re.fullmatch(r"\([^()]*\)", written):
            said = f"({said})"
        return said, f" ({_format_dice(text, rolled)})" if rolled.pools else ""

    def _numbers_in(self, text: str) -> str:
        return _NAMES.sub(lambda name: str(self.values.get(name[0].lower(), name[0])), text)

    def _slot_as_written(self, slot: re.Match[str]) -> str:
        inner = self._numbers_in(slot[0][1:-1]).strip()
        return inner if inner.isdigit() else f"({inner})"


def _as_dice(written: str) -> str:
    """Convert to the dice parser's notation, leaving the placeholders."""
    return re.sub(r"(?<!ma)x", "*", re.sub("[ ,]", "", written.lower()))


def _format_dice(text: str, rolled: dice.Rolled) -> str:
    faces = [face for pool in rolled.pools for face in pool.faces]
    listed = f": {', '.join(map(str, faces))}" if 1 < len(faces) <= _MOST_FACES_SHOWN else ""
    return safe(text.replace("*", "×")) + listed


def _amount_kind(before: str, after: str) -> str:
    """Whether the words round a number make it "harm" or "heal"; empty for neither."""
    before, after = before.lower(), after.lower()
    after = after.removeprefix(")")
    has_no_unit = re.match(r"[.,;!]|\s*\Z| (?:to|each|and|if|on)\b| \(", after)
    if re.search(rf"{_HEALS}(?:(?: [a-z]+){{0,3}} (?:for|by|of)| up to)? \(?\Z", before) and (
        has_no_unit or re.match(rf"{HP}|{DAMAGE}", after)
    ):
        return "heal"
    if has_no_unit and re.search(rf"{_HARMS} \Z", before):
        return "harm"
    if re.match(DAMAGE, after) or re.search(r"\bdamage (?:equal to|of)(?: the| your)? \Z", before):
        return "harm"
    if re.match(HP, after) and re.search(r"\b(?:loses?|drains?) \Z", before):
        return "harm"
    if re.match(HP, after) and re.search(rf"{_HEALS}[^.;]*\Z", before):
        return "heal"
    if re.search(rf"{_HEALS}(?: [a-z]+){{0,3}}{HP} equal to(?: the| your)? \Z", before):
        return "heal"
    return ""
