"""Create a character who is ready to play, and change its set-up choices afterwards."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.rules import dice
from bot.rules import patterns as re
from bot.rules.abilities import ABILITIES, Ability
from bot.rules.adventuring.procedures import initial_procedure_state
from bot.rules.chance import Rng
from bot.rules.classes import templates
from bot.rules.classes.character_class import CharacterClass
from bot.rules.classes.class_spells import BUILT_IN_MAGIC, Magic
from bot.rules.errors import Refusal
from bot.rules.magic.spellbook import MOST_SPELLS
from bot.rules.magic.starter_spells import starting_spells
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import advancement, classes, coins, derived, gear, skills, starting_gear
from bot.rules.sheets.character import MOST_COINS, MOST_MAGIC_DICE, CharacterSetup
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.sheets.sheet_input import read_scores, require_range
from bot.rules.text import bold, safe

_REDRAWS = 3
_POOL_NOTATION = re.compile(r"(?<=[0-9])(?:ro\\<[0-9]+|kh?[0-9]+)+(?= \()")


@dataclass(frozen=True, slots=True)
class CreationOptions:
    """The options of `/character create`. Whatever is None is rolled, or defaulted."""

    class_name: str | None = None
    class_hp: int | None = None
    scores: str | None = None
    magic_dice: int | None = None


DEFAULT_OPTIONS = CreationOptions()


def create(
    name: str,
    rules: Ruleset,
    rng: Rng,
    options: CreationOptions = DEFAULT_OPTIONS,
    draw_item: Callable[[], str] | None = None,
    chosen: CharacterClass | None = None,
    magic: Magic = BUILT_IN_MAGIC,
) -> SheetUpdate:
    """`draw_item` rolls on the starting-item table. The lines show the dice that were rolled."""
    update = SheetUpdate(sheet := Sheet.average(name, rules))
    character = sheet.character
    character.setup = CharacterSetup(has_boon=rules.creation.boon)
    character.standing = initial_procedure_state(rules)
    character.description, character.exploit = rules.creation.sentence, rules.creation.exploit
    _choose_class(update, options)
    if options.scores:
        character.abilities = read_scores(options.scores, rules)
    elif rules.scores.roll:
        update.lines.append(_roll_scores(sheet, rng))
    else:
        character.abilities = _default_scores(sheet)
    _offer_reroll(sheet)
    _roll_hp(update, rng)
    _give_starting_spells(sheet, rng)
    skills.give_default_skills(sheet)
    starting_gear.give_default_arms(sheet)
    _give_starting_items(update, rng, draw_item)
    advancement.resize_pool(character, advancement.class_pool(sheet))
    update.lines += templates.set_class(sheet, chosen, magic, rng)
    derived.refresh(sheet)
    _state_pool(update, options.magic_dice)
    return update


def change_class(sheet: Sheet, typed: str, rng: Rng) -> None:
    """During set-up the gear and spells follow, and so does an array that nobody has moved."""
    character = sheet.character
    was = character.class_name
    untouched = not sheet.rules.scores.roll and character.abilities == _default_scores(sheet)
    with advancement.adjusting_derived_stats(sheet, rng):
        classes.set_class(sheet, typed)
        if character.setup and untouched:
            character.abilities = _default_scores(sheet)
    if character.setup and character.class_name != was:
        starting_gear.give_default_arms(sheet)
        _give_starting_spells(sheet, rng)


def swap_scores(sheet: Sheet, first: Ability, second: Ability, rng: Rng) -> None:
    held = sheet.character.abilities
    with advancement.adjusting_derived_stats(sheet, rng):
        held[first], held[second] = held[second], held[first]


def answer_reroll(sheet: Sheet, rng: Rng, *, keep: bool) -> str:
    """Accept or decline the reroll offered for six low scores. Returns a line to show."""
    setup = sheet.character.setup
    if not (setup and setup.may_reroll):
        raise Refusal(f"{bold(sheet.name)}'s scores are settled.")
    if keep:
        setup.may_reroll = False
        return f"{bold(sheet.name)} keeps six scores under {sheet.rules.scores.reroll_under}."
    with advancement.adjusting_derived_stats(sheet, rng):
        rolled = _roll_scores(sheet, rng)
    _offer_reroll(sheet)
    return f"{bold(sheet.name)} rerolls.\n{rolled}"


def _choose_class(update: SheetUpdate, options: CreationOptions) -> None:
    sheet, rules, class_hp = update.sheet, update.sheet.rules, options.class_hp
    sheet.character.class_hp = rules.health.class_hp
    listed = [name for name in (rules.creation.first_class, *rules.classes) if name]
    by_hit_die = [name for name in listed if rules.classes[name].hit_die == class_hp]
    classes.set_class(sheet, options.class_name or next(iter(by_hit_die + listed), ""))
    if class_hp is not None and rules.health.most_class_hp:
        classes.set_class_hp(sheet, class_hp)
    elif class_hp not in (None, sheet.character.class_hp):
        update.lines.append(f"`class_hp` was left out: {safe(rules.name)} doesn't let you set it.")


def _roll_scores(sheet: Sheet, rng: Rng) -> str:
    formula = sheet.rules.scores.roll
    rolls = {key: dice.roll_one(formula, rng) for key in ABILITIES}
    sheet.character.abilities = {key: rolled.total for key, rolled in rolls.items()}
    shown = (
        f"{key.upper()} {' '.join(str(face) for pool in each.pools for face in pool.faces[:8])}"
        for key, each in rolls.items()
    )
    return f"🎲 {safe(formula)}: {' · '.join(shown)}"


def _default_scores(sheet: Sheet) -> dict[Ability, int]:
    best = known.best if (known := sheet.class_rules) else ()
    order = dict.fromkeys([*best, *ABILITIES])
    placed = dict(zip(order, sorted(sheet.rules.scores.array, reverse=True), strict=True))
    return {key: placed[key] for key in ABILITIES}


def _offer_reroll(sheet: Sheet) -> None:
    """Offer a reroll if all six scores are low. Playing on without answering keeps them."""
    scores, character = sheet.rules.scores, sheet.character
    all_low = max(character.abilities.values()) < scores.reroll_under
    character.kept_low_scores = bool(scores.roll and scores.reroll_under) and all_low
    starting_gear.require_setup(sheet).may_reroll = character.kept_low_scores


def _roll_hp(update: SheetUpdate, rng: Rng) -> None:
    character, rolled = update.sheet.character, advancement.roll_max_hp(update.sheet, rng)
    character.hp = character.max_hp = advancement.clamp_max_hp(rolled.total)
    if rolled.pools:
        update.lines.append(f"🎲 HP: {_format_roll(rolled)} = **{character.max_hp}**")


def _format_roll(rolled: dice.Rolled) -> str:
    """Without the notation for rerolling and keeping, since the dice show both."""
    return _POOL_NOTATION.sub("", dice.work(rolled, 12)).replace(safe("class_hp"), "class")


def _state_pool(update: SheetUpdate, stated: int | None) -> None:
    sheet = update.sheet
    if stated and not sheet.rules.magic.enabled:
        update.lines.append(f"`magic_dice` was left out: {safe(sheet.rules.name)} has none.")
    elif stated is not None:
        size = require_range(stated, 0, MOST_MAGIC_DICE, "A pool of magic dice")
        advancement.resize_pool(sheet.character, size)


def _give_starting_spells(sheet: Sheet, rng: Rng) -> None:
    """Random starting spells are replaced when the class changes; any that were added stay."""
    setup, book = starting_gear.require_setup(sheet), sheet.character.spellbook
    own = [spell for spell in book.spells if spell.name not in setup.spells]
    due = min(MOST_SPELLS, sheet.spells_known or 0) - len(own)
    held = [spell for spell in book.spells if spell.name in setup.spells]
    if due > len(held):
        known = {spell.name for spell in book.spells}
        held += [each for each in starting_spells(MOST_SPELLS, rng) if each.name not in known]
    dealt = held[: max(0, due)]
    book.spells, setup.spells = own + dealt, [spell.name for spell in dealt]


def _give_starting_items(
    update: SheetUpdate, rng: Rng, draw_item: Callable[[], str] | None
) -> None:
    sheet, character = update.sheet, update.sheet.character
    creation = sheet.rules.creation
    if creation.coins:
        rolled = dice.roll_one(creation.coins, rng, sheet.values())
        key, count = coins.starting_coin(sheet.rules), max(0, min(MOST_COINS, rolled.total))
        coins.set_purse(character, {key: count})
        if rolled.pools:
            money = safe(coins.offered_names(sheet.rules, {key: count})[key])
            update.lines.append(f"🎲 {money}: {_format_roll(rolled)} = **{count:,}**")
    for name in (*creation.kit, *creation.supplies):
        counted, rolls = gear.roll_count(name, sheet.rules, rng)
        gear.add_to_sheet(sheet, gear.make_item(counted, sheet.rules))
        update.lines += rolls
    if draw_item:
        drawn: list[str] = []
        for _ in range(creation.random_items):
            fresh = (entry for _ in range(_REDRAWS) if (entry := draw_item()) not in drawn)
            drawn.append(next(fresh, None) or draw_item())
            entry, rolls = gear.roll_entry_count(drawn[-1], sheet.rules, rng)
            gear.add_to_sheet(sheet, gear.from_table(entry, sheet.rules))
            update.lines += rolls
