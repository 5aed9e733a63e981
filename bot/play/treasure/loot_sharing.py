"""Split, take and stash the loot on the floor."""

import contextlib
from collections.abc import Iterator

from bot.play import access
from bot.play.batches import MOST_UNSPLIT_MEGABYTES
from bot.play.rulesets import rules_here
from bot.play.sheets import roster
from bot.play.treasure import haul, loot, stash
from bot.rules.errors import Refusal, require_within
from bot.rules.magic.spellbook import name_checksum
from bot.rules.sheets import coins, derived, inventory
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import bold, clip, listing, plain, plural
from bot.rules.treasure.loot import CLAIM_LENGTH, MOST_CLAIMS, Claim, Loot
from bot.store.summaries import Summary
from bot.store.transaction import Tx

MOST_SHARES = 100


def load_party(tx: Tx) -> list[Sheet]:
    party = roster.party(tx)
    require_within(MOST_SHARES, len(party), "characters who share treasure or XP at once")
    if not party:
        raise Refusal("There is nobody in the party. `/character create` makes a character.")
    if sum(each.kilobytes for each in party) > MOST_UNSPLIT_MEGABYTES * 1000:
        raise Refusal(
            f"The limit is {MOST_UNSPLIT_MEGABYTES} MB of sheets that share treasure or XP at "
            "once, and these are very long. Press **Stash**, or give `/xp` to one `target`."
        )
    return roster.load(tx, [each.id for each in party])


def split(tx: Tx, loot_id: int) -> None:
    with _picking_up(tx, loot_id) as pile:
        if not pile.coins:
            raise Refusal("Those coins have been picked up already.")
        party, rules = load_party(tx), rules_here(tx)
        share, odd = coins.split(pile.coins, len(party))
        pile.coins = {}
        if share:
            for sheet in party:
                coins.gain(sheet.character, share)
            each = coins.format_coins(share, rules)
            _claim(pile, Claim(how="split", what=f"{plural(len(party), 'share')} of {each}"))
            names = listing(bold(sheet.name) for sheet in party)
            tx.note(f"The loot is split: {bold(each)} each to {names}.")
        if odd:
            stash.put_coins(tx, odd)
            _claim(pile, Claim(how="stash", what=(rest := coins.format_coins(odd, rules))))
            tx.note(f"The odd coins go in the stash: {bold(rest)}.")


def takers_to_offer(tx: Tx) -> list[Summary]:
    """For a GM who plays nobody, the party. Anyone else takes for their own character."""
    party = roster.party(tx) if tx.is_gm else []
    return [] if any(each.is_played_by(tx.caller.user_id) for each in party) else party


def take(
    tx: Tx, loot_id: int, key: int, only_one: bool, who: access.CharacterRef = None
) -> SheetUpdate:
    """Take the stack whose name has this checksum, or one from it."""
    sheet = access.sheet_to_act_as(tx, who)
    if sheet.character.body.dead:
        raise Refusal(f"{bold(sheet.name)} is dead. `/character use` picks somebody else.")
    with _picking_up(tx, loot_id) as pile:
        stack = next((each for each in pile.items if name_checksum(each.name) == key), None)
        if stack is None:
            raise Refusal("That has been picked up already.")
        item = inventory.remove(pile, stack, 1 if only_one else stack.count)
        label = item.label()
        inventory.put(sheet.character, item, loosely=True)
        derived.refresh(sheet)
        _claim(pile, Claim(how="take", what=plain(label), taker_id=sheet.character.id))
    return SheetUpdate(sheet, [tx.note(f"{bold(sheet.name)} takes {label} from the loot.").text])


def stash_rest(tx: Tx, loot_id: int) -> None:
    with _picking_up(tx, loot_id) as pile:
        if pile.is_empty:
            raise Refusal("It has all been picked up already.")
        money = [bold(coins.format_coins(pile.coins, rules_here(tx)))] if pile.coins else []
        what = ", ".join(money + [each.label() for each in pile.items])
        stash.put_coins(tx, pile.coins)
        for item in pile.items:
            stash.put_item(tx, item)
        pile.coins, pile.items = {}, []
        _claim(pile, Claim(how="stash", what=clip(plain(what), CLAIM_LENGTH)))
        tx.note(f"{bold(tx.caller.name)} puts loot in the stash: {what}.")


@contextlib.contextmanager
def _picking_up(tx: Tx, loot_id: int) -> Iterator[Loot]:
    """Whatever leaves the pile in the block counts towards XP."""
    if not (tx.is_gm or any(each.is_played_by(tx.caller.user_id) for each in roster.party(tx))):
        raise Refusal(
            "Only the party or a GM can pick up loot. Join with `/character create`, "
            "or pick a living character with `/character use`."
        )
    pile, rules = loot.load(tx, loot_id), rules_here(tx)
    before = pile.value(rules)
    yield pile
    haul.add(tx, before - pile.value(rules))


def _claim(pile: Loot, claim: Claim) -> None:
    pile.claims = [*pile.claims, claim][-MOST_CLAIMS:]
