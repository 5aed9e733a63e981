"""/combat, and the tracker's buttons."""

from collections.abc import Sequence
from typing import Annotated, Literal

from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import attack_messages
from bot.frame.autocompletion import names_from, one_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.games import Game
from bot.play import scenes
from bot.play.bestiary.monsters import SpawnedGroup
from bot.play.fights import (
    fight_deadline,
    fight_roster,
    fight_turns,
    fights,
    fleeing,
    hidden_foes,
    morale_choices,
)
from bot.rules.events import Event
from bot.rules.fights.fight import Fight, Side
from bot.views import style
from bot.views.bestiary import monsters
from bot.views.fights.fight import nudge_reply, tracker, with_morale_rolls, with_reveal_buttons
from bot.views.reply import Reply
from cogs.chases.common import register_with_next_steps
from cogs.common import announce, anything_to_add, monsters_to_add

_combatants = names_from(fight_roster.names_here)
register_with_next_steps(
    Game(
        Fight,
        fights.build_view,
        tracker,
        fights.react,
        bring=fight_roster.bring,
        choose_for_awaited=fight_deadline.choose_for_awaited,
    )
)

_AMBUSHERS: dict[str | None, Side] = {"by the party": "party", "by the foes": "foes"}


def _arrivals(bands: Sequence[SpawnedGroup]) -> Reply:
    return monsters.spawned_reply([(band.wanted, band.rules, band.monsters) for band in bands])


def _private_lines(events: Sequence[Event]) -> Reply:
    lines = style.fit_lines([each.line() for each in events], 4000)
    return style.notice(lines, style.NEUTRAL, private=True)


async def _gm_view(ctx: Ctx, scene_id: int | None, page: int = 0) -> Reply:
    scene_id, sheets = await ctx.look(fights.monster_sheets, scene_id)
    reply = monsters.gm_view_reply(scene_id, sheets, page)
    reply = with_morale_rolls(reply, await ctx.look(morale_choices.rolls, scene_id))
    return await _offer_reveal(ctx, reply, scene_id)


async def _offer_reveal(ctx: Ctx, reply: Reply, scene_id: int) -> Reply:
    return with_reveal_buttons(reply, scene_id, await ctx.look(hidden_foes.hidden_bands, scene_id))


class Fights(Cog):
    @command("combat start", "Open a fight in this channel, with a tracker")
    async def start(
        self,
        ctx: Ctx,
        foes: Annotated[
            str | None,
            "Like goblin x4, a tricky boss, or a stat line; /combat add brings more",
            monsters_to_add,
        ] = None,
        ambush: Annotated[
            Literal["by the party", "by the foes"] | None, "The side that acts before round 1"
        ] = None,
    ) -> None:
        fight, bands = await ctx.play(fight_roster.start, foes, _AMBUSHERS.get(ambush))
        await ctx.show_board(fight)
        if bands:
            await ctx.send(_arrivals(bands))

    @command("combat add", "Bring monsters, a character or a vehicle into the fight")
    async def add(
        self,
        ctx: Ctx,
        who: Annotated[
            str,
            "A name, goblin x4, tricky boss, or a stat line: Ogre 4 HD, hi STR, club 1d10/1d10",
            anything_to_add,
        ],
        name: Annotated[
            str | None, "What to call the new monsters: one name, or one each, like Snik, Snak"
        ] = None,
        side: Annotated[
            Side | None, "Monsters are foes and characters are the party, if left out"
        ] = None,
        crab: Annotated[bool, "Roll on the crab table for the new monsters"] = False,
        hidden: Annotated[bool, "Keep the new monsters secret until they are revealed"] = False,
        place: Annotated[
            str | None,
            "Pin their place in the order: first, last, or an initiative number",
            one_of(["first", "last"]),
        ] = None,
    ) -> None:
        ctx.private = True
        added = await ctx.play(fight_roster.add, who, side, name, crab, hidden, place)
        reply = _arrivals(added.bands) if added.bands else _private_lines(added.events)
        await ctx.send(await _offer_reveal(ctx, reply, added.scene_id) if hidden else reply)

    @command("combat next", "Begin the fight, or end this turn")
    async def next_(self, ctx: Ctx) -> None:
        fight, events = await ctx.play(fight_turns.next_here)
        await announce(ctx, events)
        await ctx.show_board(fight, pings=True)

    @command("combat remove", "Take somebody out of the fight")
    async def remove(
        self, ctx: Ctx, who: Annotated[str, "A name, or a whole kind, like goblins", _combatants]
    ) -> None:
        ctx.private = True
        events = await ctx.play(fight_roster.remove, who)
        secret = any(each.secret for each in events)
        await ctx.send(_private_lines(events) if secret else style.events_reply(events))

    @command("combat show", "Bring this channel's tracker to the bottom")
    async def show(
        self,
        ctx: Ctx,
        numbers: Annotated[
            bool, "For the fight's GM: see the monsters' numbers privately instead"
        ] = False,
    ) -> None:
        if numbers:
            ctx.private = True
            await ctx.send(await _gm_view(ctx, None))
        else:
            await ctx.show_board(await ctx.look(scenes.latest, "fight"))

    @command("combat end", "End this channel's fight")
    async def end(self, ctx: Ctx) -> None:
        async with attack_messages.redraw_dropped(ctx):
            await ctx.send(style.events_reply(await ctx.play(fights.end)))

    @route("fight_join")
    async def join(self, ctx: Ctx, scene_id: int) -> None:
        await ctx.press(fight_roster.join, scene_id)

    @route("fight_leave")
    async def leave(self, ctx: Ctx, scene_id: int) -> None:
        await ctx.press(fight_roster.leave, scene_id)

    @route("fight_begin")
    async def begin(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await self.next_pressed(ctx, scene_id, phase, 0)

    @route("fight_next")
    async def next_pressed(self, ctx: Ctx, scene_id: int, phase: int, seen_done: int) -> None:
        await announce(ctx, await ctx.press(fight_turns.next_pressed, scene_id, phase, seen_done))

    @route("fight_done")
    async def done(self, ctx: Ctx, scene_id: int, phase: int, seen_done: int) -> None:
        """Next, from the private menu of somebody who has just attacked."""
        events = await ctx.play(fight_turns.next_pressed, scene_id, phase, seen_done)
        await ctx.update(style.notice("Your turn is over.", style.QUIET, private=True))
        await announce(ctx, events)

    @route("fight_end_turn")
    async def end_turn(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await announce(ctx, await ctx.press(fight_turns.end_own_turn, scene_id, phase))

    @route("fight_on")
    async def fight_on(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await announce(ctx, await ctx.press(fight_turns.fight_on, scene_id, phase))

    @route("fight_reveal")
    async def reveal(self, ctx: Ctx, scene_id: int, band: int) -> None:
        events = await ctx.play(hidden_foes.reveal_pressed, scene_id, band)
        await ctx.update(await _gm_view(ctx, scene_id))
        await ctx.send(style.events_reply(events))

    @route("fight_nudge")
    async def nudge(self, ctx: Ctx, scene_id: int, _phase: int) -> None:
        reply = nudge_reply(*await ctx.look(fights.nudge, scene_id))
        reply.rows = await ctx.turn_rows(scene_id)
        await ctx.send(reply)

    @route("fight_flee")
    async def flee(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        # In this order, or the waiting tracker would come down below the chase.
        for scene in await ctx.play(fleeing.flee, scene_id, phase):
            await ctx.show_board(scene)

    @route("fight_morale")
    async def morale(self, ctx: Ctx, scene_id: int, side: str, choice: str) -> None:
        await announce(ctx, await ctx.press(morale_choices.choose, scene_id, side, choice))

    @route("fight_pursue")
    async def pursue(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        for scene in await ctx.play(fleeing.pursue, scene_id, phase):
            await ctx.show_board(scene)

    @route("fight_end")
    async def end_pressed(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        async with attack_messages.redraw_dropped(ctx):
            await ctx.press(fights.end, scene_id, phase)

    @route("fight_numbers")
    async def numbers(self, ctx: Ctx, scene_id: int) -> None:
        await ctx.send(await _gm_view(ctx, scene_id))

    @route("fight_numbers_page")
    async def numbers_page(self, ctx: Ctx, scene_id: int, page: int) -> None:
        await ctx.update(await _gm_view(ctx, scene_id, page))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Fights())
