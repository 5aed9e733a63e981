"""An encounter: the GM's private roll, what the table is shown, and the reaction."""

from dataclasses import replace

import discord

from bot.rules.adventuring.encounter import Sighting
from bot.rules.adventuring.encounter_results import EncounterResult, ReactionResult, TableResult
from bot.rules.adventuring.reaction import VERDICTS, Attitude, ReactionRolled
from bot.rules.text import fold
from bot.views import style
from bot.views.adventuring.buttons import GO_ON
from bot.views.checks.checks import check_reply
from bot.views.reply import (
    MOST_OPTIONS,
    MOST_ROWS,
    Button,
    Form,
    Input,
    Option,
    Reply,
    Row,
    Select,
    press_id,
)
from bot.views.tables.tables import roll_reply
from bot.views.treasure.loot import as_loot_button

_TITLE = "👁️ An encounter"
_MOST_IN_EMBED = 5950  # Discord's limit, less the names of two fields
_LOOKS: dict[Attitude, tuple[str, int]] = {
    "attack": ("⚔️", style.BAD),
    "unfriendly": ("😠", style.NEUTRAL),
    "talk": ("💬", style.NEUTRAL),
    "friendly": ("🤝", style.GOOD),
}


def private_reply(result: EncounterResult) -> Reply:
    encounter, sighting = result.encounter, result.encounter.sighting
    is_empty = not (sighting.text or sighting.groups)
    hint = "This place has no table; `/explore table:` sets one. Pick who is here, or type it."
    footer = " · ".join(filter(None, (result.table_name, "Shown" * encounter.is_shown)))
    embed = style.card(_TITLE, hint if is_empty else sighting.text, style.BAD, footer)
    _add_monsters(embed, sighting, with_doubts=True)
    if sighting.text and not sighting.groups:
        embed.add_field(name="Monsters", value="None that the bestiary knows.", inline=False)
    edits = [] if is_empty or encounter.is_shown else [_show_button(encounter.id)]
    if result.table_name:
        edits.append(Button("Roll again", press_id("encounter_again", encounter.id)))
    rows: list[Row] = [[*edits, _monsters_button(encounter.id)]]
    if names := list({fold(name): name for name in reversed(result.bestiary)}.values())[::-1]:
        options = [Option(name, name) for name in names[:MOST_OPTIONS]]
        rows.append(Select(press_id("encounter_pick", encounter.id), "Who is here?", options))
    rows += [_choices(encounter.id, sighting, encounter.has_reacted), _ways_on(result, True)]
    return Reply(embed=embed, rows=[row for row in rows if row], private=True)


def public_reply(result: EncounterResult) -> Reply:
    encounter = result.encounter
    embed = style.card(_TITLE, encounter.sighting.text if encounter.is_shown else "", style.BAD)
    _add_monsters(embed, encounter.sighting)
    return Reply(embed=embed, rows=_public_rows(result))


def reaction_reply(result: ReactionResult) -> Reply:
    rolled = result.rolled
    if isinstance(rolled, ReactionRolled):
        emoji, colour = _LOOKS[rolled.attitude]
        embed = style.card(f"{emoji} {VERDICTS[rolled.attitude]}", rolled.work(), colour)
        embed.set_author(name=f"Reaction to {rolled.leader}")
        reply = Reply(embed=embed, private=rolled.secret)
    else:
        reply = check_reply(rolled)
    if result.met and reply.embed:
        _add_monsters(reply.embed, result.met.encounter.sighting)
        rows = _public_rows(result.met)
        reply.rows = [*reply.rows[: MOST_ROWS - len(rows)], *rows]
    return reply


def table_result_reply(result: TableResult, who: str = "") -> Reply:
    """A table's result, with buttons for the monsters and the treasure that it names."""
    reply, sighting, ticket_id = roll_reply(result.rolls, who), result.sighting, result.ticket_id
    first, loot = reply.rows[0], _loot_buttons(sighting)
    assert reply.embed
    assert not isinstance(first, Select)
    if not ticket_id:
        return replace(reply, rows=[[*first, *loot]])
    _add_monsters(reply.embed, sighting, with_doubts=True)
    show = [_show_button(ticket_id)] if reply.private and result.by_gm else []
    rows = [[*show, *first, _monsters_button(ticket_id)], _choices(ticket_id, sighting), loot]
    return replace(reply, rows=[row for row in rows if row])


def monsters_form(key: int, sighting: Sighting | None = None) -> Form:
    listed = "\n".join(f"{e.count} {e.name}" for e in (sighting.groups if sighting else ()))
    example = "2d6 goblins\nOgre 4 HD, club 1d10"
    inputs = [
        Input("monsters", "Monsters, or stat lines", listed, example, False, long=True, most=1000),
        Input("words", "What the party sees, in place of the entry", required=False, most=500),
    ]
    return Form(press_id("encounter_typed", key), "Who is here?", inputs)


def _add_monsters(embed: discord.Embed, sighting: Sighting, with_doubts: bool = False) -> None:
    room = min(1024, (_MOST_IN_EMBED - len(embed)) // 2)
    if sighting.groups:
        lines = [each.line() for each in sighting.groups]
        embed.add_field(name="Monsters", value=style.fit_lines(lines, room), inline=False)
    if with_doubts and sighting.doubts:
        embed.add_field(name="⚠️ Check", value=style.fit_lines(sighting.doubts, room), inline=False)


def _public_rows(result: EncounterResult) -> list[Row]:
    encounter = result.encounter
    choices = _choices(encounter.id, encounter.sighting, encounter.has_reacted)
    if not encounter.sighting.groups:
        choices.append(_monsters_button(encounter.id))
    return [row for row in (choices, _ways_on(result, encounter.is_shown)) if row]


def _choices(key: int, sighting: Sighting, has_reacted: bool = False) -> list[Button]:
    fight = Button("Fight", press_id("encounter_fight", key), "danger")
    flee = Button("Flee", press_id("encounter_flee", key))
    reaction = Button("Reaction", press_id("encounter_reaction", key), "success")
    return ([fight, flee] if sighting.groups else []) + ([] if has_reacted else [reaction])


def _ways_on(result: EncounterResult, with_loot: bool) -> list[Button]:
    loot = _loot_buttons(result.encounter.sighting) if with_loot else []
    return [*loot, GO_ON] if result.is_exploring else loot


def _loot_buttons(sighting: Sighting) -> list[Button]:
    return [as_loot_button(sighting.loot_ticket)] if sighting.loot_ticket else []


def _show_button(key: int) -> Button:
    return Button("Show", press_id("encounter_show", key), "primary")


def _monsters_button(key: int) -> Button:
    return Button("Monsters", press_id("encounter_monsters", key))
