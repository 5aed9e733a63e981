"""The controls that every chase and fight shares."""

from collections.abc import Callable
from typing import Annotated

from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import attack_messages
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.games import callbacks
from bot.play import scenes
from bot.views import style
from bot.views.reply import Reply, SceneButtons
from bot.views.scenes import end_question, ended_reply
from cogs.common import anything_to_add


async def _end(ctx: Ctx, use_case: Callable[..., None], *args: object) -> None:
    """End a chase from its board, or from a question about how it ended."""
    if ctx.interaction.message and not ctx.interaction.message.embeds:
        await ctx.play(use_case, *args)
        await ctx.update(Reply("The chase is over."))
    else:
        await ctx.press(use_case, *args)


class Scenes(Cog):
    @command("chase show", "Bring this channel's chase to the bottom")
    async def show(self, ctx: Ctx) -> None:
        await ctx.show_board(await ctx.look(scenes.latest, "chase"))

    @command("chase add", "Bring a character, monster or vehicle into this channel's chase")
    async def add(
        self, ctx: Ctx, name: Annotated[str, "Yours, or anyone's if you are a GM", anything_to_add]
    ) -> None:
        bringers = callbacks("bring")
        await ctx.send(style.events_reply(await ctx.play(scenes.add_to_chase, bringers, name)))

    @command("chase end", "End this channel's chase")
    async def end(self, ctx: Ctx) -> None:
        events, undecided = await ctx.play(scenes.end_chase, callbacks("decide"))
        await ctx.send(ended_reply(events, SceneButtons(*undecided) if undecided else None))

    @route("scene_end")
    async def end_pressed(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        if await ctx.look(scenes.needs_outcome, callbacks("decide"), scene_id, phase):
            await ctx.send(end_question(SceneButtons(scene_id, phase)))
        else:
            await ctx.press(scenes.end_pressed, scene_id, phase)

    @route("scene_outcome")
    async def outcome_pressed(self, ctx: Ctx, scene_id: int, phase: int, party_won: int) -> None:
        deciders = callbacks("decide")
        async with attack_messages.redraw_dropped(ctx):  # An escape ends the fight too.
            await _end(ctx, scenes.end_with_outcome, deciders, scene_id, phase, bool(party_won))

    @route("scene_stop")
    async def no_result_pressed(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await _end(ctx, scenes.end_pressed, scene_id, phase)

    @route("scene_party")
    async def party_pressed(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        if left_out := await ctx.press(scenes.bring_party, callbacks("bring"), scene_id, phase):
            await ctx.send(Reply(left_out))

    @route("scene_nudge")
    async def nudge(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        scene, awaited = await ctx.look(scenes.nudge, scene_id)
        text = f"{style.mentions(awaited)}, {scene.title()} is waiting for you."
        await ctx.send(Reply(text, rows=await ctx.turn_rows(scene_id), pings=awaited))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Scenes())
