"""The replies to /roll, /macro list and /secrets."""

from collections.abc import Mapping, Sequence

import discord

from bot.rules import dice
from bot.rules.checks.free_rolls import FreeRollView, totals_of
from bot.rules.dice import Rolled
from bot.rules.dice.formatting import SIGNS
from bot.rules.text import bold, clip, code, fold, safe, width
from bot.views import style
from bot.views.checks.checks import SECRET
from bot.views.pagination import paginate
from bot.views.reply import TEXT_LIMIT, Button, File, Reply, press_id

_DETAIL = (400, 100, 30, 10, 3)
_ID_LENGTH = 100
# Dice too long for a button's id go in the footer after this, and are read back from there.
_DICE_PREFIX = "Dice: "


def total(rolled: Rolled) -> str:
    if rolled.test is None:
        return f"**{rolled.total}**"
    outcome = "✅ success" if rolled.success else "❌ failure"
    return f"**{rolled.total}** {SIGNS[rolled.test.sign]} {rolled.test.number}: {outcome}"


def _line(rolled: Rolled, most_dice: int, labelled: bool) -> str:
    label = f" · {safe(rolled.roll.label)}" if labelled and rolled.roll.label else ""
    return f"{dice.work(rolled, most_dice)} = {total(rolled)}{label}"


def describe(rolls: Sequence[Rolled], labelled: bool = True) -> str:
    """As much detail as fits one message. Empty where not even the totals do."""
    for most_dice in _DETAIL:
        text = "\n".join([_line(each, most_dice, labelled) for each in rolls])
        if width(text) <= TEXT_LIMIT:
            return text
    text = f"Totals: {totals_of(rolls)}"
    return text if width(text) <= TEXT_LIMIT else ""


def roll_reply(made: FreeRollView, presser: str = "") -> Reply:
    """Discord says who typed a command, but not who pressed a button: hence `presser`."""
    rolls = made.rolls
    first, alone = rolls[0], len(rolls) == 1
    colour = {True: style.GOOD, False: style.BAD, None: style.NEUTRAL}[
        first.success if alone else None
    ]
    title = f"🎲 {first.total}" if alone else f"🎲 {len(rolls)} rolls"
    if label := (alone and first.roll.label) or made.macro:
        title += f" · {safe(label)}"
    text = describe(rolls, labelled=not alone or width(title) > 256)
    said = dict.fromkeys(words for each in rolls for words in dice.readings(each.roll))
    footer = [SECRET] if made.ticket_id else []
    footer += [clip(" · ".join(said), 400)] if said else []
    if made.who and not any(each.pools for each in rolls):
        footer.append("That has no dice in it. For an ability check, use /check.")
    again_id = press_id("roll", made.character_id, int(made.secret), made.text)
    if width(again_id) > _ID_LENGTH:
        again_id = press_id("roll", made.character_id, int(made.secret))
        footer.append(_DICE_PREFIX + made.text)
    shown = text or "Every total is in the attached file."
    embed = style.card(title, shown, colour, "\n".join(footer))
    if who := made.who or presser:
        embed.set_author(name=who)
    buttons = [Button("Roll again", again_id)]
    if made.secret:
        buttons.insert(0, Button("Reveal", press_id("reveal_roll", made.ticket_id), "primary"))
    listed = (f"{each.roll.text} = {each.total}\n" for each in rolls)
    files = [] if text else [File("totals.txt", "".join(listed).encode())]
    return Reply(embed=embed, rows=[buttons], files=files, private=made.secret)


def dice_from_footer(embed: discord.Embed) -> str:
    """The dice of a reply whose button couldn't hold them."""
    return (embed.footer.text or "").partition(_DICE_PREFIX)[2]


def revealed_reply(embed: discord.Embed, files: Sequence[File], user_id: int) -> Reply:
    """A secret roll's own reply, for everyone."""
    footer = (embed.footer.text or "").removeprefix(SECRET).strip()
    shown = embed.copy().set_footer(text=footer) if footer else embed.copy().remove_footer()
    return Reply(f"<@{user_id}> reveals a secret roll.", shown, files=files)


def macros_reply(rolls: Mapping[str, str], page: int) -> Reply:
    lines = [f"{bold(name)} {code(rolls[name])}" for name in sorted(rolls, key=fold)]
    shown = paginate(lines or ["You have none here. Save one with `/macro save`."], page, 20, "\n")
    embed = style.card("Your macros", shown.text, footer=shown.footer)
    return Reply(embed=embed, rows=[shown.buttons(lambda to: press_id("macros", to))], private=True)


def secrets_reply(lines: Sequence[str], older_than: int) -> Reply:
    room = TEXT_LIMIT // max(1, len(lines)) - 2
    text = "\n\n".join(clip(line, room) for line in lines) or "There are none in this channel."
    rows = [[Button("Older", press_id("secrets", older_than))]] if older_than else []
    return Reply(embed=style.card("🤫 Secret rolls", text, style.QUIET), rows=rows, private=True)
