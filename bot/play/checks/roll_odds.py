"""Parse the input of /odds roll, with the caller's sheet and macros."""

from bot.play import access
from bot.play.checks import macros
from bot.rules import dice
from bot.rules.checks.macros import as_dice, is_plainly_dice, sample_values
from bot.rules.dice.syntax_tree import Roll
from bot.rules.errors import require_within
from bot.store.transaction import Tx

MOST_ROLLS = 10


def parse_request(
    tx: Tx, text: str, who: access.CharacterRef
) -> tuple[tuple[Roll, ...], dict[str, int], bool]:
    """The rolls, the values of their names, and whether those are a monster's secrets."""
    stats: frozenset[str] = frozenset()
    if tx.caller.guild_id and (";" in text or not is_plainly_dice(text)):
        stats = macros.stat_names(tx, who)
        _, text = macros.own_macros(tx).expand(text, stats) or ("", text)
    command = dice.parse(text)
    require_within(MOST_ROLLS, len(command.rolls), "rolls in one question")
    if not (command.names and as_dice(text, stats)):
        return command.rolls, sample_values(), False
    sheet = access.sheet_to_edit(tx, who)
    return command.rolls, sheet.values(), bool(sheet.character.monster)
