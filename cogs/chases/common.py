"""What the cogs of fights and chases share."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.frame.games import Game, register_game
from bot.play.fights import aftermath
from bot.views.scenes import draw_with_next_steps


def register_with_next_steps(game: Game[Any, Any]) -> None:
    """Register a game whose ended board carries Loot, Go on and Go home, on an expedition."""
    # Not closures, since an import pickles the games for the sandbox.
    project = partial(aftermath.project_with_next_steps, game.project)
    register_game(replace(game, project=project, draw=partial(draw_with_next_steps, game.draw)))
