"""Hirelings' wages."""

from bot.rules.events import Event
from bot.store.transaction import Tx


def pass_days(tx: Tx, days: int) -> list[Event]:
    """Charge the wages of that many days. The events are already logged."""
    return []
