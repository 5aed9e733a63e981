"""Put coins and items in the party's stash, and take them out."""

from collections.abc import Sequence

from bot.play import access
from bot.play.rulesets import rules_here
from bot.rules import slots
from bot.rules.errors import Refusal
from bot.rules.scene import Board
from bot.rules.sheets import coins, derived, inventory
from bot.rules.sheets.items import Item
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import bold, listing
from bot.rules.treasure import stash as stashes
from bot.rules.treasure.stash import Stash, StashContents, Transfer
from bot.store.transaction import Tx

_BOARD_KEY = 0  # The stash has no id until something is put in.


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
    return inventory.put(_stored(tx), item, loosely=True)


def contents(tx: Tx, who: access.CharacterRef = None) -> StashContents:
    """`who` is the character that its buttons act as. With none, each presser's own."""
    return StashContents(current(tx), rules_here(tx), member(tx, who) if who else None)


def message(tx: Tx) -> Board | None:
    """Where the stash was last posted."""
    return tx.one_in_slot(Board, slots.board(_BOARD_KEY))


def record_message(tx: Tx, message_id: int) -> None:
    if earlier := message(tx):
        tx.delete(earlier)
    board = Board(scene_id=_BOARD_KEY, channel_id=tx.caller.channel_id, message_id=message_id)
    board.phase_began = tx.now  # Retention keeps a board with no scene by its age.
    tx.add(board)


def member(tx: Tx, who: access.CharacterRef) -> Sheet:
    """The character that the caller uses the stash as. An id of 0 is their active one."""
    sheet = access.sheet_to_act_as(tx, who or None)
    if sheet.character.monster:
        raise Refusal(f"{bold(sheet.name)} is a monster, and the stash is the party's.")
    return sheet


def move_typed(
    tx: Tx, character_id: int, is_taking: bool, money: str, items: str
) -> tuple[SheetUpdate, StashContents]:
    """Move what a form's two boxes name: all of it, or nothing."""
    sheet = member(tx, character_id)
    converted = coins.convert_items(sheet.character, sheet.rules)
    source = current(tx) if is_taking else sheet.character
    held = current(tx).coins if is_taking else coins.purse_of(sheet.character)
    wanted = stashes.read_transfer(source, held, money, items, sheet.rules)
    return _move(tx, sheet, is_taking, wanted, *converted), contents(tx, character_id)


def move_picked(
    tx: Tx, character_id: int, is_taking: bool, keys: Sequence[int]
) -> tuple[SheetUpdate, StashContents]:
    """Take one of each item that a menu names, or put in each whole stack."""
    sheet = member(tx, character_id)
    items = stashes.find_picked(current(tx) if is_taking else sheet.character, keys)
    wanted = Transfer({}, [(item, 1 if is_taking else item.count) for item in items])
    return _move(tx, sheet, is_taking, wanted), contents(tx, character_id)


def _move(tx: Tx, sheet: Sheet, is_taking: bool, wanted: Transfer, *more: str) -> SheetUpdate:
    moved = listing((stashes.take_out if is_taking else stashes.put_in)(_stored(tx), sheet, wanted))
    derived.refresh(sheet)
    did = f"takes {moved} from" if is_taking else f"puts {moved} in"
    lines = [f"{bold(sheet.name)} {did} the stash.", *more]
    return SheetUpdate(sheet, [tx.note(line).text for line in lines])


def _stored(tx: Tx) -> Stash:
    return tx.one_in_slot(Stash, slots.STASH) or tx.add(Stash())
