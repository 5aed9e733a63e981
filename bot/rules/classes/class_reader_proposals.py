"""The effects and uses that a feature's words plainly state. Any doubt means none."""

from bot.rules import patterns as re
from bot.rules.effects import effect
from bot.rules.errors import Refusal
from bot.rules.sheets import counters
from bot.rules.text import fold

COMMON_STATS = ("save", "stealth", "movement")
_GAIN = re.compile(r"(?:you )?(?:also )?(?:(?:gain|get|have|deal) )?(?:an? )?(?=[+-]|(?:dis)?adv)")
_PER = re.compile(
    r" (?:for (?:each|every)|with (?:each|every)|per) (?:(two|2) )?(?:[\w-]+ ){0,2}?"
    r"templates?(?: (?:that )?you (?:possess|have))?"
)
_REDUCE = re.compile(
    r"(?:you )?reduce all (?:incoming )?damage(?: taken| you take)? by ([0-9]+)(?: points?)?"
)
# Words elsewhere in a feature which show that its bonus isn't always on.
_LIMITING = re.compile(
    r"\b(?:once|twice|times|until|unless|only|instead|choose|either|lasts?|ends?|lose|rounds?"
    r"|minutes?|hours?|day|spend|while|except|applies|apply)\b"
)
_OFTEN = re.compile(
    r"(?:\b(once|twice|thrice|three times|[0-9]{1,2} times?) (?:per|a|each)"
    r"|\b([0-9]{1,2})x? ?/|\[(template|level)s?\] times (?:per|a|each)) ?"
    r"(day|fight|combat|encounter|battle|(?:short |long )?rest)\b"
)


def sentences(text: str) -> list[str]:
    return [each for each in re.split(r"(?<=[.!?])\s+|\n", text) if each.strip()]


def effect_of_sentence(sentence: str) -> str:
    """The effects, where the sentence says nothing else."""
    text = fold(sentence).rstrip(".!").replace("−", "-")
    text = re.sub(r"^as an? [\w -]{1,30}, ", "", text)
    per = _PER.search(text)
    if per:
        if per.end() < len(text):  # It may be true of only the first of two bonuses.
            return ""
        text = text[: per.start()]
    if reduced := _REDUCE.fullmatch(text):
        text = f"-{reduced[1]} damage taken"
    if not (gain := _GAIN.match(text)):
        return ""
    parts = re.split(r",? and (?:an? )?|, ", re.sub(r" bonus| your| all", "", text[gain.end() :]))
    if len(parts) > 1 and re.search(r" (?:if|when|while) ", text):
        return ""
    each = f" per {'2 templates' if per[1] else 'template'}" if per else ""
    try:
        stated = effect.read(", ".join(part + each for part in parts), COMMON_STATS)
    except Refusal:
        return ""
    known = (*effect.ROLLS, *effect.NUMBERS, *effect.DAMAGE, *COMMON_STATS)
    return stated if all(one.subject in known for one in effect.parse(stated)) else ""


def effect_of(text: str) -> str:
    """Only a first sentence counts, since a later one may tell what a use of the feature does."""
    first, *rest = sentences(text) or [""]
    return "" if _LIMITING.search(fold(" ".join(rest))) else effect_of_sentence(first)


def uses_of(name: str, text: str) -> str:
    """From the name or the first sentence, where the feature gives no other number of uses."""
    opening = fold(f"{name}: {(sentences(text) or [''])[0]}")
    found = _OFTEN.search(opening)
    if not found or len(_OFTEN.findall(fold(f"{name}: {text}"))) > 1:
        return ""
    before, after = opening[: found.start()], opening[found.end() :]
    is_yours = re.search(r"(?:[:(] ?|\byou (?:can|may) .*)$", before)
    if not is_yours or re.search(r"\b(?:more|than|additional|extra|must)\b", before):
        return ""
    each = ""
    if re.match(r",? (?:per|for each|plus|\+)", after):
        if not re.match(r" (?:per|for each) (?:\w+ )?template", after) or found[3]:
            return ""
        each = " per template"
    count = (found[1] or found[2] or found[3]).replace("three times", "3")
    try:
        return counters.read_uses(f"{count}{each}/{found[4]}")
    except Refusal:
        return ""
