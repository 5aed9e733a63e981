"""/chase foot: the lobby, hands and turns."""

from typing import Annotated

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.games import Game
from bot.play.attacks import menu
from bot.play.chases.foot import gm, lobby, shared
from bot.play.chases.foot import turns as play
from bot.play.magic import spellbooks
from bot.rules.abilities import read_ability
from bot.rules.chases.foot import state, turns
from bot.views.attacks.attack_menu import menu_reply
from bot.views.chases.foot.board import board
from bot.views.chases.foot.gm import main_panel
from bot.views.chases.foot.hand import KEEP_ALL, MenuSelection, hand, narration_form, speed_form
from bot.views.magic.spell_menu import spell_menu
from bot.views.reply import SceneButtons
from cogs.chases.common import register_with_next_steps
from cogs.chases.foot.common import chosen_or, hand_if_stale, play_seated, show
from cogs.common import PartyRole

register_with_next_steps(
    Game(
        state.FootChase,
        shared.build_view,
        board,
        shared.log_and_advance,
        bring=lobby.add_by_name,
        choose_for_awaited=play.choose_for_awaited,
        decide=gm.decide,
    )
)


async def _step(ctx: Ctx, scene_id: int, phase: int, step: play.TurnStep) -> None:
    await play_seated(ctx, play.take_step, scene_id, phase, step)


class FootChases(Cog):
    @command("chase foot", "A foot chase: secret hands of cards, along a face-down track")
    async def foot(
        self,
        ctx: Ctx,
        npcs: Annotated[str, "The other side, like: Sheriff fast, Guards x4"] = "",
        sections: Annotated[
            Range[int, state.FEWEST_SECTIONS, state.MOST_SECTIONS],
            "The track's length; 6 to 10 is usual",
        ] = 6,
        terrain: Annotated[
            state.Terrain, "Where the places come from, or that you describe them"
        ] = "city",
        head_start: Annotated[
            Range[int, 0, state.MOST_HEAD_START], "How many sections ahead the runners start"
        ] = 0,
        party: PartyRole = "flees",
        average_speed: Annotated[
            Range[int, 1, 1000], "The game's average speed, such as 30 (feet) or 6 (pace)"
        ] = 30,
    ) -> None:
        chase = await ctx.play(
            lobby.start,
            length=sections,
            terrain=terrain,
            head_start=head_start,
            party_side="runner" if party == "flees" else "chaser",
            average_speed=average_speed,
            npcs=npcs,
        )
        await ctx.show_board(chase)

    @route("foot_join")
    async def join(self, ctx: Ctx, scene_id: int, side: str) -> None:
        await play_seated(ctx, lobby.join, scene_id, "runner" if side == "runner" else "chaser")

    @route("foot_leave")
    @hand_if_stale
    async def leave(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await ctx.press(lobby.leave, scene_id, phase)

    @route("foot_speed")
    @hand_if_stale
    async def speed(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        if "speed" in ctx.fields:
            await ctx.press(lobby.set_speed, scene_id, phase, ctx.fields["speed"])
        else:
            average = await ctx.look(lobby.average_speed, scene_id, phase)
            await ctx.ask(speed_form(SceneButtons(scene_id, phase), average))

    @route("foot_begin")
    @hand_if_stale
    async def begin(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await play_seated(ctx, lobby.begin, scene_id, phase)

    @route("foot_hand")
    async def my_hand(self, ctx: Ctx, scene_id: int, number: int = 0) -> None:
        seat = await ctx.look(play.open_hand, scene_id, int(chosen_or(ctx, str(number))))
        if seat.who:
            await show(ctx, hand, seat)
        else:
            await show(ctx, main_panel, seat.chase)

    @route("foot_pick")
    @hand_if_stale
    async def pick(self, ctx: Ctx, scene_id: int, phase: int, number: int, code: str) -> None:
        await play_seated(ctx, play.pick, scene_id, phase, number, chosen_or(ctx, code))

    @route("foot_plan")
    async def plan_discard(self, ctx: Ctx, scene_id: int, number: int) -> None:
        code = chosen_or(ctx, KEEP_ALL)
        await play_seated(ctx, play.plan_discard, scene_id, number, code * (code != KEEP_ALL))

    @route("foot_ask")
    async def ask_to_act(self, ctx: Ctx, scene_id: int, number: int, asks: int) -> None:
        await play_seated(ctx, play.ask_to_act, scene_id, number, bool(asks))

    @route("foot_autopilot")
    async def autopilot(self, ctx: Ctx, scene_id: int, is_on: int) -> None:
        await show(ctx, hand, await ctx.play(play.set_autopilot, scene_id, bool(is_on)))

    @route("foot_rest")
    @hand_if_stale
    async def pick_for_the_rest(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await play_seated(ctx, play.pick_for_the_rest, scene_id, phase)

    @route("foot_next")
    @hand_if_stale
    async def next_round(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await play_seated(ctx, play.next_round, scene_id, phase)

    @route("foot_move")
    @hand_if_stale
    async def move(self, ctx: Ctx, scene_id: int, phase: int, way: int, acts: int) -> None:
        await _step(
            ctx, scene_id, phase, lambda chase, rng: turns.move(chase, way, bool(acts), rng)
        )

    @route("foot_bank")
    @hand_if_stale
    async def bank(self, ctx: Ctx, scene_id: int, phase: int, acts: int) -> None:
        await _step(ctx, scene_id, phase, lambda chase, rng: turns.bank(chase, bool(acts)))

    @route("foot_stay")
    @hand_if_stale
    async def stay(self, ctx: Ctx, scene_id: int, phase: int, acts: int) -> None:
        await _step(ctx, scene_id, phase, lambda chase, rng: turns.stay(chase, bool(acts)))

    @route("foot_choices")
    @hand_if_stale
    async def choices(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await show(ctx, hand, await ctx.look(play.open_turn, scene_id, phase))

    @route("foot_use")
    @hand_if_stale
    async def choose_use(self, ctx: Ctx, scene_id: int, phase: int, _row: int) -> None:
        seat = await ctx.look(play.open_turn, scene_id, phase)
        await show(ctx, hand, seat, MenuSelection(use=chosen_or(ctx, "")))

    @route("foot_bonus")
    @hand_if_stale
    async def bonus(
        self, ctx: Ctx, scene_id: int, phase: int, use: str, number: int, code: str = ""
    ) -> None:
        """`number` is a section to play on towards, or somebody to help or hinder."""
        code, helps = chosen_or(ctx, code), use == "help"
        if use == "on":
            await _step(ctx, scene_id, phase, lambda c, rng: turns.press_on(c, code, number, rng))
        else:
            await _step(
                ctx, scene_id, phase, lambda c, rng: turns.reach_back(c, code, number, helps, rng)
            )

    @route("foot_no_bonus")
    @hand_if_stale
    async def no_bonus(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await _step(ctx, scene_id, phase, lambda chase, rng: turns.pass_up_bonus(chase))

    @route("foot_check")
    @hand_if_stale
    async def check(
        self, ctx: Ctx, scene_id: int, phase: int, verb: str, target: int, ability: str
    ) -> None:
        if verb in ("roll", "save"):
            await play_seated(
                ctx,
                play.check,
                scene_id,
                phase,
                target,
                read_ability(ability),
                is_save=verb == "save",
                narration=ctx.fields.get("narration", ""),
                skill=ctx.fields.get("skill", ""),
            )
            return
        seat = await ctx.look(play.open_turn, scene_id, phase)
        if verb == "describe":
            await ctx.ask(narration_form(SceneButtons(scene_id, phase), target, ability))
        elif verb == "aim":
            await show(
                ctx, hand, seat, MenuSelection("", int(ctx.values[0]), read_ability(ability))
            )
        else:
            await show(ctx, hand, seat, MenuSelection("", target, read_ability(ctx.values[0])))

    @route("foot_act")
    @hand_if_stale
    async def act(self, ctx: Ctx, scene_id: int, phase: int, action: str) -> None:
        if action == "attack":
            attacker_id = await ctx.play(play.attacker_id, scene_id, phase)
            await ctx.send(menu_reply(await ctx.play(menu.for_scene, scene_id, attacker_id)))
            return
        seat, character_id = await ctx.play(play.take_other_action, scene_id, phase, action)
        await show(ctx, hand, seat)
        if character_id and action == "spell":
            await ctx.send(spell_menu(await ctx.look(spellbooks.caster_sheet, character_id)))

    @route("foot_done")
    @hand_if_stale
    async def end_turn(self, ctx: Ctx, scene_id: int, phase: int, code: str = "") -> None:
        code = chosen_or(ctx, code)
        await _step(ctx, scene_id, phase, lambda chase, rng: turns.end_turn(chase, code))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(FootChases())
