"""The first page: the ten things that a player needs, and how a GM begins."""

from bot.rules.adventuring import encounter_die
from bot.rules.rulesets.ruleset import Ruleset
from bot.views.help import Topic


def _lines(rules: Ruleset) -> list[str]:
    things = [
        "`/character create` makes you a character",
        "`/sheet` shows it, with buttons",
        "`/check` an ability",
        "`/roll` any dice",
        "`/say` something in character",
        "`/attack`, or press **Quick attack** on your turn",
        "`/cast` a spell" if rules.magic.enabled else "`/odds check` gives your chances",
        "`/item add` gear, or press **Take** and **Split** on loot",
        "`/rest` to heal",
        "`/undo` a slip",
    ]
    return [f"{number}. {thing}" for number, thing in enumerate(things, 1)]


def for_gms(rules: Ruleset) -> str:
    first = "" if encounter_die.faces(rules) else "turn **Game time** on in **Settings**, and "
    return (
        f"**GM:** **Adventure** loads an expedition that is ready to run. For your own, {first}"
        "type `/explore table:`. Buttons lead on to the fight, the loot and the way home."
    )


TOPIC = Topic("start", "Getting started", _lines)
