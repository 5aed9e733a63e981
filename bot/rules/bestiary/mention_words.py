"""The English words that decide whether a monster's name in a sentence means that it is here."""

from bot.rules import patterns as re
from bot.rules.bestiary.monster_lookup import singulars
from bot.rules.text import fold

_DICE = r"(?:[1-9][0-9]?)?d[1-9][0-9]{0,2}(?:[+-][0-9]{1,3})?(?![0-9a-z])"
_RANGE = r"([0-9]{1,3})(?: ?[-–] ?| to | or )([0-9]{1,3})(?![0-9d])"
_TOKEN = re.compile(
    rf"{_DICE}|{_RANGE}|(?<![\w)])-[0-9]+|[0-9]+(?:[,./][0-9]+)*(?:[%'’\"]|st\b|[nr]d\b|th\b)?"
    r"|(?:[^\W\d_]|[\u0300-\u036f])+(?:['’][^\W\d_]*)?|(?<=\w)-(?=\w)|\n|\S",
    re.IGNORECASE,
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_UP_TO_TWENTY = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
NUMBERS = {word: number for number, word in enumerate(_UP_TO_TWENTY.split(), 1)} | {
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "dozen": 12,
    "hundred": 100,
    "both": 2,
}
SETS = {"pair": 2, "couple": 2, "brace": 2, "trio": 3, "score": 20}  # "a pair of"
IRREGULAR_PLURALS = {
    "mice": "mouse",
    "lice": "louse",
    "geese": "goose",
    "oxen": "ox",
    "children": "child",
    "people": "person",
    "cyclopes": "cyclops",
}
PLURAL_ENDINGS = (("i", "us"), ("ae", "a"), ("ves", "fe"))  # beside those of `singulars`
DETERMINERS = _words("a an the their its his her another this that some several many few")
JOINERS = _words("and plus with by riding or")
# No noun phrase runs through one of these.
GRAMMAR = (DETERMINERS | JOINERS) | _words(
    "of in on at to from for into onto over under near behind beside around among atop inside "
    "outside through across along up down out off about above below against between within "
    "without upon toward towards past after before as like than but if when while who which "
    "whose is are was were has have had will can may must not no each per every all you your "
    "they it he she here there ahead nearby asleep alone named called then also only astride"
)
# After a number, these make it a measure and not a count.
UNITS = _words(
    "gp sp cp pp ep xp hp hd ac ml ft feet foot m yard mile round turn minute hour day week year "
    "damage dmg gold silver copper coin level lb slot x percent"
)
LABELS = _words("level lvl room area floor hd hp ac ml morale page p table")  # before a number
COUNT_LABELS = _words("number no na appearing count qty quantity how many x")
GROUPS = _words(
    "pack band gang group horde swarm herd flock patrol party troop squad mob pride school "
    "tribe family warband company crew bunch handful cloud colony column host "
    "lot lots dozens hundreds"
)
HOMES = _words("nest den lair camp")
# "2 goblin archers" are goblins.
ROLES = _words(
    "archer warrior scout guard raider soldier sentry hunter chief chieftain king queen boss "
    "leader captain shaman priest rider thief spearman skirmisher champion cub pup"
)
# Before a name, or before its count: it is spoken of, and isn't here.
ABSENT = _words(
    "dead slain stuffed petrified carved painted toy fake roast roasted dried pickled butchered "
    "rotting mummified no not like as than into from for about against vs versus without if"
)
REMAINS = _words(
    "tracks footprints droppings bones corpse corpses remains dead slain carcass statue statues"
)
# Adjectives that never make it another monster.
MOODS = _words(
    "hungry angry lone single solitary lost drunk drunken sleepy sleeping wary curious friendly "
    "hostile bored wounded wandering nervous tired starving frightened more other very"
)
# Names that are more often an adjective: "giant rats".
ADJECTIVES = _words("giant dwarf elemental")


def tokenise(text: str) -> list[tuple[str, int, int]]:
    """Each word, number or mark, with its span. A hyphen in a word counts as a space."""
    return [
        (fold(found[0].replace("×", "x")) or "\n", found.start(), found.end())
        for found in _TOKEN.finditer(text)
        if not (found[0] == "-" and text[found.start() - 1 : found.start()].isalnum())
        and found[0] not in "*_"
    ]


def singular_forms(word: str) -> list[str]:
    if word in IRREGULAR_PLURALS:
        return [IRREGULAR_PLURALS[word]]
    rare = [word.removesuffix(a) + b for a, b in PLURAL_ENDINGS if word.endswith(a)]
    return [*singulars(word), *rare]


def looks_plural(word: str) -> bool:
    is_regular = word.endswith(("s", "men")) and not word.endswith(("ss", "us", "is", "'s", "ops"))
    return is_regular or word in IRREGULAR_PLURALS


def is_among(word: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint([word, *singular_forms(word)])


def is_content(word: str) -> bool:
    return word[:1].isalpha() and word not in GRAMMAR and as_number(word) is None


def as_number(word: str) -> str | None:
    """A number, dice or a range, as the dice roller takes it."""
    if word in NUMBERS:
        return str(NUMBERS[word])
    if word.isalpha():
        return None
    if re.fullmatch(rf"{_DICE}|-?[0-9]{{1,4}}|[0-9],[0-9]{{3}}", word):
        return word.replace(",", "")
    if (ends := re.fullmatch(_RANGE, word)) and (low := int(ends[1])) < (high := int(ends[2])):
        # 2-8 is how older books write 2d4.
        is_pool = 1 <= low <= 10 and high % low == 0 and "o" not in word
        return f"{low}d{high // low}" if is_pool else f"1d{high - low + 1}{low - 1:+}"
    return None
