"""The exploration that a channel is on."""

from bot.play.rulesets import rules_here
from bot.rules import slots
from bot.rules.adventuring.delve import Delve
from bot.store.transaction import Tx


def current(tx: Tx) -> Delve | None:
    """The exploration in this channel, if one has begun."""
    return tx.one_in_slot(Delve, slots.delve(tx.caller.channel_id))


def has_encounters(tx: Tx) -> bool:
    """Whether one of an expedition's settings is on, or this channel explores with a table."""
    rules = rules_here(tx)
    is_on = (
        rules.time.enabled
        or rules.treasure.xp
        or rules.encounters.morale
        or rules.encounters.reaction != "check"
        or rules.hirelings.sheets
    )
    return is_on or bool((here := current(tx)) and here.table_id)
