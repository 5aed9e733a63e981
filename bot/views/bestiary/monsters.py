"""Monsters' stats, which are always shown privately."""

from collections.abc import Sequence
from itertools import groupby

from bot.rules.abilities import ABILITIES
from bot.rules.bestiary import spawning
from bot.rules.bestiary.monster import Monster, MonsterAttack
from bot.rules.bestiary.monster_lookup import CrabVariant, MonsterRequest
from bot.rules.bestiary.stat_block import AVERAGE, HIGH, LOW, StatBlock
from bot.rules.checks.check_targets import CREATURE_BASE
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, clip, plural, safe, signed
from bot.views import style
from bot.views.pagination import paginate
from bot.views.reply import Button, Reply, press_id

_MOST_SUMMARIES = 20


def stat_block(block: StatBlock, rules: Ruleset) -> list[str]:
    """Every part of the block, as it plays under these rules."""
    sheet = Sheet(spawning.create_monster(block, block.name, rules, 1), rules)
    monster = sheet.character.monster
    assert monster
    size = f"{_hit_dice(block)} · {_hp_of(block, rules)}"
    figures = _combat_stats(sheet, monster)
    if block.bonus is not None and not spawning.uses_bonus(rules):
        figures.append(f"{signed(block.bonus)} to hit (not used in these rules)")
    if block.ac is not None and sheet.ac is None and rules.combat.attack != "stat":
        figures.append(f"AC {block.ac} (not used in these rules)")
    conversion = spawning.ac_conversion(block, rules)
    return [
        " · ".join([size, *figures, *_encounter(block)]),
        *([f"*{conversion}*"] if conversion else []),
        *_block_traits(block),
    ]


def _encounter(block: StatBlock) -> list[str]:
    figures = {"morale": block.morale, "number appearing": block.appearing}
    return [f"{label} {safe(str(value))}" for label, value in figures.items() if value]


def _block_traits(block: StatBlock) -> list[str]:
    specials = [f"✨ {bold(each.name)} {safe(clip(each.text, 600))}" for each in block.specials]
    return _traits(_abilities(block), block, specials)


def describe(blocks: list[StatBlock]) -> list[str]:
    """For a preview: each block as it was read, before any ruleset."""
    described = []
    for block in blocks:
        figures = [
            bold(block.name),
            _hit_dice(block),
            f"{safe(block.hp)} HP" if block.hp else "",
            f"AC {block.ac}" if block.ac is not None else "",
            f"on the {block.ac_game} scale" if block.ac_game else "",
            f"armour {block.armour}" if block.armour else "",
            "shield" if block.shield else "",
            f"{signed(block.bonus)} to hit" if block.bonus is not None else "",
            *_encounter(block),
        ]
        lines = [" · ".join(filter(None, figures)), *_block_traits(block)]
        described.append(style.fit_lines([clip(line, 300) for line in lines], 1500))
    return described


def kept_reply(kept: Sequence[MonsterRequest], skipped: int, rules: Ruleset) -> Reply:
    if len(kept) == 1 and not skipped:
        return entry_reply(kept[0], rules, "Kept. /combat add takes it by name.")
    lines = [f"Skipped {skipped}, whose names the bestiary has already."] if skipped else []
    changes = [
        f"{bold(each.block.name)}: {change}"
        for each in kept
        if (change := spawning.ac_conversion(each.block, rules))
    ]
    if changes:
        lines.append(f"{plural(len(changes), 'AC')} converted to these rules. {changes[0]}")
    lines += [_summary(each.block) for each in kept[:_MOST_SUMMARIES]]
    if more := len(kept[_MOST_SUMMARIES:]):
        lines.append(f"…and {more} more. `/bestiary list` has them all.")
    title, footer = f"📖 {plural(len(kept), 'monster')} kept", "/bestiary show has each in full."
    return Reply(embed=style.card(title, style.fit_lines(lines, 4000), footer=footer), private=True)


def _summary(block: StatBlock) -> str:
    attacks = ", ".join(attack.name for attack in block.attacks)
    return f"{bold(block.name)} · {_hit_dice(block)} · {safe(clip(attacks, 60))}"


def _hit_dice(block: StatBlock) -> str:
    extra = signed(block.extra_hp) if block.extra_hp else ""
    difficulty = f"{block.difficulty} · " if block.difficulty else ""
    return f"{difficulty}{spawning.hit_dice(block) or '½'}{extra} HD"


def _hp_of(block: StatBlock, rules: Ruleset) -> str:
    if rules.combat.hits:
        instead = f", in place of {safe(block.hp)} HP" if block.hp else ""
        return plural(max(1, spawning.hit_dice(block)), "hit") + instead
    return f"{safe(block.hp)} HP" if block.hp else f"{safe(rules.order.monster_hp)} HP a hit die"


def _combat_stats(sheet: Sheet, monster: Monster) -> list[str]:
    attack = sheet.rules.combat.attack
    figures = [] if sheet.ac is None else [f"AC {sheet.ac}"]
    stats = filter(None, (sheet.rules.combat.attack_stat, sheet.rules.combat.defence_stat))
    figures += [f"{safe(sheet.stat_name(key))} {sheet.score(key)}" for key in stats]
    if attack == "hd":
        figures.append(f"characters hit it on {monster.hd + CREATURE_BASE}")
    if monster.armour:
        unused = "" if attack in ("ac", "stat") else " (changes no character's roll)"
        figures.append(f"armour {monster.armour}{unused}")
    if spawning.uses_bonus(sheet.rules):
        figures.append(f"bonus {signed(monster.bonus)}")
    return figures


def _abilities(block: StatBlock) -> list[str]:
    by_word: dict[str, list[str]] = {"high": [], "low": []}
    exact = []
    for ability in ABILITIES:
        score, name = block.score(ability), ability.upper()
        if ability in block.modifiers:
            exact.append(f"{name} {signed(block.modifiers[ability])}")
        elif score in (HIGH, LOW):
            by_word["high" if score == HIGH else "low"].append(name)
        elif score != AVERAGE or ability in block.scores:
            exact.append(f"{name} {score}")
    return exact + [f"{word} {', '.join(names)}" for word, names in by_word.items() if names]


def _traits(
    abilities: Sequence[str], monster: Monster | StatBlock, specials: Sequence[str] = ()
) -> list[str]:
    lines = [" · ".join(abilities)] if abilities else []
    lines += [f"🗡️ {_attack(attack)}" for attack in monster.attacks]
    lines += specials
    lines += [f"**Wants** {safe(monster.wants)}"] if monster.wants else []
    lines += [f"**Notes** {safe(clip('; '.join(monster.notes), 1500))}"] if monster.notes else []
    return lines


def _attack(attack: MonsterAttack) -> str:
    remarks = ", ".join(filter(None, ["slow" * attack.slow, attack.note]))
    words = f"{attack.name} {'/'.join(attack.damage)}"
    return safe(f"{words} ({remarks})" if remarks else words)


def _described(wanted: MonsterRequest, rules: Ruleset) -> list[str]:
    return [*stat_block(wanted.block, rules), *(f"*{each}*" for each in wanted.assumed)]


def entry_reply(wanted: MonsterRequest, rules: Ruleset, footer: str = "") -> Reply:
    text = style.fit_lines(_described(wanted, rules), 4000)
    return Reply(
        embed=style.card(f"👹 {safe(wanted.block.name)}", text, footer=footer), private=True
    )


def spawned_reply(bands: Sequence[tuple[MonsterRequest, Ruleset, Sequence[Character]]]) -> Reply:
    """Show how a stat line was parsed, so that the GM can see a mistake at once."""
    lines = []
    for wanted, rules, monsters in bands:
        count = f" ×{len(monsters)}" if len(monsters) > 1 else ""
        points = ", ".join(str(each.max_hp) for each in monsters)
        heading = f"{bold(wanted.block.name if count else monsters[0].name)}{count}"
        lines += [f"{heading}: {points} {_unit(rules)}", *_quoted(_described(wanted, rules))]
    footer = "GM's view, on the tracker, shows this again."
    text = style.fit_lines(lines, 4000)
    return Reply(embed=style.card("👹 Added to the fight", text, footer=footer), private=True)


def _quoted(lines: Sequence[str]) -> list[str]:
    return [*(f"> {line}" for line in lines), ""]


def _unit(rules: Ruleset) -> str:
    return "hits" if rules.combat.hits else "HP"


def gm_view_reply(scene_id: int, sheets: Sequence[Sheet], page: int) -> Reply:
    """Each monster's HP and conditions, with the stats once for each group."""
    lines: list[str] = []
    for _, alike in groupby(sheets, lambda each: (each.character.monster, each.is_out)):
        band = list(alike)
        lines += map(_hp_line, band)
        if (monster := band[0].character.monster) and not band[0].is_out:
            figures = [f"{monster.hd or '½'} HD", *_combat_stats(band[0], monster)]
            abilities = [
                f"{word} {', '.join(map(str.upper, named))}"
                for word, named in (("high", monster.high), ("low", monster.low))
                if named
            ]
            lines += _quoted(_traits([*figures, *abilities], monster))
    lines = lines or ["No monster is in this fight. Add some with `/combat add`."]
    reply = _paged("👁️ GM's view", lines, page, "fight_numbers_page", scene_id)
    refresh = Button("Refresh", press_id("fight_numbers_page", scene_id, page))
    reply.rows = [*reply.rows, [refresh]]
    return reply


def _hp_line(sheet: Sheet) -> str:
    character = sheet.character
    if sheet.is_out:
        return f"💀 ~~{bold(character.name)}~~"
    conditions = "".join(
        f" · {safe(each.name)}" + (f" ({each.rounds})" if each.rounds else "")
        for each in character.conditions
    )
    bar = style.bar(character.hp, character.max_hp, 6)
    points = f"{character.hp}/{character.max_hp} {_unit(sheet.rules)}"
    return f"{bold(character.name)} {bar} {points}{conditions}"


def bestiary_reply(entries: Sequence[tuple[str, StatBlock | None]], page: int) -> Reply:
    lines = [_summary(block) if block else bold(name) for name, block in entries]
    lines.append("\nMooks and bosses need no entry: add a `simple mook` or a `tricky boss`.")
    return _paged("📖 Bestiary", lines, page, "bestiary_page")


def crab_reply(rolled: CrabVariant, block: StatBlock | None, rules: Ruleset, kept: bool) -> Reply:
    if block is None:
        return Reply(
            embed=style.card(f"🦀 {rolled.name}", rolled.text, footer=f"d8: {rolled.roll}")
        )
    hint = "Kept in the bestiary." if kept else "keep:True puts a crab in the bestiary."
    text = style.fit_lines(stat_block(block, rules), 4000)
    embed = style.card(f"🦀 {safe(block.name)}", text, footer=f"d8: {rolled.roll} · {hint}")
    return Reply(embed=embed, private=True)


def _paged(title: str, lines: Sequence[str], page: int, route: str, *args: int) -> Reply:
    shown = paginate(lines, page, most=len(lines), joiner="\n")
    buttons = shown.buttons(lambda number: press_id(route, *args, number))
    embed = style.card(title, shown.text.strip(), footer=shown.footer)
    return Reply(embed=embed, rows=[buttons] if buttons else [], private=True)
