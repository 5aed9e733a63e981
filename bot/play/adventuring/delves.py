"""The exploration that a channel is on."""

from bot.rules import slots
from bot.rules.adventuring.delve import Delve
from bot.store.transaction import Tx


def current(tx: Tx) -> Delve | None:
    """The exploration in this channel, if one has begun."""
    return tx.one_in_slot(Delve, slots.delve(tx.caller.channel_id))
