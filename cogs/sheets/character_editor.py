"""/character edit, and the panel that it and /character create show."""

from typing import Annotated, Any

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.autocompletion import names_from
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.form_drafts import keeping_draft
from bot.frame.options import OptionGroup
from bot.play import access
from bot.play.classes import choices
from bot.play.sheets import character_edits as edits
from bot.play.sheets import characters
from bot.rules.sheets.editing import SheetEdit
from bot.rules.sheets.sheet import SheetUpdate
from bot.rules.sheets.sheet_input import read_number
from bot.views.reply import Form
from bot.views.sheets import characters as views
from bot.views.sheets import editor, editor_forms
from bot.views.sheets.sheet import sheet_reply
from cogs.sheets.common import panel, with_choices

_NUMBERS = {
    "hp": "HP",
    "max_hp": "Max HP",
    "level": "The level",
    "class_hp": "Class HP",
    "magic_dice": "The pool",
    "dice_left": "The magic dice left",
}


_classes = names_from(choices.names_for, "character")


async def _open(ctx: Ctx, who: access.CharacterRef) -> None:
    ctx.private = True
    sheet = await ctx.look(access.sheet_to_edit, who)
    await ctx.send(await panel(ctx, SheetUpdate(sheet), private=True))


async def _form(ctx: Ctx, character_id: int, key: str) -> Form:
    return editor_forms.form(await ctx.look(access.sheet_to_act_as, character_id), key)


def _edit_from(fields: dict[str, str]) -> SheetEdit:
    stated: dict[str, Any] = {}
    for key, typed in fields.items():
        if key.startswith(editor_forms.BACKGROUND):
            stated.setdefault("background", {})[key.removeprefix(editor_forms.BACKGROUND)] = typed
        else:
            stated[key] = read_number(typed, _NUMBERS[key]) if key in _NUMBERS else typed
    return SheetEdit(**stated)


class SheetOptions(OptionGroup):
    name: Annotated[str | None, "A new name"] = None
    scores: Annotated[str | None, "All six, or only some, like STR 12 WIS 9"] = None
    hp: Annotated[Range[int, 0, 100_000] | None, "HP left"] = None
    max_hp: Annotated[Range[int, 1, 100_000] | None, "Max HP"] = None
    level: Annotated[
        Range[int, 0, 100] | None, "The level, as a correction; /character level gives its gains"
    ] = None
    class_: Annotated[str | None, "The class", _classes] = None
    subclass: Annotated[str | None, "The subclass"] = None
    class_hp: Annotated[Range[int, 0, 1000] | None, "Variant: 4 to 12, added to CON"] = None
    magic_dice: Annotated[Range[int, 0, 10] | None, "The size of the pool"] = None
    dice_left: Annotated[Range[int, 0, 10] | None, "The magic dice left today"] = None
    coins: Annotated[Range[int, 0, 1_000_000_000] | None, "What is in the purse"] = None
    bonuses: Annotated[str | None, "A class's passive bonuses, like STR +2, CON +1"] = None
    features: Annotated[
        str | None, "All but a class's, like Rage: what it does | Tough: what it does"
    ] = None
    skills: Annotated[str | None, "All of them, between commas; repeat a pick to double it"] = None
    inabilities: Annotated[str | None, "Both of them, between commas"] = None
    description: Annotated[str | None, "Who they are, in one sentence"] = None
    exploit: Annotated[str | None, "The one thing that only they can do"] = None
    portrait: Annotated[str | None, "A link to a picture; none removes it"] = None
    notes: Annotated[str | None, "Replaces the notes; none removes them"] = None


class CharacterEditor(Cog):
    @command("character edit", "Change anything on a sheet; with no options, open its panel")
    async def edit(self, ctx: Ctx, *, character: str | None = None, options: SheetOptions) -> None:
        stated = dict(vars(options))
        wanted = SheetEdit(class_name=stated.pop("class_"), **stated)
        if wanted == SheetEdit():
            await _open(ctx, character)
        else:
            told = await ctx.play(edits.edit, character, wanted)
            await ctx.send(await with_choices(ctx, told, views.edited_reply(told)))

    @route("editor_open")
    async def open_pressed(self, ctx: Ctx, character_id: int) -> None:
        await _open(ctx, character_id)

    @route("editor_page")
    async def turn(self, ctx: Ctx, character_id: int, page: str) -> None:
        sheet = await ctx.look(access.sheet_to_act_as, character_id)
        told = SheetUpdate(sheet)
        await ctx.update(await panel(ctx, told) if page == "home" else editor.panel(told, page))

    @route("editor_form")
    async def open_form(self, ctx: Ctx, character_id: int, key: str) -> None:
        await ctx.ask(await _form(ctx, character_id, key))

    @route("editor_save")
    async def save(self, ctx: Ctx, character_id: int, form: str) -> None:
        shown = await _form(ctx, character_id, form)
        # Saving the form with a free name left in it doesn't pick the class of that name.
        same = {(each.id, each.value) for each in shown.inputs if each.id == "class_name"}
        fields = {key: typed for key, typed in ctx.fields.items() if (key, typed) not in same}
        async with keeping_draft(ctx, shown):
            result = await ctx.play(edits.edit, character_id, _edit_from(fields))
            await ctx.update(await panel(ctx, result))

    @route("editor_class")
    async def pick_class(self, ctx: Ctx, character_id: int) -> None:
        await ctx.update(
            await panel(ctx, await ctx.play(edits.pick_class, character_id, ctx.values[0]))
        )

    @route("editor_subclass")
    async def pick_subclass(self, ctx: Ctx, character_id: int) -> None:
        result = await ctx.play(edits.edit, character_id, SheetEdit(subclass=ctx.values[0]))
        await ctx.update(await panel(ctx, result))

    @route("editor_improve")
    async def improve(self, ctx: Ctx, character_id: int, waiting: int) -> None:
        told = await ctx.play(characters.improve, character_id, waiting, ctx.values[0])
        await ctx.update(await panel(ctx, told))

    @route("editor_swap")
    async def swap(self, ctx: Ctx, character_id: int, stamp: int) -> None:
        told = await ctx.play(edits.swap, character_id, stamp, ctx.values)
        await ctx.update(editor.panel(told, "abilities"))

    @route("editor_reroll")
    async def reroll(self, ctx: Ctx, character_id: int, stamp: int) -> None:
        told, _ = await ctx.play(edits.answer_reroll, character_id, stamp, keep=False)
        await ctx.update(await panel(ctx, told))

    @route("editor_keep")
    async def keep(self, ctx: Ctx, character_id: int, stamp: int) -> None:
        told, gm_ids = await ctx.play(edits.answer_reroll, character_id, stamp, keep=True)
        await ctx.update(await panel(ctx, SheetUpdate(told.sheet)))
        await ctx.send(views.kept_scores_reply(told, gm_ids))

    @route("editor_skills")
    async def pick_skills(self, ctx: Ctx, character_id: int, menu: str) -> None:
        told = await ctx.play(edits.pick_skills, character_id, menu, ctx.values)
        await ctx.update(editor.panel(told, "skills"))

    @route("editor_weapon")
    async def pick_weapon(self, ctx: Ctx, character_id: int, place: int) -> None:
        told = await ctx.play(edits.pick_weapon, character_id, place, next(iter(ctx.values), None))
        await ctx.update(editor.panel(told, "gear"))

    @route("editor_armour")
    async def pick_armour(self, ctx: Ctx, character_id: int) -> None:
        await ctx.update(
            editor.panel(await ctx.play(edits.pick_armour, character_id, ctx.values), "gear")
        )

    @route("editor_spell")
    async def ask_spell_name(self, ctx: Ctx, character_id: int) -> None:
        sheet = await ctx.look(access.sheet_to_act_as, character_id)
        await ctx.ask(editor_forms.spell_form(sheet, ctx.values[0]))

    @route("editor_spell_name")
    async def take_as_spell(self, ctx: Ctx, character_id: int, pick: str) -> None:
        told = await ctx.play(edits.take_as_spell, character_id, pick, ctx.fields.get("name", ""))
        await ctx.update(editor.panel(told, "gear"))

    @route("editor_boon")
    async def take_boon(self, ctx: Ctx, character_id: int, form: str) -> None:
        extra, improved, how = (ctx.fields.get(key, "") for key in ("extra", "improved", "how"))
        async with keeping_draft(ctx, await _form(ctx, character_id, form)):
            result = await ctx.play(edits.take_boon, character_id, extra, improved, how)
            await ctx.update(await panel(ctx, result))

    @route("editor_done")
    async def done(self, ctx: Ctx, character_id: int) -> None:
        await ctx.update(sheet_reply(await ctx.play(edits.finish, character_id)))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(CharacterEditor())
