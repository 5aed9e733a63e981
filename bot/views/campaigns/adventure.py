"""The offer to load the built-in adventure, and the card that it is run from."""

from collections.abc import Mapping
from typing import Any

from bot.views import style
from bot.views.reply import Button, Reply, Select, press_id


def offer_reply(adventure: Mapping[str, Any]) -> Reply:
    text = (
        f"{adventure['blurb']}\n\nIt loads as a campaign of its own, in a spare channel or thread. "
        "Your other campaigns keep all that they have, but that channel leaves them until you "
        "free it with `/campaign channels`."
    )
    here = Button("Load it here", press_id("adventure_load", "here"), "primary")
    elsewhere = Select(press_id("adventure_load", "picked"), "Or pick a channel", of="channels")
    embed = style.card(f"⛽ {adventure['title']}", text)
    return Reply(embed=embed, rows=[[here], elsewhere], private=True)


def card_reply(adventure: Mapping[str, Any]) -> Reply:
    embed = style.card(f"⛽ {adventure['title']}", adventure["hook"], footer=adventure["advice"])
    first = [
        Button("Make a character", press_id("help_try", "character"), "success"),
        Button("Explore", press_id("adventure_step", "explore"), "primary"),
    ]
    steps = {"notes": "GM's notes", "clock": "Clock", "chase": "The chase"}
    more = [Button(label, press_id("adventure_step", name)) for name, label in steps.items()]
    return Reply(embed=embed, rows=[first, more])
