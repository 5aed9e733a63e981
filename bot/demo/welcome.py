"""The practice table's first message, whose buttons open the adventure, or a scene."""

from collections.abc import Mapping
from typing import Any

import data
from bot.frame import commands
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.games import callbacks
from bot.play import scenes
from bot.play.campaigns import adventure, campaign_settings
from bot.rules.errors import Refusal
from bot.rules.scene import SceneFamily
from bot.rules.text import bold
from bot.store.boards import board_of
from bot.store.transaction import Tx
from bot.views import style
from bot.views.campaigns.adventure import card_reply
from bot.views.reply import Button, Reply, press_id

# The buttons that a player has pressed, for the GM's stand-in to press in turn.
requested: list[str] = []


def welcome(setting: Mapping[str, Any]) -> Reply:
    text = f"{setting['story']}\n\n{setting['advice']}"
    embed = style.card(setting["title"], text, footer=setting["footer"])
    for name, tips in setting["tips"].items():
        embed.add_field(name=name, value=tips, inline=False)
    buttons = [
        Button(scene["label"], press_id("practice", number), "primary")
        for number, scene in enumerate(setting["scenes"])
    ]
    expedition = Button("Adventure", press_id("practice_adventure"), "success")
    return Reply(embed=embed, rows=[[expedition], buttons])


@route("practice")
async def open_scene(ctx: Ctx, number: int) -> None:
    scene = data.load("practice.toml")["scenes"][number]
    family: SceneFamily = "chase" if scene["command"].startswith("chase") else "fight"
    if await ctx.look(_is_left_to_the_gm, family):
        requested.append(press_id("practice", number))
        await ctx.send(Reply(f"The GM sets the scene: {bold(scene['label'])}."))
        return
    await commands.run(ctx, scene["command"], dict(scene["options"]))
    await ctx.play(_bring_party, family)


def _is_left_to_the_gm(tx: Tx, family: SceneFamily) -> bool:
    if not tx.is_gm and scenes.open_here(tx, family):
        raise Refusal(f"Finish this {family} first, or take the GM's seat and press **End**.")
    return not tx.is_gm


def _bring_party(tx: Tx, family: SceneFamily) -> None:
    scene = scenes.current(tx, family)
    scenes.bring_party(tx, callbacks("bring"), scene.id, board_of(tx, scene).phase)


@route("practice_adventure")
async def open_adventure(ctx: Ctx) -> None:
    await ctx.play(_load_adventure)
    await ctx.send(card_reply(adventure.ADVENTURE))


def _load_adventure(tx: Tx) -> None:
    """Into the table's own campaign, so that its party can play."""
    if not tx.is_gm:
        raise Refusal("The GM runs the adventure. Take that seat with **Viewing as**, at the top.")
    if not adventure.is_loaded(tx):
        for setting, choice in data.load("practice.toml")["expedition"].items():
            campaign_settings.choose_setting(tx, 0, setting, choice)
        adventure.load(tx)
