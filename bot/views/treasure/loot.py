"""Loot on the floor, and the ways to put it there."""

from bot.rules import patterns as re
from bot.rules.magic.spellbook import name_checksum
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import coins
from bot.rules.sheets.items import Item
from bot.rules.text import bold, clip, listing, plain, safe
from bot.rules.treasure.loot import Claim, Loot
from bot.rules.treasure.loot_reader import EXAMPLE, MOST_TEXT
from bot.rules.treasure.loot_view import LootMenu, LootView, RolledLoot
from bot.views import style
from bot.views.adventuring.buttons import GO_HOME, GO_ON
from bot.views.reply import MOST_OPTIONS, Button, Form, Input, Option, Reply, Row, Select, press_id

ALL, ONE = "all", "one"
_TREASURE_TABLE = re.compile(r"(?i)loot|treasure|hoard|pocket|salvage|trinket|search")


def as_loot_button(ticket_id: int) -> Button:
    return Button("As loot", press_id("as_loot", ticket_id), "success", "💰")


def loot_reply(view: LootView | None) -> Reply:
    if view is None:
        return style.notice("This loot was taken back.", style.QUIET)
    pile = view.pile
    empty = "It has all been picked up." if pile.claims else "There is nothing here."
    lines = [f"- {line}" for line in pile.lines(view.rules)] or [empty]
    below = [_claim_line(each, view) for each in pile.claims] or pile.rolls.splitlines()
    embed = style.card(
        "💰 Loot", style.fit_lines(lines, 4000), style.QUIET if pile.is_empty else style.NEUTRAL
    )
    if below:
        heading = "Picked up" if pile.claims else "Rolled"
        embed.add_field(name=heading, value=style.fit_lines(below), inline=False)
    return Reply(embed=embed, rows=[row for row in _loot_rows(view) if row])


def menu_reply(menu: LootMenu) -> Reply:
    """Tables that sound like treasure come first, since a select holds only so many."""
    ranked = sorted(menu.tables.items(), key=lambda each: not _TREASURE_TABLE.search(each[1]))
    tables = [Option(clip(name, 100), str(number)) for number, name in ranked[:MOST_OPTIONS]]
    piles = [
        Option(clip(plain("; ".join(each.lines(menu.rules))), 100), str(each.id))
        for each in menu.piles[::-1][:MOST_OPTIONS]
    ]
    text, first = "What do they find?", []
    if carried := menu.carried:
        who = listing(each.line() for each in carried.groups)
        text = f"{who} had: {clip(safe(carried.text), 2000)}\n\nOr do they find something else?"
        first = [as_loot_button(carried.ticket_id)]
    if len(ranked) > MOST_OPTIONS:
        text += " For a table that isn't listed, use `/table roll`."
    rows: list[Row] = [
        first,
        Select(press_id("loot_table"), "Roll a table", tables) if tables else [],
        Select(press_id("loot_show"), "Show loot left earlier", piles) if piles else [],
        [_form_button("Type it in")],
    ]
    return Reply(embed=style.card(text=text), rows=[row for row in rows if row], private=True)


def loot_form(ticket_id: int = 0, text: str = "") -> Form:
    what = Input(
        "what", "What they find", clip(text, MOST_TEXT), EXAMPLE, long=True, most=MOST_TEXT
    )
    return Form(press_id("loot_typed", ticket_id), "Loot", [what])


def rolled_reply(rolled: RolledLoot) -> Reply:
    lines = [f"{bold(rolled.table)}: {rolled.drawn.markdown}", *rolled.drawn.problems]
    text = style.fit_lines([*lines, rolled.problem], 4000)
    edit = _form_button("Fix it" if rolled.problem else "Edit", rolled.ticket_id)
    buttons = [edit] if rolled.problem else [as_loot_button(rolled.ticket_id), edit]
    return Reply(embed=style.card(text=text.strip()), rows=[buttons], private=True)


def unreadable_reply(problem: str, ticket_id: int) -> Reply:
    reply = style.refusal(problem)
    reply.rows = [[_form_button("Fix it", ticket_id)]]
    return reply


def taker_question(loot_id: int, picked: str, party: dict[int, str]) -> Reply:
    options = [Option(clip(name, 100), str(number)) for number, name in party.items()]
    menu = Select(press_id("loot_give", loot_id, picked), "Who", options[:MOST_OPTIONS])
    return Reply(embed=style.card(text="Who takes it?"), rows=[menu], private=True)


def _form_button(label: str, ticket_id: int = 0) -> Button:
    return Button(label, press_id("loot_form", ticket_id), "primary", "✏️")


def _loot_rows(view: LootView) -> list[Row]:
    pile = view.pile
    split = Button("Split", press_id("loot_split", pile.id), "success", "🪙")
    stash = Button("Stash", press_id("loot_stash", pile.id), emoji="📦")
    take = Select(press_id("loot_take", pile.id), "Take", _take_options(pile, view.rules))
    return [
        [split] * bool(pile.coins) + [stash] * (not pile.is_empty),
        take if pile.items else [],
        [GO_ON] * view.is_exploring + [GO_HOME] * (view.is_exploring or view.is_xp_due),
    ]


def _take_options(pile: Loot, rules: Ruleset) -> list[Option]:
    """Each whole stack, and one from a stack for as long as there is room."""
    options, room = [], MOST_OPTIONS - len(pile.items)
    for item in pile.items:
        key = name_checksum(item.name)
        label = clip(plain(item.label()), 100)
        options.append(Option(label, f"{key}:{ALL}", _item_note(item, item.count, rules)))
        if item.count > 1 and room > 0:
            label = clip(f"{item.name} ×1", 100)
            options.append(Option(label, f"{key}:{ONE}", _item_note(item, 1, rules)))
            room -= 1
    return options


def _item_note(item: Item, count: int, rules: Ruleset) -> str:
    worth = f"Worth {coins.format_value(item.worth * count, rules)}" if item.worth else ""
    return clip(" · ".join(filter(None, [worth, item.note])), 100)


def _claim_line(claim: Claim, view: LootView) -> str:
    taker = bold(view.takers[claim.taker_id]) if claim.taker_id in view.takers else "Someone"
    by = {"split": "🪙 Split", "stash": "📦 Stash", "take": f"🎒 {taker}"}[claim.how]
    return f"{by}: {safe(claim.what)}"
