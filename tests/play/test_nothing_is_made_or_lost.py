"""Coins and items are conserved under any order of moves, undos and presses at once."""

import asyncio
import contextlib
import random
from collections import Counter
from functools import partial

import pytest

from bot.play.history import undo
from bot.play.rulesets import rules_here
from bot.play.sheets import characters, items
from bot.play.treasure import experience, haul, loot, loot_sharing, stash
from bot.rules.campaigns.campaign import Caller
from bot.rules.errors import Refusal
from bot.rules.magic.spellbook import name_checksum
from bot.rules.sheets import coins, inventory
from bot.rules.sheets.character import Character
from bot.rules.sheets.creation import CreationOptions
from bot.rules.treasure.loot import Loot
from bot.rules.treasure.stash import Stash
from bot.store import history
from bot.store.database import Database
from tests.support.dice import Scripted

GM = 1
PARTY = {2: "Ada", 3: "Bo", 4: "Cy"}
NAMES = ["Arrow", "Gem", "idol"]
COINS = {"gp": 100, "sp": 10, "cp": 1}
PLAIN = CreationOptions()
ROUNDS = 70


def count(tx):
    """Every coin by value, and every item by name and worth, wherever it is."""
    rules, total = rules_here(tx), Counter()
    for holder in *tx.all(Character), *tx.all(Loot), *tx.all(Stash):
        purse = coins.purse_of(holder) if isinstance(holder, Character) else holder.coins
        total["cp"] += coins.value(purse, rules)
        for item in holder.items:
            total[inventory.unnumbered(item.name), item.worth] += item.count
    return total


def on_the_floor(tx):
    return sum(each.value(rules_here(tx)) for each in tx.all(Loot))


class Game:
    """`ledger` is what each change in force should have made or spent, by its journal entry."""

    def __init__(self, database, seed):
        self.database, self.random = database, random.Random(seed)
        self.ledger, self.piles, self.done = {}, [], Counter()

    async def play(self, user, use_case):
        caller = Caller(user, f"User {user}", 1, (1,), manages_server=user == GM)
        return (await self.database.write(caller, use_case)).result

    async def attempt(self, move, user, use_case):
        def recorded(tx):  # On the writer's thread, so that an undo in the same batch sees it.
            [(last,)] = tx.connection.execute("SELECT coalesce(max(id), 0) FROM journal")
            if isinstance(change := use_case(tx), Counter):
                self.ledger[last + 1] = change
            self.done[move] += 1

        with contextlib.suppress(Refusal):
            await self.play(user, recorded)

    def choose_move(self):
        pick, number = self.random.choice, self.random.randint
        user, other, name = pick(list(PARTY)), pick(list(PARTY.values())), pick(NAMES)
        coin, amount, flag = pick(list(COINS)), number(1, 30), pick([True, False])
        pile, worth, place = pick(self.piles[-2:] or [0]), pick([5, 50]), pick([0, 0, 0, 1, 2])
        money, key = f"{amount} {coin}", name_checksum(name)

        def lay(tx):
            text = f"{money}, 101 gp, 7 arrows, 3 gems worth {worth} gp each, an idol"
            self.piles.append(loot.lay(tx, text))
            cash = amount * COINS[coin] + 10100
            found = {"cp": cash, ("Arrow", 0): 7, ("Gem", worth * 100): 3, ("idol", 0): 1}
            return Counter(found, treasure=cash + 300 * worth)

        def pay(tx):
            items.coins(tx, None, -amount, coin)
            return Counter(cp=-amount * COINS[coin])

        def go_home(tx):
            brought = haul.value(tx)
            experience.go_home(tx)
            return Counter(treasure=-brought, xp=brought // 100 // 3 * 3)

        def take_back(tx):
            entries = history.undoable_entries(tx, 3)
            if (entry := entries[place]).id <= self.set_up:
                raise Refusal("The party itself stays.")
            undo.undo(tx, entry.id)
            self.ledger.pop(entry.id, None)

        moves = {
            "lay": (GM, lay),
            "split": (user, lambda tx: loot_sharing.split(tx, pile)),
            "take": (user, lambda tx: loot_sharing.take(tx, pile, key, flag)),
            "take more": (user, lambda tx: loot_sharing.take(tx, pile, key, True)),
            "stash rest": (user, lambda tx: loot_sharing.stash_rest(tx, pile)),
            "give coins": (user, lambda tx: items.give(tx, None, money, other, None)),
            "give item": (user, lambda tx: items.give(tx, None, name, other, None)),
            "pay": (user, pay),
            "stash coins": (user, lambda tx: stash.move_typed(tx, 0, flag, money, "")),
            "stash item": (user, lambda tx: stash.move_picked(tx, 0, flag, [key])),
            "go home": (GM, go_home),
            "undo": (GM, take_back),
        }
        move = pick(list(moves))
        return move, *moves[move]


def totals(tx):
    """What exists, the treasure not yet brought home, and the XP that the rest gave."""
    total = count(tx)
    total["treasure"] = on_the_floor(tx) + haul.value(tx)
    total["xp"] = sum(each.xp for each in tx.all(Character))
    return total


@pytest.mark.parametrize("seed", range(4))
async def test_no_coin_or_item_is_made_or_lost(tmp_path, seed):
    database = Database(tmp_path / "boxcars.db", Scripted(seed=seed))
    await database.open()
    try:
        game = Game(database, seed)
        await game.play(GM, lambda tx: setattr(tx.campaign, "ruleset", "classic"))
        for user, name in PARTY.items():
            await game.play(user, partial(characters.create, name=name, ruleset=None, wishes=PLAIN))
        game.set_up = await game.play(GM, lambda tx: history.undoable_entries(tx, 1)[0].id)
        start = await game.play(GM, totals)
        for _ in range(ROUNDS):
            presses = [game.choose_move() for _ in range(game.random.randint(1, 4))]
            presses += presses[: game.random.randint(0, 1)]  # a double press
            await asyncio.gather(*(game.attempt(*each) for each in presses))
            expected = start.copy()
            for change in game.ledger.values():
                expected.update(change)
            assert await game.play(GM, totals) == expected
        assert len(game.done) == 12, f"some kind of move never went through: {game.done}"
    finally:
        await database.close()
