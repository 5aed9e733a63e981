"""A class's card, the list of classes, and a class as a file."""

from collections.abc import Sequence

from bot.rules.classes import class_text
from bot.rules.classes.character_class import ANY_SCHOOL, LETTERS, CharacterClass, Template
from bot.rules.sheets.features import Feature
from bot.rules.text import bold, clip, file_stem, listing, plural, safe
from bot.views import style
from bot.views.pagination import paginate
from bot.views.reply import Button, File, Option, Reply, Select, press_id

_PIECE = 1500  # Escaped, or in UTF-16, a text may be twice as long.


def class_list(names: Sequence[str], page: int = 0) -> Reply:
    shown = paginate([f"- {safe(each)}" for each in names], page, joiner="\n")
    options = [Option(clip(each, 100), clip(each, 100).rstrip("…")) for each in names[shown.span]]
    pick = Select(press_id("class_pick"), "Read about a class", options)
    buttons = shown.buttons(lambda number: press_id("class_list", number))
    footer = " · ".join(filter(None, [shown.footer, "A GM adds more with /class add"]))
    return Reply(embed=style.card("Classes", shown.text, footer=footer), rows=[pick, buttons])


def class_card(shown_class: CharacterClass, page: int = 0, said: str = "") -> Reply:
    shown = paginate(_blocks(shown_class), page)
    # A campaign's class goes by its id, and a built-in one by its name.
    key = shown_class.id or shown_class.name
    buttons = [
        *shown.buttons(lambda number: press_id("class_page", key, number)),
        Button("Download", press_id("class_file", key)),
    ]
    embed = style.card(safe(shown_class.name), shown.text, footer=shown.footer)
    return Reply(said, embed, [buttons])


def class_file(shown: CharacterClass) -> Reply:
    file = File(f"{file_stem(shown.name)}.txt", class_text.write(shown).encode())
    return Reply("Edit it as you like: `/class add` reads it back.", files=[file], private=True)


def describe(shown: CharacterClass) -> list[str]:
    """For a preview, which has no title of the class's own."""
    return [f"Name: {bold(shown.name)}", *_blocks(shown)]


def _blocks(shown: CharacterClass) -> list[str]:
    """A short description comes first. A long one is mostly notes, and comes last."""
    skills = listing(shown.skills, "or" if shown.rolls_skill else "and")
    facts = {
        "Starts with": ", ".join(shown.items),
        "One skill, at random" if shown.rolls_skill else "Skills": skills,
        "Effect": shown.effect,
    }
    blocks = [
        piece for label, text in facts.items() if text for piece in _pieces(text, f"**{label}:** ")
    ]
    for letter, template in zip(LETTERS, shown.templates, strict=True):
        first, *rest = [
            *_pieces(", ".join(_gifts(template, shown.pool))),
            *(piece for each in template.features for piece in _feature(each)),
        ] or ["Nothing new."]
        blocks += [f"__**Template {letter}**__\n{first}", *rest]
    if len(shown.description) <= 500:
        return [*_pieces(shown.description), *blocks]
    return [*blocks, *_pieces(shown.description, "__**Notes**__\n")]


def _gifts(template: Template, pool: str) -> list[str]:
    school = "a school of magic" if template.school == ANY_SCHOOL else f"{template.school} school"
    gifts = [
        (template.magic_dice, f"+{plural(template.magic_dice, 'magic die', 'magic dice')}"),
        (template.pool_dice, f"+{template.pool_dice} to {pool or 'its own dice'}"),
        (template.school, school),
        (template.spells, listing(template.spells)),
        (
            template.rolled_spells,
            f"{plural(template.rolled_spells, 'spell')} rolled on a d{template.spell_die}",
        ),
        (template.chosen_spells, f"{plural(template.chosen_spells, 'spell')} of your choice"),
    ]
    return [text for given, text in gifts if given]


def _feature(feature: Feature) -> list[str]:
    facts = {"Effect": feature.effect, "Uses": feature.uses, "On use": feature.on_use}
    line = " · ".join(f"{label}: {safe(text)}" for label, text in facts.items() if text)
    heading = bold(feature.name) + (f"\n*{line}*" if line else "")
    size = _PIECE - len(line) // 2
    return _pieces(feature.text, f"{heading}\n", size) or [heading]


def _pieces(text: str, heading: str = "", size: int = _PIECE) -> list[str]:
    """Escaped, in pieces that each fit a page."""
    pieces = []
    while text:
        cut = len(text)
        if cut > size:
            ends = (text.rfind(each, size // 2, size) for each in ("\n", ". ", " "))
            cut = next((end + 1 for end in ends if end > 0), size)
        pieces.append(heading + safe(text[:cut].strip()))
        text, heading = text[cut:], ""
    return pieces
