"""Create, select, level up, give, lend and delete characters."""

from bot.play import access
from bot.play.adventuring import employers
from bot.play.classes import choices, library
from bot.play.rulesets import rules_for, sheet_of
from bot.play.sheets import roster
from bot.play.tables import tables
from bot.rules import names, slots
from bot.rules.abilities import read_ability
from bot.rules.campaigns.campaign import Campaign
from bot.rules.classes import templates
from bot.rules.classes.character_class import LETTERS, CharacterClass
from bot.rules.errors import Refusal, require_within
from bot.rules.rulesets import catalogue
from bot.rules.sheets import advancement, classes, creation, gear
from bot.rules.sheets.character import Character
from bot.rules.sheets.creation import CreationOptions
from bot.rules.sheets.listing import SheetPage
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import bold, clean_name, fold, safe
from bot.rules.vehicles.vehicle import Vehicle
from bot.store.summaries import Summary
from bot.store.transaction import Tx

MOST_OWNED = 100
MOST_IN_CAMPAIGN = 2000


def log_change(tx: Tx, sheet: Sheet, *lines: str) -> SheetUpdate:
    """Log a change to a sheet. What is on a monster's is secret."""
    tx.note("; ".join(lines), secret=sheet.character.monster is not None)
    return SheetUpdate(sheet, list(lines))


def id_with_name(tx: Tx, name: str) -> int | None:
    """The id of whoever has this name already."""
    wanted = fold(name)
    return next((key for key, each in tx.titles(Character).items() if fold(each) == wanted), None)


def is_name_free(tx: Tx, name: str, own_id: int | None = None) -> bool:
    """A `target` may be a vehicle, so those names count too."""
    vehicles = (fold(each) for key, each in tx.titles(Vehicle).items() if key != own_id)
    return id_with_name(tx, name) in (None, own_id) and fold(name) not in vehicles


def require_free_name(tx: Tx, name: str, own_id: int | None = None) -> None:
    if not is_name_free(tx, name, own_id):
        raise Refusal(f"There is already a {bold(name)} in this campaign. Pick another name.")


def add_character(tx: Tx, character: Character) -> None:
    """Add it as the caller's active character."""
    require_within(MOST_IN_CAMPAIGN, len(tx.titles(Character)) + 1, "characters in a campaign")
    _require_room(tx, tx.caller.user_id)
    character.owner_id = tx.caller.user_id
    access.make_active(tx, tx.caller.user_id, tx.add(character).id)


def classes_to_offer(tx: Tx, ruleset: str | None) -> list[str]:
    return choices.class_names(tx, rules_for(tx, _rules_source(tx, ruleset)))


def create(tx: Tx, name: str, ruleset: str | None, wishes: CreationOptions) -> SheetUpdate:
    require_free_name(tx, name := clean_name(name))
    follows = _rules_source(tx, ruleset)
    rules = rules_for(tx, follows)
    typed = wishes.class_name if classes.has_templates(rules) else None
    made = creation.create(
        name,
        rules,
        tx.rng,
        wishes,
        lambda: tables.draw_text(tx, gear.STARTING_ITEMS),
        library.by_exact_name(tx, typed) if typed else None,
        choices.magic_of(tx),
    )
    character = made.sheet.character
    character.ruleset, character.revision = follows.ruleset, follows.revision
    add_character(tx, character)
    tx.note(f"{bold(name)} joins the campaign.")
    return made


def played_by(tx: Tx, user_id: int) -> list[Summary]:
    """Those that they own, and those lent to them."""
    everyone = tx.summaries(Character).values()
    own = (each for each in everyone if each.is_played_by(user_id))
    return [each for each in own if not (each.is_monster or roster.is_hireling(each))]


def roster_page(tx: Tx, user_id: int, page: int) -> tuple[SheetPage, int]:
    """A page of a player's sheets, and the id of the active one."""
    ids = [each.id for each in played_by(tx, user_id)]
    return roster.load_page(tx, ids, page), tx.active_id(user_id)


def own_names(tx: Tx) -> list[str]:
    return [each.name for each in played_by(tx, tx.caller.user_id)]


def use(tx: Tx, who: str | int) -> SheetUpdate:
    own = {each.id: each.name for each in played_by(tx, tx.caller.user_id)}
    if (
        isinstance(who, str)
        and not id_with_name(tx, who)
        and names.matches(who, own, own.__getitem__)
    ):
        who = names.find(who, own, own.__getitem__, "character")
    character = access.find_character(tx, who)
    if character.id not in own and not character.hireling:  # `make_active` refuses those.
        raise Refusal(
            f"{bold(character.name)} is not yours to play. Its owner can `/character lend` it, "
            "and a GM can name it in any command's `character` option."
        )
    access.make_active(tx, tx.caller.user_id, character.id)
    line = f"{bold(tx.caller.name)} now plays {bold(character.name)}."
    return log_change(tx, sheet_of(tx, character), line)


def level(
    tx: Tx,
    who: access.CharacterRef,
    to: int | None,
    improve: str | None,
    class_name: str | None = None,
) -> SheetUpdate:
    """Without a class, a template that the level earns waits to be chosen."""
    sheet = access.sheet_to_act_as(tx, who)
    character = sheet.character
    if character.monster or character.body.dead:
        raise Refusal(f"{bold(sheet.name)} is past gaining levels. Use `/character edit`.")
    rng = tx.rng_for(character.player_id)
    chosen = _class_to_level(tx, sheet, class_name) if class_name else None
    if chosen and to is None and templates.owed(sheet):
        gains = templates.take_next(sheet, chosen, choices.magic_of(tx), rng)
        news = f"is now {bold(character.class_name)}"
    else:
        before, gains = sheet.snapshot(), []
        advancement.level_up(sheet, to, rng)
        if chosen and not character.classes:
            gains += templates.set_class(sheet, chosen, choices.magic_of(tx), rng)
        while chosen and templates.owed(sheet):
            gains += templates.take_next(sheet, chosen, choices.magic_of(tx), rng)
        gains += advancement.describe_gains(before, sheet)
        news = f"reaches **level {character.level}**"
    if improve:
        gains.append(advancement.improve(sheet, read_ability(improve), rng))
    return log_change(tx, sheet, f"{bold(sheet.name)} {news}", *gains)


def _class_to_level(tx: Tx, sheet: Sheet, typed: str) -> CharacterClass | None:
    """None where it names the class that the character has, and there is no template to take."""
    character, game = sheet.character, safe(sheet.rules.name)
    if not classes.has_templates(sheet.rules):
        if fold(typed) == fold(character.class_name):
            return None
    else:
        chosen = choices.find_class(tx, sheet, typed)
        is_levelled = sheet.rules.creation.templates == "levelled"
        has_room = sum(each.templates for each in character.classes) < len(LETTERS)
        if not character.classes or (is_levelled and has_room):
            return chosen
        if templates.taken_class(character, chosen.name):
            return None
        if is_levelled:
            raise Refusal(f"{bold(sheet.name)} has all four templates. Leave `class` out.")
    raise Refusal(
        f"A character in {game} has one class. Leave `class` out, "
        "or change it with `/character edit class:`."
    )


def improve(tx: Tx, character_id: int, waiting: int, ability: str) -> SheetUpdate:
    """`waiting` is how many the menu showed, so that one menu places only one."""
    sheet = access.sheet_to_act_as(tx, character_id)
    if sheet.character.improvements != waiting:
        raise Refusal("That improvement has been placed. `/character edit` shows any that wait.")
    gain = advancement.improve(sheet, read_ability(ability), tx.rng_for(sheet.character.player_id))
    verb = "tests" if sheet.rules.levels.test_improvement else "improves"
    return log_change(tx, sheet, f"{bold(sheet.name)} {verb} {gain}")


def give(tx: Tx, who: access.CharacterRef, user_id: int) -> SheetUpdate:
    sheet = access.owned_sheet(tx, who, "give it away")
    character = _require_not_monster(sheet)
    if character.owner_id == user_id:
        raise Refusal(f"{bold(sheet.name)} already belongs to <@{user_id}>.")
    _require_room(tx, user_id)
    after = _transfer(tx, character, owner_id=user_id, lent_to=0)
    return _log_transfer(tx, sheet, f"{bold(sheet.name)} now belongs to <@{user_id}>.", *after)


def lend(tx: Tx, who: access.CharacterRef, user_id: int | None) -> SheetUpdate:
    """Lend a character. Lending to nobody, or to its owner, ends the loan."""
    character = _on_loan(tx) if who is None and user_id is None else access.find_character(tx, who)
    if user_id in (None, character.owner_id):
        sheet = access.sheet_to_act_as(tx, character.id)
        if not character.lent_to:
            raise Refusal(f"{bold(sheet.name)} is not on loan. To lend it, name a friend in `to`.")
        after = _transfer(tx, character, owner_id=character.owner_id, lent_to=0)
        return _log_transfer(
            tx, sheet, f"{bold(sheet.name)} is back with <@{character.owner_id}>.", *after
        )
    sheet = access.owned_sheet(tx, character.id, "lend it")
    after = _transfer(
        tx, _require_not_monster(sheet), owner_id=character.owner_id, lent_to=user_id or 0
    )
    line = f"{bold(sheet.name)} is lent to <@{user_id}>. `/character lend` alone ends the loan."
    return _log_transfer(tx, sheet, line, *after)


def delete(tx: Tx, character_id: int) -> SheetUpdate:
    sheet = access.owned_sheet(tx, character_id, "delete it")
    playing = _active_users(tx, sheet.character)
    tx.delete(sheet.character)
    after = [*employers.release_all(tx, character_id), *_replace_active(tx, playing)]
    return _log_transfer(tx, sheet, f"{bold(sheet.name)} is deleted.", *after)


def _log_transfer(tx: Tx, sheet: Sheet, *lines: str) -> SheetUpdate:
    log_change(tx, sheet, *lines)
    return SheetUpdate(sheet, access.with_names(tx, lines))


def _rules_source(tx: Tx, ruleset: str | None) -> Campaign:
    """The campaign's own rules, unless a built-in ruleset is named."""
    return Campaign(ruleset=catalogue.read_key(ruleset)) if ruleset else tx.campaign


def _require_room(tx: Tx, user_id: int) -> None:
    slot = slots.owned_by(user_id)
    owned = list(tx.slots_under(slot).values()).count(slot)
    require_within(MOST_OWNED, owned + 1, "characters for one player in a campaign")


def _require_not_monster(sheet: Sheet) -> Character:
    if sheet.character.monster:
        raise Refusal(f"{bold(sheet.name)} is a monster, and stays with the GM.")
    return sheet.character


def _on_loan(tx: Tx) -> Character:
    """The caller's only loan, as lender or borrower; else their active character."""
    loans = [each for each in played_by(tx, tx.caller.user_id) if each.lent_to]
    return access.find_character(tx, loans[0].id if len(loans) == 1 else None)


def _active_users(tx: Tx, character: Character) -> list[int]:
    return [
        user for user in sorted(character.users()) if access.active_character(tx, user) is character
    ]


def _transfer(tx: Tx, character: Character, *, owner_id: int, lent_to: int) -> list[str]:
    """Nobody is switched away from a character that they still have."""
    playing = _active_users(tx, character)
    character.owner_id, character.lent_to = owner_id, lent_to
    employers.share_players(tx, character)
    if not access.active_character(tx, character.player_id):
        access.make_active(tx, character.player_id, character.id)
    return _replace_active(tx, [user for user in playing if user not in character.users()])


def _replace_active(tx: Tx, user_ids: list[int]) -> list[str]:
    """Whoever has lost their active character is switched to their newest living one."""
    lines = []
    for user_id in user_ids:
        living = [each for each in played_by(tx, user_id) if not each.dead]
        access.make_active(tx, user_id, living[-1].id if living else 0)
        lines += [f"<@{user_id}> now plays {bold(each.name)}." for each in living[-1:]]
    return lines
