"""The forms that a sheet's panel opens. Most inputs are named for a field of `Edit`."""

from collections.abc import Callable

from bot.rules.abilities import ABILITIES
from bot.rules.errors import Refusal
from bot.rules.sheets import coins, features_box, skills
from bot.rules.sheets.character import DESCRIPTION_LENGTH, LINE_LENGTH, LINK_LENGTH, NOTES_LENGTH
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import NAME_LENGTH, width
from bot.views.reply import Form, Input, press_id

BACKGROUND = "background:"
_INPUT_LIMIT = 4000


def form(sheet: Sheet, key: str) -> Form:
    title, inputs = _FORMS[key]
    route = "editor_boon" if key == "boon" else "editor_save"
    return Form(
        press_id(route, sheet.character.id, key), f"{title}: {sheet.name}", inputs(sheet)[:5]
    )


def spell_form(sheet: Sheet, pick: str) -> Form:
    setup = sheet.character.setup
    named = setup.as_spells.get(pick, "") if setup else ""
    hint = "Like Ember dart. Leave it empty for an ordinary one"
    box = _input("name", "The spell's name", named, hint, NAME_LENGTH)
    return Form(
        press_id("editor_spell_name", sheet.character.id, pick), f"{pick} as a spell", [box]
    )


def _input(key: str, label: str, value: str, hint: str, most: int, long: bool = False) -> Input:
    # A truncated input would lose the rest of its text on being saved.
    if width(value) > _INPUT_LIMIT:
        raise Refusal(f"There is too much under “{label}” for a form. Use `/character export`.")
    return Input(key, label, value, hint, required=False, long=long, most=max(most, width(value)))


def _abilities(sheet: Sheet) -> list[Input]:
    now = " ".join(f"{key.upper()} {sheet.score(key)}" for key in ABILITIES)
    return [Input("scores", sheet.rules.scores.kind.capitalize(), now, most=200)]


def _class(sheet: Sheet) -> list[Input]:
    character, rules = sheet.character, sheet.rules
    health, inputs = rules.health, []
    if rules.classes:
        inputs.append(_input("subclass", "Subclass", character.subclass, "Any name", NAME_LENGTH))
    else:
        inputs.append(_input("class_name", "Class", character.class_name, "Any name", NAME_LENGTH))
    if health.most_class_hp:
        label = f"Class HP, {health.least_class_hp} to {health.most_class_hp}"
        inputs.append(_input("class_hp", label, str(character.class_hp), "", 4))
    if most := rules.creation.bonuses:
        now = ", ".join(f"{key.upper()} {each:+}" for key, each in character.bonuses.items())
        inputs.append(
            _input("bonuses", f"Passive bonuses, on up to {most}", now, "STR +2, CON +1", 100)
        )
    hint = "Rage: once a day, ignore a wound for a whole fight"
    label = (
        "Features beside the class's, one a line" if character.classes else "Features, one a line"
    )
    now = features_box.write(character.features)
    features = _input("features", label, now, hint, _INPUT_LIMIT, True)
    return [*inputs, features]


def _skills(sheet: Sheet) -> list[Input]:
    creation = sheet.rules.creation
    picks = ", ".join(skills.picks_of(sheet))
    if creation.skills != "picks":
        label = "Skills, between commas"
        return [_input("skills", label, picks, "Sailor, forger, cook", _INPUT_LIMIT, True)]
    label = f"Up to {creation.picks} picks; repeat one to double it"
    inputs = [_input("skills", label, picks, "Climbing, Attack, Attack", _INPUT_LIMIT, True)]
    if count := creation.inabilities:
        now = ", ".join(skills.inabilities_of(sheet))
        inputs.append(
            _input("inabilities", f"Inabilities: exactly {count}", now, "Lying, Lore", 700)
        )
    return inputs


def _story(sheet: Sheet) -> list[Input]:
    character, creation = sheet.character, sheet.rules.creation
    label, hint = "Who are they, in one sentence?", "A disgraced knight with a borrowed horse"
    inputs = [_input("description", label, character.description, hint, DESCRIPTION_LENGTH, True)]
    if creation.exploit or character.exploit:
        hint = "The one thing that only they can do"
        inputs.append(_input("exploit", "Exploit", character.exploit, hint, LINE_LENGTH, True))
    for question in dict.fromkeys([*creation.background, *character.background]):
        answer = character.background.get(question, "")
        inputs.append(_input(BACKGROUND + question, question, answer, "Most of all", LINE_LENGTH))
    return inputs


def _notes(sheet: Sheet) -> list[Input]:
    character = sheet.character
    return [
        Input("name", "Name", character.name, most=max(NAME_LENGTH, width(character.name))),
        _input("portrait", "Portrait", character.portrait, "A link to a picture", LINK_LENGTH),
        _input("notes", "Notes, which anyone can read", character.notes, "", NOTES_LENGTH, True),
    ]


def _numbers(sheet: Sheet) -> list[Input]:
    """They start empty, so that saving can't undo damage taken while the form was open."""
    character = sheet.character
    hp = character.body.signed_hp(character.hp)
    hp_label = f"HP left (now {hp}; 0 keeps that)" if hp < 0 else "HP left"
    shown = {"hp": (hp_label, character.hp), "max_hp": ("Max HP", character.max_hp)}
    shown["level"] = "Level", character.level
    if sheet.rules.magic.enabled:
        shown["magic_dice"] = "Magic dice in the pool", character.max_magic_dice
        shown["dice_left"] = "Magic dice left today", character.magic_dice
    return [
        _input(key, label, "", f"Now {now}. Leave it empty to keep that", 8)
        for key, (label, now) in shown.items()
    ]


def _purse(sheet: Sheet) -> list[Input]:
    """It starts empty, as the numbers do."""
    now = coins.format_coins(coins.purse_of(sheet.character), sheet.rules)
    return [
        _input("purse", "All the coins in it", "", f"Now {now}. Leave it empty to keep that", 200)
    ]


def _boon(sheet: Sheet) -> list[Input]:
    held = ", ".join(item.name for item in sheet.character.items)
    return [
        _input("extra", "One more item", "", "Anything that the GM allows", NAME_LENGTH),
        _input("improved", "Or the item to improve", "", held, NAME_LENGTH),
        _input("how", "How it is better", "", "Silvered, folding, unbreakable…", 200),
    ]


_FORMS: dict[str, tuple[str, Callable[[Sheet], list[Input]]]] = {
    "abilities": ("Abilities", _abilities),
    "class": ("Class", _class),
    "skills": ("Skills", _skills),
    "story": ("Story", _story),
    "notes": ("Name and notes", _notes),
    "numbers": ("HP and level", _numbers),
    "purse": ("Purse", _purse),
    "boon": ("One more item", _boon),
}
