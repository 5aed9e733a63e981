"""What the cogs of fights and chases share."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.frame.context import Ctx
from bot.frame.games import Game, register_game
from bot.play import scenes
from bot.play.fights import aftermath
from bot.rules.scene import Scene
from bot.views.reply import Form, Input, press_id
from bot.views.scenes import draw_with_next_steps


def register_with_next_steps(game: Game[Any, Any]) -> None:
    """Register a game whose ended board carries Loot, Go on and Go home, on an expedition."""
    # Not closures, since an import pickles the games for the sandbox.
    project = partial(aftermath.project_with_next_steps, game.project)
    register_game(replace(game, project=project, draw=partial(draw_with_next_steps, game.draw)))


async def open_npc_form(ctx: Ctx, route: str, scene_id: int, phase: int, hint: str) -> None:
    await ctx.look(scenes.pressed_by_gm, Scene, scene_id, phase, "add NPCs")
    box = Input("npcs", "Names or stat lines, one a line", hint=hint, long=True, most=1000)
    await ctx.ask(Form(press_id(route, scene_id, phase), "Add NPCs", [box]))
