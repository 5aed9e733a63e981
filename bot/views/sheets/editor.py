"""The panel on which a new character's choices are made, and any sheet is edited."""

from collections.abc import Iterable, Sequence

from bot.rules.abilities import ABILITIES, ABILITY_NAMES, Ability
from bot.rules.attacks import weapons
from bot.rules.sheets import advancement, gear, skills, starting_gear
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import listing, plural, signed
from bot.views import style
from bot.views.reply import MOST_OPTIONS, Button, Option, Reply, Row, Select, button_rows, press_id
from bot.views.sheets.sheet import sheet_card

_NO_SUBCLASS = "none"


def panel(
    told: SheetUpdate, page: str = "home", *, private: bool = False, class_menus: Sequence[Row] = ()
) -> Reply:
    """The sheet as it stands, with one page of controls under it."""
    sheet = told.sheet
    controls = {"abilities": _abilities, "skills": _skills, "gear": _gear}.get(page)
    content = style.fit_lines([*told.lines, *_prompts(sheet)], 1900)
    rows = controls(sheet) if controls else _home(sheet, class_menus)
    embed, _ = sheet_card(sheet)
    return Reply(content, embed, rows, private=private)


def improvement_rows(sheet: Sheet, route: str) -> list[Row]:
    character = sheet.character
    options = [_ability_option(sheet, key) for key in advancement.improvable(sheet)]
    if not (character.improvements and options):
        return []
    waiting = f" ({character.improvements} to place)" if character.improvements > 1 else ""
    id_ = press_id(route, character.id, character.improvements)
    how = "if 3d6 rolls over it" if sheet.rules.levels.test_improvement else "by 1"
    return [Select(id_, f"Improve an ability {how}{waiting}", options)]


def subclass_rows(sheet: Sheet, route: str) -> list[Row]:
    known, chosen = sheet.class_rules, sheet.character.subclass
    if not (known and known.subclasses):
        return []
    options = [
        Option(name.capitalize(), name, _caster_words(sheet, caster), name == chosen)
        for name, caster in known.subclasses.items()
    ]
    options.append(Option("No subclass", _NO_SUBCLASS))
    return [Select(press_id(route, sheet.character.id), "Subclass", options)]


def _prompts(sheet: Sheet) -> list[str]:
    if not (setup := sheet.character.setup):
        return []
    prompts = []
    if setup.may_reroll:
        under = sheet.rules.scores.reroll_under
        prompts.append(f"All six scores are under {under}. **Reroll** them, or **Keep them**.")
    if setup.has_boon:
        prompts.append("You may add **one more item** of your choice, or improve one.")
    return [*prompts, "-# Ready to play as it is. Change what you like, then press Done."]


def _home(sheet: Sheet, class_menus: Sequence[Row] = ()) -> list[Row]:
    character, rules = sheet.character, sheet.rules
    setup, stamp = character.setup, sheet.scores_checksum
    buttons = []
    if setup and setup.may_reroll:
        buttons.append(Button("Reroll", press_id("editor_reroll", character.id, stamp), "primary"))
        buttons.append(Button("Keep them", press_id("editor_keep", character.id, stamp)))
    if setup and setup.has_boon:
        buttons.append(
            Button("One more item", press_id("editor_form", character.id, "boon"), "primary")
        )
    buttons.append((_form if rules.scores.roll else _page)(sheet, "Abilities", "abilities"))
    buttons.append(_form(sheet, "Features" if rules.classes else "Class", "class"))
    if rules.creation.skills != "none":
        is_picked = rules.creation.skills == "picks" and rules.creation.usual_skills
        buttons.append((_page if is_picked else _form)(sheet, "Skills", "skills"))
    if setup:
        buttons.append(_page(sheet, "Gear", "gear"))
    buttons += [_form(sheet, "Story", "story"), _form(sheet, "Name & notes", "notes")]
    buttons += [_form(sheet, "HP & level", "numbers")]
    if rules.inventory.denominations or character.small_coins:
        buttons.append(_form(sheet, "Purse", "purse"))
    buttons.append(Button("Done", press_id("editor_done", character.id), "success"))
    menus = [*class_menus, *_class_rows(sheet), *subclass_rows(sheet, "editor_subclass")]
    menus += [] if setup else improvement_rows(sheet, "editor_improve")
    menus = menus[: 5 - -(-len(buttons) // 5)]
    # Three across is what a phone shows without wrapping.
    across = next(each for each in (3, 4, 5) if len(menus) + -(-len(buttons) // each) <= 5)
    return [*menus, *button_rows(buttons, across)]


def _class_rows(sheet: Sheet) -> list[Row]:
    options = []
    for name, each in sheet.rules.classes.items():
        proficient = listing(key.upper() for key in each.proficient)
        facts = [f"d{each.hit_die}", proficient, _caster_words(sheet, each.caster)]
        chosen = name == sheet.character.class_name
        options.append(Option(name.capitalize(), name, " · ".join(filter(None, facts)), chosen))
    if sheet.character.monster or not options:
        return []
    return [Select(press_id("editor_class", sheet.character.id), "Class", options)]


def _caster_words(sheet: Sheet, kind: str) -> str:
    if not (caster := sheet.rules.casters.get(kind)):
        return ""
    return f"{kind} caster" + (f" from level {caster.from_level}" if caster.from_level > 1 else "")


def _abilities(sheet: Sheet) -> list[Row]:
    id_ = press_id("editor_swap", sheet.character.id, sheet.scores_checksum)
    options = [_ability_option(sheet, key) for key in ABILITIES]
    buttons = [_form(sheet, "Type all six", "abilities"), _back(sheet)]
    return [Select(id_, "Swap two abilities", options, least=2, most=2), buttons]


def _ability_option(sheet: Sheet, key: Ability) -> Option:
    return Option(ABILITY_NAMES[key], key, f"now {sheet.written_score(key)}")


def _skills(sheet: Sheet) -> list[Row]:
    creation, worth = sheet.rules.creation, sheet.rules.creation.pick_worth
    picks, bad = skills.picks_of(sheet), skills.inabilities_of(sheet)

    def menu(key: str, prompt: str, options: list[Option], least: int, most: int) -> list[Row]:
        id_ = press_id("editor_skills", sheet.character.id, key)
        return [Select(id_, prompt, options, least, most)] if len(options) >= max(1, least) else []

    good = _options([name for name in creation.usual_skills if name not in bad], picks)
    twice = [
        Option(each, each, f"{signed(2 * worth)}, for two picks", picks.count(each) > 1)
        for each in dict.fromkeys(picks)
    ]
    poor = _options([name for name in creation.usual_skills if name not in picks], bad)
    count = creation.inabilities
    rows = menu(
        "skills", f"Skills: up to {plural(creation.picks, 'pick')}", good, 0, creation.picks
    )
    rows += menu("twice", f"Pick a skill twice, for {signed(2 * worth)}", twice, 0, len(twice))
    if count:
        rows += menu("inabilities", f"Inabilities: exactly {count}", poor, count, count)
    return [*rows, [_form(sheet, "Type your own", "skills"), _back(sheet)]]


def _gear(sheet: Sheet) -> list[Row]:
    character, rules = sheet.character, sheet.rules
    if not (setup := character.setup):
        return _home(sheet)
    rows: list[Row] = []
    listed = weapons.weapon_names(rules)
    # A long list doesn't fit in one select, so the second offers it from the other end.
    for place, prompt in enumerate(("Weapon", "Second weapon")):
        options = _options(
            listed[-MOST_OPTIONS:] if place else listed, setup.weapons[place : place + 1], sheet
        )
        rows.append(
            Select(press_id("editor_weapon", character.id, place), prompt, options, least=0)
        )
    if armours := _options(starting_gear.armour_names(sheet), setup.armour, sheet):
        id_ = press_id("editor_armour", character.id)
        rows.append(Select(id_, "Armour and shield", armours, least=0, most=5))
    picks = dict.fromkeys(setup.weapons + setup.armour)
    if rules.creation.spell_picks and picks:
        options = [Option(pick, pick, setup.as_spells.get(pick, "")) for pick in picks]
        rows.append(Select(press_id("editor_spell", character.id), "Take one as a spell", options))
    return [*rows, [_back(sheet)]]


def _options(
    offered: Iterable[str], chosen: Sequence[str], gear_of: Sheet | None = None
) -> list[Option]:
    """As many as a select holds, with the chosen ones always among them."""
    names = list(dict.fromkeys([*offered, *chosen]))
    if len(names) > MOST_OPTIONS:
        spare = [name for name in names if name not in chosen][: MOST_OPTIONS - len(set(chosen))]
        names = [name for name in names if name in chosen or name in spare][:MOST_OPTIONS]
    return [
        Option(name, name, _gear_words(gear_of, name) if gear_of else "", name in chosen)
        for name in names
    ]


def _gear_words(sheet: Sheet, name: str) -> str:
    item = gear.make_item(name, sheet.rules)
    facts = [item.damage, item.weight, f"armour {signed(item.armour)}" if item.armour else ""]
    facts.append("ranged" if item.arms and "ranged" in item.arms.traits else "")
    facts.append(plural(item.slots, "slot") if sheet.rules.inventory.slots else "")
    return " · ".join(filter(None, facts))


def _page(sheet: Sheet, label: str, page: str) -> Button:
    return Button(label, press_id("editor_page", sheet.character.id, page))


def _form(sheet: Sheet, label: str, form: str) -> Button:
    return Button(label, press_id("editor_form", sheet.character.id, form))


def _back(sheet: Sheet) -> Button:
    return Button("Back", press_id("editor_page", sheet.character.id, "home"), "primary")
