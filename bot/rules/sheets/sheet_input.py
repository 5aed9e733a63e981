"""Parse what is typed into a sheet: scores, numbers, lines of text and links."""

import unicodedata
from urllib.parse import urlsplit

from bot.rules import dice
from bot.rules import patterns as re
from bot.rules.abilities import ABILITIES, Ability, read_ability
from bot.rules.errors import Refusal
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets.character import LINK_LENGTH
from bot.rules.text import clean_name, clip, code, fold, listing

# Discord can't send an empty option, so these stand for one.
_NOTHING = ("", "-", "none")
_DASHES = str.maketrans("−–—", "---")
_WORD = re.compile(r"[^\W\d_]+|(?<![0-9])[+-]?[0-9]+(?:\.[0-9]+)?|[^\s,;/|:=()\[\].*]")
_MODIFIER_AFTER_SCORE = re.compile(r"(?<=[0-9])\s*\(\s*[+-]?[0-9]+\s*\)")
_DASH_BETWEEN = re.compile(r"(?<=\w)-(?=\w)|\s-\s")
_ATTACHMENT = re.compile(
    r"(?i)https?://(?:cdn|media)\.discordapp\.(?:com|net)/(?:ephemeral-)?attachments/"
)
_EXPIRY_KEYS = ("ex", "is", "hm")
_LINK = re.compile(
    r"https?://(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*[a-z0-9](?::[0-9]{1,4})?"
    r"(?:[/?#][\w.~:/?#@!$&'()*+,;=%-]*)?",
    re.IGNORECASE | re.ASCII,
)


def read_scores(typed: str, rules: Ruleset, *, editing: bool = False) -> dict[Ability, int]:
    """Six numbers in order, or named ones in any order. An edit may name only some."""
    scores = rules.scores
    low = min(0, scores.lowest) if editing and scores.zero_kills else scores.lowest
    example = scores.array or [scores.average + step for step in (-1, 2, 0, 3, 1, -2)]
    advice = (
        f"Type six numbers from {low} to {scores.highest} in the order STR DEX CON INT WIS CHA, "
        f"like `{' '.join(map(str, example))}`, or name each, like `STR {example[0]} DEX …`."
    )
    text = _MODIFIER_AFTER_SCORE.sub(" ", _normalise(typed))
    words = _WORD.findall(_DASH_BETWEEN.sub(" ", text) if scores.lowest >= 0 else text)
    found = _pair_abilities(words, advice)
    if not editing and (missing := [key.upper() for key in ABILITIES if key not in found]):
        raise Refusal(f"That leaves out {listing(missing)}. {advice}")
    values = {key: int(found[key]) for key in ABILITIES if key in found}
    signs = {word[0] for word in found.values()}
    if scores.kind == "scores" and ("+" in signs or signs == {"-"}):
        values = {
            key: _score_for_modifier(value, low, rules, advice) for key, value in values.items()
        }
    for key, value in values.items():
        if not low <= value <= scores.highest:
            raise Refusal(f"{key.upper()} can't be {value}. {advice}")
    return values


def read_bonuses(typed: str) -> dict[Ability, int]:
    """`STR +2, WIS +1`."""
    if means_empty(typed):
        return {}
    found = _pair_abilities(_WORD.findall(_normalise(typed)), "Type them like `STR +2, WIS +1`.")
    return {key: int(word) for key, word in found.items() if int(word)}


def read_number(typed: str, what: str) -> int | None:
    """A whole number from a form, or None where the box was left empty."""
    text = _normalise(typed).strip()
    if text and not re.fullmatch(r"[+-]?(?:[0-9]{1,10}|[0-9]{1,3}(?:,[0-9]{3}){1,3})", text):
        raise Refusal(f"{what} should be a whole number, not {code(clip(typed, 40))}.")
    return int(text.replace(",", "")) if text else None


def require_range(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} can be from {low:,} to {high:,}, not {value:,}.")
    return value


def means_empty(typed: str) -> bool:
    return fold(typed) in _NOTHING


def unless_none(typed: str) -> str:
    return "" if fold(typed) in ("none", "-") else typed.strip()


def clean_line(typed: str, what: str, limit: int) -> str:
    """Like `clean_name`, but the result may be empty."""
    return "" if means_empty(typed) else clean_name(typed, what, limit)


def clean_text(typed: str, what: str, limit: int) -> str:
    """Validate multi-line text, keeping its line breaks."""
    if len(text := typed.strip()) > limit:
        raise Refusal(f"The {what} can be {limit:,} characters at most, not {len(text):,}.")
    return "" if means_empty(text) else text


def read_link(typed: str) -> str:
    """Discord rejects a whole message over one malformed picture link, so this is strict."""
    link = typed.strip().removeprefix("<").removesuffix(">")
    if means_empty(link):
        return ""
    if len(link) > LINK_LENGTH or not _LINK.fullmatch(link):
        raise Refusal(
            "A portrait is a link to a picture: `https://…`, with no spaces, "
            f"and {LINK_LENGTH} characters at most. Type `none` to remove one."
        )
    scheme, _, rest = link.partition(":")
    return without_expiry(f"{scheme.lower()}:{rest}")


def without_expiry(link: str) -> str:
    """Discord renews an attachment's link only if it comes without its expiry and signature."""
    if not _ATTACHMENT.match(link):
        return link
    parts = urlsplit(link)
    kept = [each for each in parts.query.split("&") if each.partition("=")[0] not in _EXPIRY_KEYS]
    return parts._replace(query="&".join(filter(None, kept))).geturl()


def _normalise(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).translate(_DASHES)


def _pair_abilities(words: list[str], advice: str) -> dict[Ability, str]:
    """Each ability with its number as typed, whichever of the two comes first."""
    is_number = [bool(re.fullmatch(r"[+-]?[0-9]{1,6}", word)) for word in words]
    if all(is_number):
        if len(words) != len(ABILITIES):
            raise Refusal(f"I count {len(words)} there. {advice}")
        return dict(zip(ABILITIES, words, strict=True))
    first = is_number[0]
    if is_number != [first, not first] * (len(words) // 2):
        raise Refusal(f"I can't read that as scores. {advice}")
    found: dict[Ability, str] = {}
    for name, number in zip(words[first::2], words[not first :: 2], strict=True):
        if (ability := read_ability(name)) in found:
            raise Refusal(f"{ability.upper()} is there twice. {advice}")
        found[ability] = number
    return found


def _score_for_modifier(modifier: int, low: int, rules: Ruleset, advice: str) -> int:
    """The score that gives this modifier. Refuses unless exactly one does."""
    scores = rules.scores
    span = range(low, scores.highest + 1)
    fitting = [each for each in span if dice.formula(scores.modifier, {"score": each}) == modifier]
    if len(fitting) != 1:
        raise Refusal(f"Those look like modifiers, and I need scores. {advice}")
    return fitting[0]
