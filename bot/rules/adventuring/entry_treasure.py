"""The treasure in an encounter's entry: the `20 gp` of `3 goblins with 20 gp`."""

from collections.abc import Iterator

from bot.rules import patterns as re
from bot.rules.bestiary.mentions import find_mentions
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.tables.rolling import TableDraw
from bot.rules.treasure.loot_reader import names_money

_HOLDS = r"carry(?:ing)?|carries|hauling|hoarding|(?:treasure|loot|hoard|carried):"
_LEADS = re.compile(
    rf"(?i)(\(?\b(?:{_HOLDS})(?!\w)|\(?\b(?:with|guard(?:ing|s)|holding|wearing|counting|dragging"
    r"|has|have|on|atop|near|beside|over|around)\b|[;·\n]|[.!:] )"
)
_COMMA = re.compile(r",(?![0-9]{3}\b)(?![^()]*\))(?! (?:each )?worth)(?: and )?| and (?![^()]*\))")
_VALUABLE = re.compile(r"(?i)\b(?:treasure|gems?|jewel\w*|potions?|scrolls?|wands?|worth)\b")
_QUANTITY = re.compile(r"(?i)[0-9]|(?:an?|the|some) ")
_BRACKETED_DICE = re.compile(r"\([^()]*d[0-9][^()]*\)")


def loot_text(drawn: TableDraw, rules: Ruleset) -> str:
    """Dice in brackets stay, as in `Sword (1d8)`, unless they are coins that have been rolled."""
    has_coins = any(names_money(each, rules) for each in _BRACKETED_DICE.findall(drawn.plain))
    return drawn.totals if has_coins else drawn.plain


def treasure_in(text: str, monsters: tuple[str, ...], rules: Ruleset) -> str:
    """A list for the loot reader, with no monster in it. Empty where there is no treasure."""
    return ", ".join(_treasure(text, monsters, rules))


def _treasure(text: str, monsters: tuple[str, ...], rules: Ruleset) -> Iterator[str]:
    def is_valuable(words: str) -> bool:
        return bool(_VALUABLE.search(words)) or names_money(words, rules)

    pieces = ["", *_LEADS.split(text)]
    for lead, clause in zip(pieces[::2], pieces[1::2], strict=True):
        is_held = re.search(f"(?i){_HOLDS}", lead) is not None
        is_list = bool(lead) and (is_held or is_valuable(clause))
        listed = clause.replace(")", ",", 1) if lead.startswith("(") else clause
        for part in filter(None, (each.strip(" .") for each in _COMMA.split(listed))):
            if find_mentions(part, monsters)[0]:
                yield from filter(is_valuable, re.findall(r"\(([^()]*)\)", part))
            elif is_valuable(part) or (is_list and (_QUANTITY.match(part) or lead.endswith(":"))):
                yield part
