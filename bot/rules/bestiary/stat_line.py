"""Parse a stat line as GMs write them. What isn't understood is kept as a note."""

from dataclasses import dataclass

from bot.rules import patterns as re
from bot.rules.bestiary.attack_phrases import (
    ATTACK_WORD,
    DAMAGE,
    DICE,
    UNNAMED,
    higher_die,
    read_attacks,
    validated_dice,
)
from bot.rules.bestiary.stat_block import MOST_ATTACKS, StatBlock
from bot.rules.bestiary.stat_patterns import APPEARING, stat_at
from bot.rules.errors import Refusal, require_within
from bot.rules.text import clean_name, fold

MOST_CHARACTERS = 1000
EXAMPLE = "`Ogre 4 HD, hi STR, lo INT, club 1d10/1d10`"
NO_NAME = f"Start with the monster's name, like {EXAMPLE}."
_PLAIN = str.maketrans({"–": "-", "—": "-", "−": "-", "½": "1/2", "•": ";", "·": ";"})
_SEPARATOR = re.compile(
    r"[,;|\n]|(?<!\b(?:No|St|Dr|Mr|Ms|Lt))(?<!\b(?:Mrs|Sgt))\.(?=\s|$)|(?<= )-(?= )"
)
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{3})(?=[0-9]+d[0-9])")  # "club1d10"
_BETWEEN = re.compile(r"(?:[\s,;|:/]|[.*-]+(?=[\s,;]|$))*")
_LEADING_COUNT = re.compile(rf"({DICE}|[0-9]+)(?: ?x)? +(?=\S)", re.IGNORECASE | re.ASCII)
_COUNT = re.compile(rf"x ?({DICE}|[0-9]+)(?!\w)|\(([0-9]+)\)", re.IGNORECASE | re.ASCII)
_BRACKETS = re.compile(r"\(((?:[^()]|\([^()]*\))*)\)")
# Headings of stats that no rule here uses: each starts a note.
_UNUSED = re.compile(
    r"(?:mv|move(?:ment)?|speed|ml|mor(?:ale)?|sv|al|xp|thac0|na|tt|cr)\b[ :]+(?-i:[0-9A-Z])"
    rf"|(?:special|saves?|notes?|treasure|loot|regen\w*):|(?:saving throws?|{APPEARING})\b",
    re.IGNORECASE,
)
_HEADING = re.compile(rf"{_UNUSED.pattern}|(?:atks?|att|wants?)\b|attacks?:", re.IGNORECASE)
_WANTS = re.compile(r"wants?\b[\s:=]*", re.IGNORECASE)
_DAMAGE_APART = re.compile(
    r"(\b(?:atks?|att|attacks?)\b[^,;\n]*)[,;\n] ?(?=d(?:mg|amage)\b)", re.IGNORECASE
)
_LABELLED = re.compile(r"([^\W\d][^:()0-9]*): (.*)")
# The rest of an index's name, as in "Stoat, Dire 3 HD".
_QUALIFIER = re.compile(
    r", (?:[A-Z][a-z'-]+(?: [A-Z][a-z'-]+){0,2}?|giant|dire|greater|lesser|young|elder)\b"
    r"(?=\n|[ ,:;.-]+(?i:(?:[0-9][0-9/+d*-]* ?)?(?:hd|hp|ac|hit dice|level)(?![a-z])))"
)
_CAIRN = re.compile(r"\b[0-9]+ WIL\b|\bWIL:? [0-9]", re.IGNORECASE)
_SHORT_PHRASE = 3


@dataclass(slots=True)
class ParsedStatLine:
    block: StatBlock
    count: str | None = None  # a number or dice


def read_line(typed: str) -> ParsedStatLine:
    reading = read_into(StatBlock(), typed)
    finish(reading.block)
    return reading


def read_into(block: StatBlock, typed: str) -> ParsedStatLine:
    """Add a line's stats to a block. The line starts with a name only if the block has none."""
    require_within(MOST_CHARACTERS, len(typed), "characters in a stat line")
    lines = [
        clean_name(line, limit=2 * len(line)) for line in typed.splitlines() if _is_visible(line)
    ]
    text = re.sub(r" \* ?(?=[0-9]+$)", " x ", plain("\n".join(lines))).strip()
    text = _DAMAGE_APART.sub(r"\1 ", _RUN_TOGETHER.sub(" ", text))
    return _StatLineParser(_BRACKETS.sub(_unwrap, text), block).read()


def plain(text: str) -> str:
    """With the signs that a keyboard has."""
    return re.sub(r" ?× ?", " x ", text.translate(_PLAIN))


def finish(block: StatBlock) -> None:
    """Apply what depends on the whole block, once all of it is read."""
    if not block.name:
        raise Refusal(NO_NAME)
    require_within(MOST_ATTACKS, len(block.attacks), "different attacks for a monster")
    is_cairn = any(map(_CAIRN.match, block.notes))
    seen: list[str] = []
    for attack in block.attacks:
        seen.append(fold(attack.name))
        if (copies := seen.count(seen[-1])) > 1:
            attack.name = f"{attack.name[:56]} {copies}"
        if is_cairn:
            attack.damage = list(map(higher_die, attack.damage))
    if is_cairn:  # its "0 DEX" is a score
        block.scores |= {key: 1 for key, value in block.modifiers.items() if not value}
        block.modifiers = {key: value for key, value in block.modifiers.items() if value}


def _is_visible(text: str) -> bool:
    try:
        return bool(clean_name(text, limit=2 * len(text)))
    except Refusal:
        return False


def _unwrap(brackets: re.Match[str]) -> str:
    """`Ogre (HD 4, club 1d10)` brackets its stats, but `club (1d10)` is one phrase."""
    inner = brackets[1].strip()
    found = stat_at(inner, 0, StatBlock())
    holds_figures = found and found[0].field in ("hd", "hp", "ac", "difficulty")
    return f", {inner}," if holds_figures or _COUNT.fullmatch(inner) else brackets[0]


def _has_other_label(phrase: str) -> bool:
    """`Hoard: 2d6 gems` is no attack, though `Bite: 1d6` and `Proboscis: 1d6` are."""
    found = _LABELLED.match(phrase)
    if not found or ATTACK_WORD.search(found[1]) or re.match(r"(?i)at[kt]|dam|dmg", found[1]):
        return False
    dice = DAMAGE.search(found[2])
    is_damage = dice and re.match(
        r"(?i) ?(?:$|\(|x|slow|(?:\w+ )?d(?:amage|mg))", found[2][dice.end() :]
    )
    return bool(dice and not (is_damage and (not dice.start() or found[2][1:3] == " x")))


class _StatLineParser:
    def __init__(self, text: str, block: StatBlock) -> None:
        self.text = text
        self.place = 0
        self.block = block
        self.count: str | None = None
        self.last = ""  # what the phrase before was: "attack", "wants", "label" or ""
        self.role = ""  # "tricky boss", which names one that has no other name

    def read(self) -> ParsedStatLine:
        leading = _LEADING_COUNT.match(self.text)
        if leading and not self.block.name and not stat_at(self.text, 0, self.block):
            self._count(leading)
        while self._skip_separators():
            if self.count is None and (count := _COUNT.match(self.text, self.place)):
                self._count(count)
            elif not self._stat():
                self._phrase()
        self._apply_role()
        return ParsedStatLine(self.block, self.count)

    def _skip_separators(self) -> bool:
        if between := _BETWEEN.match(self.text, self.place):
            self.place = between.end()
            if self.last in ("wants", "label") and between[0].strip(" ") != ",":
                self.last = ""
        return self.place < len(self.text)

    def _count(self, match: re.Match[str]) -> None:
        self.count = validated_dice(match[match.lastindex or 1])
        self.place = match.end()

    def _stat(self) -> bool:
        found = stat_at(self.text, self.place, self.block)
        if not found or not (self.block.name or self.role or found[0].ends_name):
            return False
        stat, match = found
        stat.apply(self.block, match)
        if stat.field == "difficulty":
            self.role = f"{match['difficulty']} {match['role']}".lower()
        self.place, self.last = match.end(), ""
        return True

    def _phrase(self) -> None:
        start = self.place
        # A name comes first, or straight after a stat: "4 HD ogre", "tricky boss Warlord".
        is_name = not self.block.name and not _SEPARATOR.search(self.text, 0, start)
        is_name |= not self.block.name and not self.role
        self.place = self._phrase_end(start, is_name)
        more = is_name and self.text[start].isupper() and _QUALIFIER.match(self.text, self.place)
        if more and not stat_at(self.text, self.place + 2, self.block):
            self.place = more.end()
        phrase = self.text[start : self.place].strip()
        if is_name and not (start and _HEADING.match(phrase)):
            phrase = self._take_name(phrase, is_first=not start or not self.block.is_sized)
        if phrase:
            self._classify(phrase)

    def _take_name(self, phrase: str, is_first: bool) -> str:
        """Returns the rest: in `Rat bite 1d3`, the word before the dice names the attack."""
        rest = ""
        if damage := DAMAGE.search(phrase):
            words = phrase[: damage.start()].rstrip(" (").split(" ")
            if is_first or len(words) > 1:
                name = " ".join(words[:-1] or words)
                phrase, rest = name, phrase[len(name) :]
            else:
                return phrase
        self.block.name = clean_name(phrase) if _is_visible(phrase) else ""
        return rest.strip()

    def _phrase_end(self, start: int, is_name: bool) -> int:
        depth = 0
        for place in range(start, len(self.text)):
            letter = self.text[place]
            if letter.isalnum():
                continue
            if letter in "([" and self.text.find(")" if letter == "(" else "]", place) > 0:
                depth += 1
            elif letter in ")]":
                depth = max(0, depth - 1)
            elif place > start and not depth and self._stops(start, place, is_name):
                return place
        return len(self.text)

    def _stops(self, start: int, place: int, is_name: bool) -> bool:
        text = self.text
        if _SEPARATOR.match(text, place) or (is_name and text.startswith(": ", place)):
            return True
        if text[place] != " ":
            return False
        found = stat_at(text, place + 1, self.block)
        is_figure = bool(found and found[0].ends_name)
        if is_name:
            is_count = self.count is None and _COUNT.match(text, place + 1)
            return is_figure or bool(is_count or _HEADING.match(text, place + 1))
        if not found and not _HEADING.match(text, place + 1):
            return False
        so_far = DAMAGE.split(text[start:place])
        since_dice = len(re.findall(r"(?!slow\b)\b[^\W\d]{2,}", so_far[-1]))
        if _HEADING.match(text, place + 1):
            return since_dice <= _SHORT_PHRASE and not text[start:place].isdigit()
        if found and found[0].field == "hd" and _SEPARATOR.match(f"{text}\n", found[1].end()):
            return True
        # In prose, "heals 5 HP" is not a stat; after "club 1d10", "20 HP" is.
        if text[place + 1].isalpha() or text[place + 1] == "*":
            return is_figure and since_dice <= _SHORT_PHRASE
        return is_figure and len(so_far) > 1 and not since_dice and text[place + 1] not in "+-"

    def _classify(self, phrase: str) -> None:
        block, last, self.last = self.block, self.last, ""
        if block.wants is None and (wants := _WANTS.match(phrase)):
            block.wants, self.last = phrase[wants.end() :], "wants"
        elif last == "attack" and fold(phrase).strip("()") == "slow":
            block.attacks[-1].slow = True
        elif last == "label" and DAMAGE.match(phrase):
            block.notes[-1], self.last = f"{block.notes[-1]}, {phrase}", "label"
        elif _UNUSED.match(phrase) or _has_other_label(phrase):
            block.notes.append(" ".join(phrase.split()))
            self.last = "label"
        elif attacks := read_attacks(phrase, block):
            block.attacks += attacks
            self.last = "attack"
        elif last == "wants" and not _HEADING.match(phrase):
            block.wants, self.last = f"{block.wants}, {phrase}".lstrip(", "), "wants"
        else:
            block.notes.append(" ".join(phrase.split()))

    def _apply_role(self) -> None:
        block = self.block
        if self.role:
            block.name = block.name or self.role
            # The table's damage is used only where the line gives no attack of its own.
            usual = next(each for each in block.attacks if self.role.endswith(f" {each.name}"))
            usual.name = UNNAMED
            block.attacks = [each for each in block.attacks if each is not usual] or [usual]
