"""A character's sheet, on as many pages as it needs."""

from collections.abc import Iterator, Sequence

import discord

from bot.rules import patterns as re
from bot.rules.abilities import ABILITIES
from bot.rules.adventuring.hirelings import terms_line
from bot.rules.sheets import coins, experience
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.sheets.sheet_input import without_expiry
from bot.rules.text import bold, code, listing, plural, safe, signed, width
from bot.views import style
from bot.views.pagination import Page
from bot.views.reply import MOST_ROWS, Button, Reply, Row, button_rows, press_id
from bot.views.sheets import features
from bot.views.sheets import sheet_lines as words
from bot.views.sheets.experience import level_up_button

SheetSection = tuple[str, list[str]]  # a heading, and its lines
_FIELD = 1024
_MOST_ACROSS = 5
_BRIEF_FEATURES = 600  # More text than this goes after what is carried.
# A page is what is pleasant to scroll on a phone, which is well inside Discord's limits.
_PAGE_WIDTH, _PAGE_LINES = 2400, 32
# Escaping can double a text, and each piece must still fit in one field.
_PIECE = re.compile(r".{1,240}(?:\s+|$)|.{240}")


def sheet_reply(sheet: Sheet, page: int = 0, part: str = "all") -> Reply:
    """`part` is "all", or "items" for only what is carried."""
    embed, shown = sheet_card(sheet, page, part)
    rows = _controls(sheet, shown.number) if part == "all" else []
    last = shown.buttons(lambda to: press_id("sheet", sheet.character.id, part, to))
    if part == "all" and not shown.number and experience.is_due_a_level(sheet):
        # There may be room for it only in the place of the first page's idle Previous.
        last = [level_up_button(sheet), *(each for each in last if not each.disabled)]
    if len(rows) == MOST_ROWS:
        rows[-1] = [*_actions(sheet), *last]
    else:
        rows.append(last)
    return Reply(embed=embed, rows=rows, private=sheet.character.monster is not None)


def change_with_sheet(told: SheetUpdate) -> Reply:
    reply = sheet_reply(told.sheet)
    reply.content = "\n".join(told.lines)
    return reply


def sheet_card(sheet: Sheet, page: int = 0, part: str = "all") -> tuple[discord.Embed, Page]:
    """One page's embed, and its number after clamping."""
    character = sheet.character
    sections = list(_sections(sheet)) if part == "all" else _carried(sheet)
    pages = _paged(sections)
    page = max(0, min(page, len(pages) - 1))
    head = (
        _head(sheet)
        if part == "all" and not page
        else [_load_line(sheet), *words.encumbrance(sheet)]
    )
    footer = sheet.rules.name
    footer += f" · page {page + 1} of {len(pages)}" if len(pages) > 1 else ""
    colour = (
        style.QUIET if character.body.dead else style.NEUTRAL if character.hp > 0 else style.BAD
    )
    embed = style.card(safe(sheet.name), "\n".join(filter(None, head)), colour, footer)
    for heading, lines in pages[page]:
        embed.add_field(name=heading, value="\n".join(lines), inline=False)
    if character.portrait:
        embed.set_thumbnail(url=without_expiry(character.portrait))
    return embed, Page(page, len(pages))


def stats_reply(sheet: Sheet) -> Reply:
    """A button for each stat, where the sheet has no room for them all."""
    embed = style.card(safe(sheet.name), "\n".join(words.stat_lines(sheet)))
    return Reply(embed=embed, rows=button_rows(_stat_buttons(sheet)), private=True)


def _stat_buttons(sheet: Sheet) -> list[Button]:
    return [
        Button(each.name.upper(), press_id("check_as", sheet.character.id, key))
        for key, each in sheet.rules.stats.items()
    ]


def _controls(sheet: Sheet, page: int) -> list[Row]:
    character = sheet.character
    checks = [Button(key.upper(), press_id("check_as", character.id, key)) for key in ABILITIES]
    stats = _stat_buttons(sheet)
    if len(stats) > _MOST_ACROSS:
        stats[_MOST_ACROSS - 1 :] = [Button("More stats", press_id("sheet_stats", character.id))]
    rolls = [*button_rows(checks, across=3), *button_rows(stats)]
    return [*rolls, *features.use_menu(sheet, page), _actions(sheet)]


def _actions(sheet: Sheet) -> list[Button]:
    character = sheet.character
    more = [Button("Attack", press_id("attack_as", character.id), "danger", "⚔️")]
    if sheet.rules.magic.enabled and (character.max_magic_dice or character.spellbook.spells):
        more.append(Button("Cast", press_id("spells_of", character.id), "primary", "✨"))
    more.append(Button("Edit", press_id("editor_open", character.id), emoji="✏️"))
    return more


def _head(sheet: Sheet) -> list[str]:
    character = sheet.character
    shield, magic = words.defence(sheet), words.magic(sheet)
    numbers = [f"🛡️ {shield}" if shield else "", f"✨ {magic}" if magic else ""]
    return [
        terms_line(sheet) or safe(words.level_and_class(sheet)),
        experience.xp_line(sheet),
        f"*{safe(character.description)}*" if character.description else "",
        f"❤️ {words.health_bar(sheet)}",
        " · ".join(filter(None, numbers)),
    ]


def _proficiency_lines(sheet: Sheet) -> list[str]:
    character, said = sheet.character, []
    if sheet.proficiency_die and not character.monster:
        twice = ", rolled twice for expertise" if sheet.has_expertise else ""
        said += [f"★ proficient: **+{sheet.proficiency_die}**{twice}"]
        said += [f"hit die **d{sheet.hit_die}**"]
    if bonuses := [f"**{key.upper()} {signed(each)}**" for key, each in character.bonuses.items()]:
        said.append(f"Class bonus: {listing(bonuses)}")
    return [" · ".join(said)] if said else []


def _load_line(sheet: Sheet) -> str:
    slots = words.slots(sheet)
    return " · ".join(filter(None, [slots and f"🎒 {slots}", words.defence(sheet)]))


def _sections(sheet: Sheet) -> Iterator[SheetSection]:
    character = sheet.character
    now = [*character.body.lines(), *words.condition_lines(sheet), *words.encumbrance(sheet)]
    if character.improvements:
        now.append(f"⬆️ {plural(character.improvements, 'ability improvement')} to place: **Edit**")
    yield "Right now", now
    # A field, since the description is squeezed beside the portrait.
    yield (
        "Abilities",
        [words.ability_table(sheet), *words.stat_lines(sheet), *_proficiency_lines(sheet)],
    )
    yield "Uses", features.counter_lines(sheet)
    yield "Effects", features.effect_lines(sheet)
    yield "Standing", character.standing.lines(sheet.hireling_names)
    yield "Monster", _monster(sheet)
    yield from _skills(sheet)
    yield "Exploit", [safe(character.exploit)] if character.exploit else []
    # One with no text is already under Uses or Effects, unless it rounds down to nothing.
    described = [
        each
        for each in character.features
        if each.text or not (each.uses or each.on_use or each.effect) or " per " in each.effect
    ]
    texts = [line for each in described for line in features.feature_lines(each)]
    is_brief = sum(map(len, texts)) <= _BRIEF_FEATURES
    yield "Features", texts if is_brief else []
    yield "Background", [_labelled(key, text) for key, text in character.background.items()]
    known = sheet.spells_known
    counted = "" if known is None else f" · {len(character.spellbook.spells)} of {known} spells"
    spells = character.spellbook.lines(sheet.rules.magic.doom_name)
    yield f"Magic{counted}", spells or (["`/spell add` writes one in."] if known else [])
    if character.items or coins.purse_of(character) or not character.monster:
        yield from _carried(sheet)
    yield "Features", [] if is_brief else texts
    pieces = (piece for line in character.notes.splitlines() for piece in _PIECE.findall(line))
    yield "Notes", [safe(piece.strip()) for piece in pieces if piece.strip()]


def _labelled(label: str, text: str) -> str:
    return f"{bold(label)}: {safe(text)}" if text else bold(label)


def _monster(sheet: Sheet) -> list[str]:
    if not (monster := sheet.character.monster):
        return []
    attacks = [
        f"⚔️ {bold(each.name)} {code('/'.join(each.damage))}"
        + (" · slow" if each.slow else "")
        + (f" · {safe(each.note)}" if each.note else "")
        for each in monster.attacks
    ]
    wants = [_labelled("Wants", monster.wants)] if monster.wants else []
    return [*attacks, *map(safe, monster.notes), *wants]


def _skills(sheet: Sheet) -> Iterator[SheetSection]:
    skills = sheet.character.skills
    for heading, is_inability in (("Skills", False), ("Inabilities", True)):
        named = [
            safe(name) + (f" **{signed(bonus)}**" if bonus else "")
            for name, bonus in skills.items()
            if (bonus < 0) == is_inability
        ]
        yield heading, [", ".join(named)] if named else []


def _carried(sheet: Sheet) -> list[SheetSection]:
    character = sheet.character
    items = sorted(character.items, key=lambda item: (not item.equipped, not item.is_weapon))
    lines = [words.item_line(sheet, item) for item in items]
    if purse := coins.purse_of(character):
        line = f"💰 {safe(coins.format_coins(purse, sheet.rules))}"
        if sheet.rules.inventory.denominations and (filled := sheet.purse_slots):
            line += f" · {plural(filled, 'slot')}"
        lines.insert(sum(each.equipped for each in items), line)
    slots = words.slots(sheet).replace("*", "")
    return [(f"Carrying · {slots}" if slots else "Carrying", lines or ["Nothing yet: `/item add`"])]


def _split_long_lines(lines: Sequence[str]) -> list[str]:
    """A line too long for one field goes on in another, from after a comma where it has one."""
    pieces = []
    for line in lines:
        while width(line) > _FIELD:
            cut = line.rfind(", ", 0, _FIELD // 2) + 1 or len(line[: _FIELD // 2].rstrip("\\"))
            pieces.append(line[: cut or 2])
            line = line[cut or 2 :].lstrip()
        pieces.append(line)
    return pieces


def _paged(sections: Sequence[SheetSection]) -> list[list[SheetSection]]:
    pages: list[list[SheetSection]] = [[]]
    used = rows = 0
    for heading, lines in sections:
        field: list[str] = []
        for line in _split_long_lines(lines):
            if used + width(line) > _PAGE_WIDTH or rows >= _PAGE_LINES:
                pages.append([])
                field, used, rows = [], 0, 0
            if not field or width("\n".join([*field, line])) > _FIELD:
                pages[-1].append(("\u200b" if field else heading, field := []))
                rows += 1
            field.append(line)
            used, rows = used + width(line) + 1, rows + 1
    return pages
