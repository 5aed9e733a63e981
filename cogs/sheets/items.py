"""/item: inventory, coins and the upkeep of weapons."""

from dataclasses import fields
from typing import Annotated, Literal

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.autocompletion import names_from, titles_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.form_drafts import keeping_draft
from bot.frame.options import OptionGroup, Without
from bot.play.attacks import weapon_upkeep
from bot.play.sheets import items, party
from bot.rules.attacks.notches import NotchChoice
from bot.rules.attacks.weapon_state import MOST_KILLS, MOST_SHOTS
from bot.rules.sheets.gear import ItemOverrides, read_numbers
from bot.rules.sheets.items import MOST_ARMOUR, MOST_COUNT, MOST_SLOTS
from bot.views import style
from bot.views.attacks.weapon_notches import tally_reply
from bot.views.sheets.characters import item_reply
from bot.views.sheets.item_numbers import numbers_form, reply_with_offer
from bot.views.sheets.sheet import sheet_reply

_known = names_from(items.names_to_add, "character")
_held = names_from(items.names_held, "character")
_coins = names_from(items.coin_names, "character")
_carried = names_from(weapon_upkeep.carried_names, "character")
Slots = Range[int, 0, MOST_SLOTS]
Armour = Range[int, 0, MOST_ARMOUR]
Count = Range[int, 1, MOST_COUNT]
Weight = Literal["light", "medium", "heavy"]
WornAs = Literal["body", "shield", "helmet", "piece"]
Kind = Literal["ration", "torch", "lantern", "oil", "fuel", "body", "fatigue", "hunger", "other"]
HowMany = Annotated[Count | None, "How many; one if left out"]
HeldItem = Annotated[str, "Which item", _held]
CarriedWeapon = Annotated[str | None, "Which weapon", _carried]


class ItemOptions(OptionGroup):
    slots: Annotated[Slots | None, "The slots that one fills; 0 for a trinket"] = None
    count: Annotated[Count | None, "How many"] = None
    damage: Annotated[str | None, "Its dice as a weapon, like 1d8"] = None
    armour: Annotated[Armour | None, "What it adds to AC or defence when worn"] = None
    bundle: Annotated[Count | None, "How many share those slots, like 3 for three to a slot"] = None
    weight: Annotated[Weight | None, "An armour's or weapon's weight"] = None
    worn_as: Annotated[WornAs | None, "Where it is worn; a piece goes on with anything else"] = None
    note: Annotated[str | None, "A line about it"] = None
    character: str | None = None
    kind: Annotated[Kind | None, "What the rules use it as, like a ration or fuel"] = None
    effect: Annotated[str | None, "What it does to the numbers, like +1 attack; none to clear"] = (
        None
    )
    worth: Annotated[str | None, "What one is worth, like 50 gp; none to clear"] = None

    def overrides(self) -> ItemOverrides:
        stated = {each.name: getattr(self, each.name) for each in fields(ItemOverrides)}
        return ItemOverrides(**stated)


class Items(Cog):
    @command("item add", "Add an item, coins or fatigue. A known name fills in its numbers")
    async def add(
        self,
        ctx: Ctx,
        name: Annotated[str, "Anything, like Longsword, 3 torches, 50 coins or Fatigue", _known],
        options: ItemOptions,
    ) -> None:
        added = await ctx.play(
            items.add, options.character, name, options.count, options.overrides()
        )
        await ctx.send(reply_with_offer(added))

    @command("item edit", "Rename an item, or change its numbers")
    async def edit(
        self,
        ctx: Ctx,
        name: HeldItem,
        rename: Annotated[str | None, "Its new name"] = None,
        *,
        options: Annotated[ItemOptions, Without("count")],
    ) -> None:
        edited = await ctx.play(items.edit, options.character, name, rename, options.overrides())
        await ctx.send(reply_with_offer(edited))

    @command("item drop", "Drop or lose an item")
    async def drop(
        self,
        ctx: Ctx,
        name: HeldItem,
        count: Annotated[Count | None, "How many; all of them if left out"] = None,
        character: str | None = None,
    ) -> None:
        await ctx.send(item_reply(await ctx.play(items.drop, character, name, count)))

    @command("item give", "Hand an item or coins to another character")
    async def give(
        self,
        ctx: Ctx,
        name: HeldItem,
        to: Annotated[str, "The character who gets it", titles_of("character")],
        count: HowMany = None,
        character: str | None = None,
    ) -> None:
        await ctx.send(item_reply(*await ctx.play(items.give, character, name, to, count)))

    @command("item equip", "Wear armour or wield a weapon")
    async def equip(
        self,
        ctx: Ctx,
        name: HeldItem,
        off: Annotated[bool, "Take it off, or put it away"] = False,
        character: str | None = None,
    ) -> None:
        await ctx.send(reply_with_offer(await ctx.play(items.equip, character, name, off)))

    @route("item_numbers")
    async def ask_numbers(self, ctx: Ctx, character_id: int, key: int) -> None:
        await ctx.look(items.name_by_key, character_id, key)
        await ctx.ask(numbers_form(character_id, key))

    @route("item_numbers_form")
    async def numbers_given(self, ctx: Ctx, character_id: int, key: int) -> None:
        async with keeping_draft(ctx, numbers_form(character_id, key)):
            stated = read_numbers(
                *(ctx.fields.get(box, "") for box in ("damage", "armour", "effect"))
            )
            await ctx.send(
                item_reply(await ctx.play(items.give_numbers, character_id, key, stated))
            )

    @command("item use", "Use up an item: eat, light, drink or spend it")
    async def use(
        self,
        ctx: Ctx,
        name: HeldItem,
        count: HowMany = None,
        character: str | None = None,
    ) -> None:
        await ctx.send(item_reply(await ctx.play(items.use, character, name, count)))

    @command("item coins", "Gain or spend coins", amount="Like 25 to gain, or -10 to spend")
    async def coins(
        self,
        ctx: Ctx,
        amount: Range[int, -1_000_000_000, 1_000_000_000],
        character: str | None = None,
        coin: Annotated[str | None, "Which kind, like sp; the largest if left out", _coins] = None,
    ) -> None:
        await ctx.send(item_reply(await ctx.play(items.coins, character, amount, coin)))

    @command("item list", "What a character carries")
    async def list_(self, ctx: Ctx, character: str | None = None) -> None:
        await ctx.send(sheet_reply(await ctx.look(party.readable_sheet, character), part="items"))

    @command("item notch", "A weapon's kills, and the notch that it has earned")
    async def notch(
        self,
        ctx: Ctx,
        weapon: CarriedWeapon = None,
        kills: Annotated[
            Range[int, 0, MOST_KILLS] | None,
            "Set its kills, such as for those made away from the table",
        ] = None,
        character: str | None = None,
    ) -> None:
        result = await ctx.play(weapon_upkeep.kill_tally, character, weapon, kills)
        await ctx.send(tally_reply(result))

    @command("item reload", "Fill a weapon's quiver or magazine")
    async def reload(
        self,
        ctx: Ctx,
        weapon: CarriedWeapon = None,
        shots: Annotated[
            Range[int, 0, MOST_SHOTS] | None, "Count down from this many; 0 stops counting"
        ] = None,
        character: str | None = None,
    ) -> None:
        events = await ctx.play(weapon_upkeep.reload, character, weapon, shots)
        await ctx.send(style.events_reply(events))

    @route("notch")
    async def carve(self, ctx: Ctx, character_id: int, key: int, number: int, choice: str) -> None:
        pick: NotchChoice = (
            "die" if choice == "die" else "range" if choice == "range" else "ability"
        )
        result = await ctx.play(weapon_upkeep.add_notch, character_id, key, number, pick)
        await ctx.send(tally_reply(result))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Items())
