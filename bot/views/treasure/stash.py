"""The party's stash, and the forms and menus that put things in and take them out."""

from collections.abc import Sequence

from bot.rules.magic.spellbook import name_checksum
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import coins
from bot.rules.sheets.items import Item
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.sheets.worth import worth_note
from bot.rules.text import bold, safe
from bot.rules.treasure.stash import MOST_AT_ONCE, StashContents
from bot.views import style
from bot.views.pagination import paginate
from bot.views.reply import Button, Form, Input, Option, Reply, Row, Select, press_id
from bot.views.sheets import sheet_lines as words


def stash_reply(contents: StashContents, page: int = 0, told: SheetUpdate | None = None) -> Reply:
    stash, rules, acting_as = contents.stash, contents.rules, contents.acting_as
    who = acting_as.character.id if acting_as else 0
    lines = [
        " · ".join(["• " + _name(item, safe(item.name)), *_facts(item, rules)])
        for item in stash.items
    ]
    shown = paginate(lines, page, joiner="\n")
    money = f"💰 {bold(coins.format_coins(stash.coins, rules))}" if stash.coins else ""
    text = "\n".join(filter(None, [money, shown.text])) or "Empty."
    footer = (
        f"The buttons act as {acting_as.name}" if acting_as else "Anyone in the party may use it"
    )
    embed = style.card(
        "📦 The stash", text, footer=" · ".join(filter(None, [footer, shown.footer]))
    )
    rows: list[Row] = []
    if options := _options(stash.items[shown.span], rules):
        rows.append(Select(press_id("stash_take", who, shown.number), "Take one…", options))
    is_empty = not (stash.coins or stash.items)
    rows.append(
        [
            Button("Put in", press_id("stash_form", who, shown.number, 0), "primary"),
            Button("Take out", press_id("stash_form", who, shown.number, 1), disabled=is_empty),
            Button("My items", press_id("stash_items", who, 0, 0)),
        ]
    )
    rows.append(shown.buttons(lambda to: press_id("stash", who, to)))
    said = [*told.lines, *words.encumbrance(told.sheet)] if told else []
    return Reply(style.fit_lines(said, 1900), embed, rows)


def own_items_reply(sheet: Sheet, who: int, page: int = 0) -> Reply:
    """A private menu of what a character could put in."""
    items = [item for item in sheet.character.items if item.can_be_handed_over]
    if not items:
        return Reply(f"{bold(sheet.name)} carries no item to put in.", private=True)
    shown = paginate([item.name for item in items], page)
    options = _options(items[shown.span], sheet.rules)
    id_ = press_id("stash_put", who, sheet.character.id, shown.number)
    menu = Select(id_, "Put in the stash…", options, most=min(MOST_AT_ONCE, len(options)))
    pager = shown.buttons(lambda to: press_id("stash_items", who, to, 1))
    text = f"{bold(sheet.name)} puts in the whole of each stack that you pick."
    return Reply(text, rows=[menu, pager], private=True)


def move_form(contents: StashContents, sheet: Sheet, page: int, is_taking: bool) -> Form:
    who = sheet.character.id if contents.acting_as else 0
    held = contents.stash.coins if is_taking else coins.purse_of(sheet.character)
    label = f"Coins, out of {coins.format_balance(held, sheet.rules)}"
    hint = f"Like {coins.format_coins({coins.LARGEST: 20}, sheet.rules)}, or all"
    inputs = [
        Input("coins", label, hint=hint, required=False, most=200),
        Input(
            "items",
            "Items",
            hint="Like rope, 5 arrows, all torches",
            required=False,
            long=True,
            most=700,
        ),
    ]
    title = "Take out of the stash" if is_taking else "Put in the stash"
    return Form(press_id("stash_move", who, page, int(is_taking)), title, inputs)


def _name(item: Item, name: str) -> str:
    return name + (f" ×{item.count:,}" if item.count > 1 else "")


def _facts(item: Item, rules: Ruleset) -> list[str]:
    facts = [safe(worth_note(item, rules)), f"*{safe(item.note)}*" if item.note else ""]
    return list(filter(None, facts))


def _options(items: Sequence[Item], rules: Ruleset) -> list[Option]:
    return [
        Option(_name(item, item.name), str(name_checksum(item.name)), worth_note(item, rules))
        for item in items
    ]
