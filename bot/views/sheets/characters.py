"""Replies to changes to a character and its inventory."""

from collections.abc import Sequence

from bot.rules.classes import templates
from bot.rules.sheets import experience
from bot.rules.sheets.character_file import ExportSummary, ImportConflict
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import bold, file_stem, listing, safe
from bot.views import style
from bot.views.reply import Button, File, Reply, Style, press_id
from bot.views.sheets import sheet_lines as words
from bot.views.sheets.editor import improvement_rows, subclass_rows
from bot.views.sheets.experience import level_up_button


def change_reply(told: SheetUpdate, colour: int = style.NEUTRAL) -> Reply:
    """Private where it is about a monster."""
    is_secret = told.sheet.character.monster is not None
    return style.notice(style.fit_lines(told.lines, 4000), colour, private=is_secret)


def edited_reply(told: SheetUpdate) -> Reply:
    name = bold(told.sheet.name)
    if not told.lines:
        return style.notice(f"{name}'s sheet already says that.", style.QUIET, private=True)
    return change_reply(SheetUpdate(told.sheet, [f"✏️ {name}", *told.lines]))


def level_reply(told: SheetUpdate, *, gained: bool = True) -> Reply:
    sheet, character = told.sheet, told.sheet.character
    lines = [f"⬆️ {told.lines[0]}", *told.lines[1:]]
    if templates.owed(sheet):
        lines.append("Choose the **next template** below.")
    if gained and len(lines) == 1:
        lines.append("No numbers change. **Edit** adds any new feature.")
    if (unlearnt := (sheet.spells_known or 0) - len(character.spellbook.spells)) > 0:
        lines.append(f"Spells still to learn: **{unlearnt}**, with `/spell add`")
    reply = change_reply(SheetUpdate(sheet, lines), style.GOOD)
    choosing = [] if character.subclass else subclass_rows(sheet, "level_subclass")
    edit = Button("Edit", press_id("editor_open", character.id), emoji="✏️")
    again = [level_up_button(sheet)] if experience.is_due_a_level(sheet) else []
    reply.rows = [*improvement_rows(sheet, "level_improve"), *choosing, [*again, edit]]
    return reply


def more_classes_reply(sheet: Sheet) -> Reply:
    text = f"More classes for {bold(sheet.name)}. `/character level class:` takes one by name."
    return style.notice(text, style.QUIET, private=True)


def transfer_reply(told: SheetUpdate) -> Reply:
    """Mentions the player who now has the character."""
    character = told.sheet.character
    reply = change_reply(told)
    reply.content, reply.pings = f"<@{character.player_id}>", [character.player_id]
    reply.rows = [[Button(f"Play as {character.name}", press_id("character_use", character.id))]]
    return reply


def kept_scores_reply(told: SheetUpdate, gm_ids: Sequence[int]) -> Reply:
    embed = style.card(text=f"🚩 {told.lines[0]} GM, take note.")
    return Reply(style.mentions(gm_ids), embed, pings=gm_ids)


def deletion_question(sheet: Sheet) -> Reply:
    text = (
        f"Delete {bold(sheet.name)} ({safe(words.level_and_class(sheet))}), with everything "
        "on the sheet? `/undo` can bring it back, and `/character export` keeps a copy."
    )
    delete = Button("Delete", press_id("character_delete", sheet.character.id), "danger")
    rows = [[delete, Button("Keep", press_id("character_spare"))]]
    return Reply(embed=style.card(text=text, colour=style.BAD), rows=rows, private=True)


def export_reply(summary: ExportSummary, content: bytes) -> Reply:
    but = " but for the employer, job, wage and morale" if summary.is_hireling else ""
    text = f"{bold(summary.name)}, whole{but}. `/character import` reads it back."
    if summary.hirelings:
        text += (
            f"\nIt doesn't hold the sheets of {listing(map(bold, summary.hirelings))}: their "
            "loads, wounds and wages. The living get new sheets on import, so `/item give` what "
            f"they carry to {bold(summary.name)} first. `/campaign export` keeps everything."
        )
    file = File(f"{file_stem(summary.name)}.json", content)
    return Reply(embed=style.card(text=text), files=[file], private=True)


def clash_question(clash: ImportConflict) -> Reply:
    def button(label: str, choice: str, look: Style = "secondary") -> Button:
        return Button(label, press_id("character_import", clash.ticket_id, choice), look)

    replace = "Replace it with the one in the file, or keep" if clash.may_replace else "Keep"
    text = (
        f"There is already a {bold(clash.name)} here, and nothing has changed yet. "
        f"{replace} both and call the new one {bold(clash.other_name)}?"
    )
    buttons = [button("Keep both", "both"), button("Cancel", "cancel")]
    if clash.may_replace:
        buttons.insert(0, button("Replace", "replace", "danger"))
    return Reply(embed=style.card(text=text), rows=[buttons], private=True)


def item_reply(told: SheetUpdate, *others: SheetUpdate) -> Reply:
    """The change, then the slots and defence of each character involved."""
    lines = list(told.lines)
    if told.item and (told.item.is_weapon or told.item.worn_as or words.kind_note(told.item)):
        lines.append(words.item_line(told.sheet, told.item))
    elif told.item and told.item.note:
        lines.append(f"*{safe(told.item.note)}*")
    for sheet in (told.sheet, *(each.sheet for each in others if not each.sheet.character.monster)):
        meaty = words.health(sheet) if sheet.rules.armour.mode == "meaty" else ""
        if numbers := " · ".join(filter(None, [words.slots(sheet), words.defence(sheet), meaty])):
            lines.append(f"🎒 {safe(sheet.name) + ': ' if others else ''}{numbers}")
        lines += words.encumbrance(sheet)
    return change_reply(SheetUpdate(told.sheet, lines))
