"""Stress."""

from bot.play import access
from bot.play.rulesets import sheet_of
from bot.rules import dice
from bot.rules.adventuring import stress
from bot.rules.adventuring.procedures import require_procedure
from bot.rules.events import Event
from bot.store.transaction import Tx


def adjust(
    tx: Tx, who: access.CharacterRef, amount: str | None, quirk: str | None, cure: str | None
) -> list[Event]:
    """Change stress or quirks. With no change given, report the current state."""
    if amount or quirk or cure:
        sheet = access.sheet_to_act_as(tx, who)
    else:
        sheet = sheet_of(tx, access.find_revealed(tx, who))
    require_procedure(sheet.rules.procedures.stress, sheet.rules, "stress")
    if amount:
        rng = tx.rng_for(sheet.character.player_id)
        rolled = dice.roll_one(amount.strip().removeprefix("+"), rng, sheet.values())
        tx.log(*stress.change(sheet, rolled.total, dice.work(rolled, 10) if rolled.pools else ""))
    if cure:
        tx.log(stress.remove_quirk(sheet, cure))
    if quirk:
        tx.log(*stress.trade_for_quirk(sheet, quirk))
    return tx.events or [stress.describe(sheet)]
