"""Convert a `Reply` or `Form` to discord.py's objects, within Discord's limits."""

import copy
import io
from typing import Any

import discord
from discord import ui

from bot.frame.command_mentions import link
from bot.rules.text import clip, width
from bot.views.reply import MOST_OPTIONS, Button, Form, Option, Reply, Select

_EMBED_TOTAL = 6000
BINDABLE_CHANNELS = [
    discord.ChannelType[name] for name in ("text", "news", "forum", "voice", "category")
]
_PICKERS = {"users": ui.UserSelect, "roles": ui.RoleSelect, "channels": ui.ChannelSelect}
NO_PINGS = discord.AllowedMentions.none()


def for_sending(reply: Reply) -> dict[str, Any]:
    payload = _common(reply)
    if reply.rows:
        payload["view"] = _view(reply)
    if reply.files:
        payload["files"] = _files(reply)
    return payload


def for_editing(reply: Reply) -> dict[str, Any]:
    """The arguments of an edit. It sets every field, so that nothing old remains."""
    return _common(reply) | {
        "view": _view(reply) if reply.rows else None,
        "attachments": _files(reply),
    }


def modal(form: Form) -> ui.Modal:
    built = ui.Modal(title=clip(form.title, 45), custom_id=form.id)
    for each in form.inputs:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=each.id,
            style=discord.TextStyle.long if each.long else discord.TextStyle.short,
            default=clip(each.value, each.most) or None,
            placeholder=clip(each.hint, 100) or None,
            required=each.required,
            max_length=each.most,
        )
        built.add_item(ui.Label(text=clip(each.label, 45), component=box))
    built.stop()
    return built


def _common(reply: Reply) -> dict[str, Any]:
    content = clip(reply.content, 2000)
    return {
        "content": link(content, 2000 - width(content)) or None,
        "embeds": _linked(embeds := _embeds(reply), _clip_embeds(embeds)),
        "allowed_mentions": _allowed_mentions(reply),
    }


def _embeds(reply: Reply) -> list[discord.Embed]:
    return [reply.embed, *reply.more_embeds] if reply.embed is not None else []


def _allowed_mentions(reply: Reply) -> discord.AllowedMentions:
    if not reply.pings:
        return NO_PINGS
    users = [discord.Object(user) for user in dict.fromkeys(reply.pings)][:100]
    return discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)


def _clip_embeds(embeds: list[discord.Embed]) -> int:
    """A last resort, since views do their own paging. Returns the room that is left."""
    room = _EMBED_TOTAL

    def take(text: str | None, limit: int) -> str:
        nonlocal room
        kept = clip(text or "", max(1, min(limit, room)))
        room -= width(kept)
        return kept

    room -= 60 * len(embeds)  # so that each later part can still hold an ellipsis
    for embed in embeds:
        embed.title = take(embed.title, 256) or None
        if author := embed.author.name:
            embed.set_author(name=take(author, 256), icon_url=embed.author.icon_url)
        if footer := embed.footer.text:
            embed.set_footer(text=take(footer, 2048))
        embed.description = take(embed.description, 4096) or None
        if fields := embed.fields:
            embed.clear_fields()
            for each in fields[:25]:
                name, value = take(each.name, 256), take(each.value, 1024)
                embed.add_field(name=name or "\u200b", value=value or "\u200b", inline=each.inline)
    return room


def _linked(embeds: list[discord.Embed], room: int) -> list[discord.Embed]:
    """With clickable commands. An embed that names one is copied, so the reply keeps its text."""
    embeds = embeds.copy()
    for at, embed in enumerate(embeds):
        if any(
            "`/" in (text or "") for text in (embed.description, *(f.value for f in embed.fields))
        ):
            data: Any = copy.deepcopy(embed.to_dict())
            fields = [(each, "value", 1024) for each in data.get("fields", ())]
            for part, key, limit in [(data, "description", 4096), *fields]:
                if text := part.get(key):
                    part[key] = link(text, min(room, limit - width(text)))
                    room -= len(part[key]) - len(text)
            embeds[at] = discord.Embed.from_dict(data)
    return embeds


def _files(reply: Reply) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(each.content), each.name, description=clip(each.alt, 1024) or None)
        for each in reply.files
    ]


def _view(reply: Reply) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(row for row in reply.rows if row):
        for item in [_select(row)] if isinstance(row, Select) else map(_button, row):
            item.row = number
            view.add_item(item)
    # Stopped, so that discord.py doesn't keep it: the router answers every press.
    view.stop()
    return view


def _button(button: Button) -> ui.Item[ui.View]:
    return ui.Button(
        label=clip(button.label, 80),
        custom_id=button.id,
        style=discord.ButtonStyle[button.style],
        emoji=button.emoji,
        disabled=button.disabled,
    )


def _select(select: Select) -> ui.Item[ui.View]:
    shared: dict[str, Any] = {
        "custom_id": select.id,
        "placeholder": clip(select.placeholder, 150),
        "min_values": select.least,
    }
    if select.of != "options":
        if select.of == "channels":
            shared["channel_types"] = BINDABLE_CHANNELS
        chosen = [discord.Object(number) for number in select.chosen_ids[: select.most]]
        picker: ui.Item[ui.View] = _PICKERS[select.of](
            max_values=select.most, default_values=chosen, **shared
        )
        return picker
    # Discord rejects a repeated value, which two items of one name in an edited file would give.
    firsts: dict[str, Option] = {}
    for option in select.options:
        firsts.setdefault(option.value, option)
    options = [
        discord.SelectOption(
            label=clip(each.label, 100),
            value=each.value,
            description=clip(each.note, 100) or None,
            default=each.chosen,
        )
        for each in list(firsts.values())[:MOST_OPTIONS]
    ]
    return ui.Select(options=options, max_values=min(select.most, len(options)), **shared)
