"""The English words that decide whether a monster's name in a sentence means that it is here."""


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
    "pack band gang group horde swarm herd flock patrol party troop squad mob pride school nest "
    "den lair camp tribe family warband company crew bunch handful cloud colony column host "
    "lot lots dozens hundreds"
)
# "2 goblin archers" are goblins.
ROLES = _words(
    "archer warrior scout guard raider soldier sentry hunter chief chieftain king queen boss "
    "leader captain shaman priest rider thief spearman skirmisher champion cub pup"
)
# Before a name, or before its count: it is spoken of, and isn't here.
ABSENT = _words(
    "dead slain stuffed petrified carved painted toy fake roast roasted dried pickled butchered "
    "rotting mummified no not like as than into from for about against without if"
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
