"""Loot on the floor, and the ways to put it there."""

from bot.views.reply import Button, press_id


def as_loot_button(ticket_id: int) -> Button:
    return Button("As loot", press_id("as_loot", ticket_id), emoji="💰")
