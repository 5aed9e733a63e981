"""Looks for input that makes a parser crash, or take much time or memory.

Run `python -m tools.fuzz_parsers [seconds for each parser] [seed] [parser…]`, on Linux or macOS.
"""

import random
import resource
import signal
import sys
import time
from collections.abc import Callable

from bot.rules import dice, names, text
from bot.rules.attacks import weapon_selection
from bot.rules.bestiary import monster_lookup, monster_reader
from bot.rules.chance import Rng
from bot.rules.chases import npcs
from bot.rules.chases.high import row
from bot.rules.classes import class_reader, class_text
from bot.rules.errors import Refusal
from bot.rules.magic import school_reader, spell_list, spell_reader, spell_text
from bot.rules.magic.spellbook import MOST_SPELL_TEXT
from bot.rules.reading import document
from bot.rules.rulesets import catalogue, house_rules_file
from bot.rules.sheets import character_file, gear, sheet_input, skills
from bot.rules.tables import inline_dice, table_reader
from bot.rules.tables.table import MOST_ENTRY_TEXT, MOST_TABLE_TEXT

OPTION, FILE = 6000, 1_000_000
CLASS = class_reader.MOST_CHARACTERS - 20
GIVE_UP_AFTER = 3
RULES = catalogue.resolve(catalogue.DEFAULT)
FRAGMENTS = [
    *" \t\n_*-#.,:;()[]{}1a+'\"|=/\\`<>x×dé\u0301\u0316\ufdfa\u200b",
    *("1d6", "1d", "d6", "1 ", "a ", "a.", "A", "1,", "1-", "1. ", "- ", "**", " x", "9" * 9),
    *("[sum]", "[dice]", "R: ", "T: ", "Perk: ", "spells ", "doom of ", "HD ", "4 HD", "AC "),
    *("atk ", "fast", "speed ", " and ", " of ", "max(", " in ", "STR ", "https://", "[]", "a=1\n"),
    *("\nA: ", "\n## ", "\nSkills: ", "\nGear: ", "once per day", "You gain +1 "),
]
OPENINGS = ["", "", "a", "1", "1d6", "Ogre 4 HD, ", "Bolt\n", "1. a\n2. ", "a = ", '{"a":', "["]
# Each with the most characters that can reach it.
PARSERS: dict[str, tuple[Callable[[str], object], int]] = {
    "dice": (dice.parse, dice.errors.MOST_CHARACTERS),
    "stat line": (
        lambda each: monster_lookup.read_requests(each, monster_lookup.built_in()),
        monster_lookup.MOST_CHARACTERS,
    ),
    "npcs": (lambda each: npcs.read_npcs(each, npcs.SpeedScale(1, 2, 3)), OPTION),
    "cards": (row.read_values, OPTION),
    "item": (lambda each: gear.make_item(each, RULES), OPTION),
    "weapon": (weapon_selection._NAMED_DICE.fullmatch, OPTION),
    "skills": (skills.read_list, OPTION),
    "scores": (lambda each: sheet_input.read_scores(each, RULES), OPTION),
    "link": (lambda each: sheet_input.read_link(f"https://{each}"), 490),
    "name": (lambda each: names.find(each, gear.known_names(RULES), str, "item"), OPTION),
    "markdown": (lambda each: text.plain(text.safe(each)), OPTION),
    "spell": (lambda each: spell_list.make_spell("Bolt", each), OPTION),
    "cast": (lambda each: spell_text.SpellTextFiller([3, 4], Rng()).fill(each), MOST_SPELL_TEXT),
    "entry": (lambda each: inline_dice.roll_inline_dice(each, Rng()), MOST_ENTRY_TEXT),
    "monsters": (lambda each: monster_reader.read_monsters("", each), FILE // 5),
    "spells": (lambda each: spell_reader.read_list("", each), spell_list.MOST_LIST_TEXT),
    "school": (lambda each: school_reader.read_schools("S", each), spell_list.MOST_LIST_TEXT),
    "table": (lambda each: table_reader.read_tables("T", each), MOST_TABLE_TEXT),
    "csv": (lambda each: table_reader.read_tables("T", each, True), MOST_TABLE_TEXT),
    "document": (document.read, class_reader.MOST_CHARACTERS),
    "class": (lambda each: class_reader.read("C", f"A: a\nB: b\n{each}"), CLASS),
    "class file": (lambda each: class_reader.read("C", f"{class_text.TITLE}\n{each}"), CLASS),
    "rules": (lambda each: house_rules_file.read(each.encode(), catalogue.resolve), FILE // 2),
    "character": (lambda each: character_file.read(each.encode()), FILE // 2),
}


def repeated_fragments(rng: random.Random, length: int) -> str:
    """An opening, one or two runs of a short repeated piece, and an ending that spoils a match."""
    opening, ending = rng.choice(OPENINGS), rng.choice(["", "x", "!", "\nx", " = 1"])
    runs = rng.choice([1, 1, 2])
    room = (length - len(opening) - len(ending)) // runs
    pieces = ["".join(rng.choices(FRAGMENTS, k=rng.choice([1, 1, 2, 3]))) for _ in range(runs)]
    return opening + "".join(piece * (room // len(piece)) for piece in pieces) + ending


def _give_up(*_: object) -> None:
    raise TimeoutError


def fuzz(name: str, seconds: float, rng: random.Random) -> None:
    parser, length = PARSERS[name]
    until, worst, tries = time.process_time() + seconds, (0.0, ""), 0
    while (began := time.process_time()) < until:
        sent = repeated_fragments(rng, length)
        shown = f"{sent[:24]!a}…{sent[-16:]!a}"
        signal.setitimer(signal.ITIMER_VIRTUAL, GIVE_UP_AFTER)
        try:
            parser(sent)
        except (Refusal, TimeoutError):
            pass
        except Exception as error:
            print(f"{name} crashed on {shown}: {error!r:.100}")
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        worst, tries = max(worst, (time.process_time() - began, shown)), tries + 1
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(
        f"{name}: {tries} tries, peak RSS {peak}, worst {worst[0]:.3f} s on {worst[1]}", flush=True
    )


def main(seconds: str = "10", seed: str = "0", *chosen: str) -> None:
    signal.signal(signal.SIGVTALRM, _give_up)
    for name in chosen or PARSERS:
        fuzz(name, float(seconds), random.Random(seed))


if __name__ == "__main__":
    main(*sys.argv[1:])
