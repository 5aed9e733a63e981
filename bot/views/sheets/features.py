"""Features, counters and effects: on the sheet, and in the replies of /feature."""

from itertools import groupby

from bot.rules import patterns as re
from bot.rules.adventuring.hirelings import SLOTS_FEATURE
from bot.rules.effects import sources
from bot.rules.effects.effect import DAMAGE, NUMBERS, ROLLS, Effect
from bot.rules.sheets import counters, feature_actions
from bot.rules.sheets.features import Feature
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import bold, clip, code, plural, safe
from bot.views import style
from bot.views.reply import MOST_OPTIONS, Button, Option, Reply, Row, Select, button_rows, press_id

# Escaping can double a text, and each piece must still fit in one field.
_PIECE = re.compile(r".{1,440}$|.{1,440}[.!?]\s+|.{1,440}\s+|.{440}")


def feature_lines(feature: Feature) -> list[str]:
    """Its name and all of its text, cut between sentences where it is long."""
    pieces = (piece.strip() for line in feature.text.splitlines() for piece in _PIECE.findall(line))
    first, *rest = [safe(piece) for piece in pieces if piece] or [""]
    return [bold(feature.name) + (f": {first}" if first else ""), *rest]


def counter_lines(sheet: Sheet) -> list[str]:
    return [_counter_line(sheet, each) for each in feature_actions.usable(sheet.character)]


def _counter_line(sheet: Sheet, feature: Feature) -> str:
    line = safe(feature.name)
    if counter := counters.counter_of(sheet.character, feature):
        line += f" **{counter.state}**"
        if counter.uses.period and counter.uses.kind != "pool":
            line += f" a {counter.uses.period}"
    return line + (f" · {code(feature.on_use)}" if feature.on_use else "")


def effect_lines(sheet: Sheet) -> list[str]:
    """A line for each source."""
    subjects = {*ROLLS, *NUMBERS, *DAMAGE, *sources.skills_named(sheet.character)}
    by_source = groupby(sources.effects_on(sheet.character, subjects), lambda each: each.source)
    return [
        f"{bold(source or 'School')}: {', '.join(_effect(sheet, each.effect) for each in group)}"
        for source, group in by_source
        if not (sheet.character.hireling and source == SLOTS_FEATURE)
    ]


def _effect(sheet: Sheet, effect: Effect) -> str:
    is_off = effect.condition in ("unarmoured", "hurt") and all(
        each.effect != effect for each in sheet.effects_on(effect.subject)
    )
    # The leading word keeps `safe` from escaping a sign as if it began a list.
    return safe(f"x{effect}")[1:] + " *(not now)*" * is_off


def use_menu(sheet: Sheet, page: int) -> list[Row]:
    """The sheet's select, where it has anything to use."""
    character, options = sheet.character, {}
    for feature in feature_actions.usable(character):
        counter = counters.counter_of(character, feature)
        label = f"{feature.name} · {counter.state}" if counter else feature.name
        note = " ".join((feature.on_use or feature.text).split())
        options[feature.key] = Option(label, str(feature.key), note)
    more = " (the rest: /feature use)" if len(options) > MOST_OPTIONS else ""
    shown = list(options.values())[:MOST_OPTIONS]
    menu = Select(press_id("feature_pick", character.id, page), f"Use a feature{more}", shown)
    return [menu] if shown else []


def change_reply(update: SheetUpdate, more: list[str] | None = None) -> Reply:
    text = style.fit_lines([*update.lines, *(more or [])], 4000)
    return style.notice(text, private=update.sheet.character.monster is not None)


def added_reply(update: SheetUpdate, feature: Feature) -> Reply:
    """Shows how each part was read."""
    parts = {"Effect": feature.effect, "Uses": feature.uses, "On use": feature.on_use}
    read = [f"{label}: {code(text)}" for label, text in parts.items() if text]
    reply = change_reply(update, [*read, *_summary(feature)])
    if feature.uses or feature.on_use:
        use = press_id("feature_use", update.sheet.character.id, feature.key)
        reply.rows = [[Button("Use", use, "primary")]]
    return reply


def used_reply(update: SheetUpdate, feature: Feature) -> Reply:
    """What the use did, or for a pool that is yet to be rolled, a button for each number."""
    character = update.sheet.character
    counter = counters.counter_of(character, feature)
    if update.lines or not counter:
        return change_reply(update, _summary(feature))
    buttons = [
        Button(plural(n, "die", "dice"), press_id("feature_dice", character.id, feature.key, n))
        for n in range(1, min(counter.left, MOST_OPTIONS) + 1)
    ]
    text = f"{bold(feature.name)}: **{counter.state}** left. How many?"
    return Reply(embed=style.card(text=text), rows=button_rows(buttons), private=True)


def _summary(feature: Feature) -> list[str]:
    return [f"> {safe(clip(' '.join(feature.text.split()), 600))}"] if feature.text else []
