"""/feature, and using a feature from the sheet."""

from typing import Annotated

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.autocompletion import names_from, one_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.sheets import features
from bot.rules.sheets.feature_actions import FeatureEdit
from bot.views import style
from bot.views.sheets.features import added_reply, change_reply, used_reply
from bot.views.sheets.sheet import sheet_reply

_held = names_from(features.names_held, "character")
_uses = one_of(
    ("1/day", "1/rest", "1/fight", "3", "level/day", "1 per template/day", "d8", "2 dice")
)
HeldFeature = Annotated[str, "Which feature", _held]


class Features(Cog):
    @command("feature add", "Add a feature or a counter to a sheet, or change one")
    async def add(
        self,
        ctx: Ctx,
        name: Annotated[str, "What it is called; one that the sheet has is changed"],
        text: Annotated[str | None, "What it does, in words"] = None,
        effect: Annotated[
            str | None, "Always in force, like +2 save or -1 damage taken; none clears it"
        ] = None,
        uses: Annotated[
            str | None, "Like 3, 1/day, 2/fight, level/day, a usage die (d8) or 2 dice", _uses
        ] = None,
        on_use: Annotated[str | None, "What a use does, like 2d6 or +2 attack for 3 rounds"] = None,
        character: str | None = None,
    ) -> None:
        edit = FeatureEdit(text, effect, uses, on_use)
        await ctx.send(added_reply(*await ctx.play(features.add, character, name, edit)))

    @command("feature use", "Use a feature, and count it off")
    async def use(
        self,
        ctx: Ctx,
        name: HeldFeature,
        amount: Annotated[
            Range[int, -1000, 1000] | None,
            "How many uses or dice; a negative number gives some back",
        ] = None,
        character: str | None = None,
    ) -> None:
        await ctx.send(used_reply(*await ctx.play(features.use, character, name, amount)))

    @command("feature remove", "Take a feature off a sheet")
    async def remove(self, ctx: Ctx, name: HeldFeature, character: str | None = None) -> None:
        await ctx.send(change_reply(await ctx.play(features.remove, character, name)))

    @route("feature_pick")
    async def picked(self, ctx: Ctx, character_id: int, page: int) -> None:
        update, feature = await ctx.play(features.use, character_id, int(ctx.values[0]), None)
        await ctx.update(sheet_reply(update.sheet, page))
        await ctx.send(used_reply(update, feature))

    @route("feature_use")
    async def pressed(self, ctx: Ctx, character_id: int, key: int) -> None:
        await ctx.send(used_reply(*await ctx.play(features.use, character_id, key, None)))

    @route("feature_dice")
    async def dice_chosen(self, ctx: Ctx, character_id: int, key: int, amount: int) -> None:
        update, feature = await ctx.play(features.use, character_id, key, amount)
        await ctx.update(style.notice("Rolled.", style.QUIET))
        await ctx.send(used_reply(update, feature))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Features())
