"""Free rolls, and the secret ones among them."""

from dataclasses import dataclass
from itertools import islice

from bot.play import access, tickets
from bot.play.checks import macros
from bot.rules import dice
from bot.rules.checks.check import CheckRolled
from bot.rules.checks.free_rolls import FreeRolled, FreeRollView, TableRolled
from bot.rules.checks.macros import as_dice, is_plainly_dice, sample_values
from bot.store import history
from bot.store.transaction import Tx

SECRETS_PER_PAGE = 5
_ROLL_TAGS = (CheckRolled.TAG, FreeRolled.TAG, TableRolled.TAG)


@dataclass(frozen=True, slots=True)
class SecretRollsPage:
    lines: list[str]  # newest first
    older_than: int  # where the next page starts; 0 on the last


def roll(tx: Tx, typed: str, who: access.CharacterRef = None, secret: bool = False) -> FreeRollView:
    macro, text = "", typed.strip()
    in_server = tx.caller.guild_id is not None
    stats: frozenset[str] = frozenset()
    if in_server and (";" in text or not is_plainly_dice(text)):
        stats = macros.stat_names(tx, who)
        macro, text = macros.own_macros(tx).expand(text, stats) or (macro, text)
    # Report an unknown name as the error, whether or not there is a character.
    needs_sheet = who is not None or (dice.parse(text).names and as_dice(text, stats))
    sheet = access.sheet_to_act_as(tx, who, allow_hidden=secret) if needs_sheet else None
    roller_id = sheet.character.player_id if sheet else tx.caller.user_id
    values = sheet.values() if sheet else sample_values()
    # The dice of a secret roll count towards nobody's luck, or /luck would give them away.
    rolls = dice.roll(text, tx.rng_for(0 if secret else roller_id), values)
    event = FreeRolled.of(sheet.name if sheet else tx.caller.name, text, rolls, secret)
    tx.log(event)
    return FreeRollView(
        rolls,
        text,
        macro,
        who=sheet.name if sheet else "",
        character_id=sheet.character.id if sheet and who is not None else 0,
        secret=secret,
        ticket_id=tickets.issue(tx, event) if secret and in_server else 0,
    )


def reveal(tx: Tx, ticket_id: int) -> None:
    event = tickets.redeem(tx, ticket_id, FreeRolled)
    event.secret = False
    tx.log(event)


def secret_rolls(tx: Tx, older_than: int = 0) -> SecretRollsPage:
    """This channel's secret rolls: everyone's for a GM, and a player's own for them."""
    whose = None if tx.is_gm else tx.caller.user_id
    found = (
        (entry, lines)
        for entry in history.secrets_in_channel(tx, older_than, whose)
        if (
            lines := [each.line for each in entry.events if each.secret and each.type in _ROLL_TAGS]
        )
    )
    page = list(islice(found, SECRETS_PER_PAGE + 1))
    shown = page[:SECRETS_PER_PAGE]
    blocks = ["\n".join([f"<t:{int(entry.at)}:R>", *lines]) for entry, lines in shown]
    return SecretRollsPage(blocks, shown[-1][0].id if len(page) > len(shown) else 0)
