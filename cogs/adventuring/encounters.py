"""The buttons of an encounter."""

from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.form_drafts import keeping_draft
from bot.play.adventuring import encounter_scenes, encounters, reactions
from bot.play.adventuring.encounter_scenes import OpenedScene
from bot.views import style
from bot.views.adventuring import encounters as views


async def _show_scene(ctx: Ctx, opened: OpenedScene) -> None:
    await ctx.show_board(opened.scene)
    if opened.left_out:
        await ctx.send(style.notice(opened.left_out, private=True))


class Encounters(Cog):
    @route("encounter")
    async def roll(self, ctx: Ctx) -> None:
        await ctx.send(views.private_reply(await ctx.play(encounters.roll)))

    @route("encounter_again")
    async def roll_again(self, ctx: Ctx, key: int) -> None:
        await ctx.update(views.private_reply(await ctx.play(encounters.roll_again, key)))

    @route("encounter_show")
    async def show(self, ctx: Ctx, key: int) -> None:
        await ctx.send(views.public_reply(await ctx.play(encounters.show, key)))

    @route("encounter_monsters")
    async def ask_for_monsters(self, ctx: Ctx, key: int) -> None:
        await ctx.ask(views.monsters_form(key, await ctx.look(encounters.sighting_to_change, key)))

    @route("encounter_typed")
    async def monsters_typed(self, ctx: Ctx, key: int) -> None:
        in_public = bool(ctx.message_id) and not ctx.on_private_message
        monsters, words = ctx.fields.get("monsters", ""), ctx.fields.get("words", "")
        async with keeping_draft(ctx, views.monsters_form(key)):
            changed = await ctx.play(encounters.change, key, monsters, words, in_public)
            await ctx.update((views.public_reply if in_public else views.private_reply)(changed))

    @route("encounter_pick")
    async def monster_picked(self, ctx: Ctx, key: int) -> None:
        await ctx.update(views.private_reply(await ctx.play(encounters.pick, key, ctx.values[0])))

    @route("encounter_fight")
    async def fight(self, ctx: Ctx, key: int) -> None:
        await _show_scene(ctx, await ctx.play(encounter_scenes.fight, key))

    @route("encounter_flee")
    async def flee(self, ctx: Ctx, key: int) -> None:
        await _show_scene(ctx, await ctx.play(encounter_scenes.flee, key))

    @route("encounter_reaction")
    async def encounter_reaction(self, ctx: Ctx, key: int) -> None:
        await ctx.send(views.reaction_reply(await ctx.play(reactions.roll_for_encounter, key)))

    @route("reaction")
    async def reaction(self, ctx: Ctx) -> None:
        await ctx.send(views.reaction_reply(await ctx.play(reactions.roll)))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Encounters())
