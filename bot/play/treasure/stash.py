"""Put coins and items in the party's stash, and take them out."""

from bot.rules import slots
from bot.rules.sheets import coins, inventory
from bot.rules.sheets.items import Item
from bot.rules.treasure.stash import Stash
from bot.store.transaction import Tx


def current(tx: Tx) -> Stash:
    """To read. A campaign that has stored none has an empty one."""
    return tx.one_in_slot(Stash, slots.STASH) or Stash()


def put_coins(tx: Tx, amount: coins.Coins) -> None:
    """The caller takes them from where they were, and logs it."""
    if any(amount.values()):
        stash = _stored(tx)
        stash.coins = coins.add(stash.coins, amount)


def put_item(tx: Tx, item: Item) -> Item:
    """The caller takes it from where it was, and logs it. Returns the stash's stack."""
    return inventory.put(_stored(tx), item)


def _stored(tx: Tx) -> Stash:
    return tx.one_in_slot(Stash, slots.STASH) or tx.add(Stash())
