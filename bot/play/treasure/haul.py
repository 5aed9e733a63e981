"""Count the treasure that has been picked up since the party last went home."""

from bot.rules.treasure.loot import MOST_HAUL, Haul
from bot.store.transaction import Tx


def value(tx: Tx) -> int:
    """In the smallest coin."""
    return sum(each.value for each in tx.all(Haul))


def add(tx: Tx, amount: int) -> None:
    if amount:
        haul = next(iter(tx.all(Haul)), None) or tx.add(Haul())
        haul.value = min(MOST_HAUL, haul.value + amount)


def clear(tx: Tx) -> None:
    for haul in tx.all(Haul):
        haul.value = 0
