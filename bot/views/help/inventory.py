"""What a character carries and wears."""

from collections.abc import Iterator

from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import coins, gear
from bot.rules.text import listing, plural, safe, signed
from bot.views.help import Topic, ruling
from bot.views.help.characters import as_written


def _lines(rules: Ruleset) -> list[str]:
    return [*_slots(rules), *_treasure(rules), *_armour(rules), *_kit(rules)]


def _slots(rules: Ruleset) -> Iterator[str]:
    inventory = rules.inventory
    torch, ration, body = (gear.make_item(name, rules) for name in ("Torch", "Ration", "Body"))
    if not inventory.slots:
        yield "There are no slots: the GM says what is too much to carry."
        return
    yield f"Slots are {as_written(inventory.slots)}."
    yield "Most things fill one slot, big ones more, and trinkets none."
    yield "A torch fills a slot." if torch.bundle == 1 else f"{torch.bundle} torches share a slot."
    yield ruling(f"Rations go {ration.bundle} to a slot.")
    if inventory.stack:
        yield ruling(f"Each full {inventory.stack:,} of one trinket fills a slot.")
    a_slot = inventory.coins_a_slot
    yield ruling(f"Money fills a slot for each full {a_slot:,}." if a_slot else "Money fills none.")
    yield "Fatigue, hunger and the like fill slots too: `/item add name:Fatigue`."
    if inventory.body_encumbers:
        yield "Being over your slots, or carrying a body, makes you encumbered."
    elif body.slots:
        yield ruling(f"A body fills {plural(body.slots, 'slot')}.")


def _treasure(rules: Ruleset) -> Iterator[str]:
    inventory = rules.inventory
    if inventory.denominations:
        largest, *smaller = inventory.coins
        smallest = inventory.coins[-1]
        if any(largest.value % coin.value for coin in smaller):
            rates = ", ".join(
                f"1 {coin.short} = {coin.value:,} {smallest.short}" for coin in inventory.coins[:-1]
            )
        else:
            rates = " = ".join(f"{largest.value // c.value:,} {c.short}" for c in inventory.coins)
        yield f"Coins: {safe(rates)}. Paying makes change."
    yield "`/stash` holds what the party owns together, and fills nobody's slots."


def _armour(rules: Ruleset) -> Iterator[str]:
    armour = rules.armour
    if armour.ac:
        yield f"AC is {as_written(armour.ac)}, where an ability stands for its modifier."
    for weight, most in armour.most_dex.items():
        counted = f"counts for {signed(most)} at most" if most else "doesn't count"
        yield f"In {weight} armour, DEX {counted}."
    if armour.pieced:
        weights = listing(f"{slots} are {weight}" for weight, slots in armour.pieced.items())
        yield f"Armour can be pieced together. Of the slots worn, {weights}."
        yield ruling("A shield isn't counted among them.")
    if armour.mode == "meaty":
        yield "Each slot of armour worn is 1 more max HP."
        yield ruling("Putting it on or off keeps the damage taken, and never takes the last HP.")
    worth: dict[int, list[str]] = {}
    for name, each in rules.gear.items():
        if each.armour and armour.mode == "number":
            worth.setdefault(each.armour, []).append(safe(name.lower()))
    if worth:
        listed = (f"**{signed(bonus)}** {', '.join(worth[bonus])}" for bonus in sorted(worth))
        yield f"Armour: {'; '.join(listed)}."
    suits = {each.weight: each.slots for each in rules.gear.values() if each.worn_as == "body"}
    if suits and rules.inventory.slots and not armour.pieced:
        filled = listing(f"{weight or 'other'} {slots}" for weight, slots in suits.items())
        line = f"The slots that armour fills: {filled}."
        is_a_rule = any("armour_slots" in stat.formula for stat in rules.stats.values())
        yield line if is_a_rule else ruling(line)


def _kit(rules: Ruleset) -> Iterator[str]:
    creation = rules.creation
    kit = [safe(name.lower().replace(" x", " ×")) for name in (*creation.kit, *creation.supplies)]
    kit += [plural(creation.random_items, "random item")] if creation.random_items else []
    if creation.coins:
        coin = coins.coin_name(coins.starting_coin(rules), rules)
        kit.append(f"{as_written(creation.coins)} {safe(coin)}")
    if kit:
        yield f"A new character has {listing(kit)}."
    if creation.boon:
        yield "They add one more item of their choice, or improve one."
        yield ruling("An improvement is a note on the item; the GM says what it does.")
    arms = "their class's usual arms" if rules.classes else listing(map(safe, creation.arms))
    if arms:
        who = "They start" if kit else "Characters start"
        yield ruling(f"{who} with {arms}, and may pick up to two weapons and armour instead.")
    if creation.spell_picks:
        yield "A caster may take any of those picks as a spell, with the same numbers."


_SUBCOMMANDS = ("add", "drop", "give", "equip", "use", "edit", "coins", "list")
TOPIC = Topic(
    "inventory", "Inventory", _lines, (*(f"item {each}" for each in _SUBCOMMANDS), "stash")
)
