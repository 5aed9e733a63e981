"""Exporting and importing characters."""

from itertools import chain, count

from bot.play import access, tickets
from bot.play.adventuring import employers, game_time, hiring
from bot.play.classes import library
from bot.play.rulesets import revision_of, rules_for, rules_here
from bot.play.sheets import characters
from bot.rules.classes.character_class import CharacterClass
from bot.rules.errors import Refusal
from bot.rules.rulesets.catalogue import HouseRulesRevision
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets import character_file
from bot.rules.sheets.character import Character
from bot.rules.sheets.character_file import ExportSummary, ImportConflict, ParsedCharacter
from bot.rules.sheets.sheet import Sheet, SheetUpdate
from bot.rules.text import NAME_LENGTH, bold
from bot.rules.things import TaggedModel
from bot.store.transaction import Tx


class PendingCharacterImport(TaggedModel):
    """An imported character whose name is taken, until the importer chooses what to do."""

    TAG = "WaitingImport"

    character: Character
    house_rules: Ruleset | None
    stated: frozenset[str]
    rival_id: int


def export(tx: Tx, who: access.CharacterRef) -> tuple[ExportSummary, bytes]:
    character = access.sheet_to_act_as(tx, who).character
    if character.monster:
        raise Refusal(f"{bold(character.name)} is a monster. `/bestiary` keeps those.")
    revision = tx.get(HouseRulesRevision, character.revision) if character.revision else None
    character = character.model_copy(deep=True)
    character.standing.hirelings = employers.names_for_file(tx, character)
    character_file.shift_endings(character, -game_time.now(tx))
    for taken in character.classes:
        taken.definition = _own_class(tx, taken.name) or taken.definition
    hired = [each.name for each in employers.hireling_sheets(tx, character.id)]
    summary = ExportSummary(character.name, hired, is_hireling=bool(character.hireling))
    return summary, character_file.write(character, revision.rules if revision else "")


def import_character(tx: Tx, opened: ParsedCharacter) -> SheetUpdate | ImportConflict:
    name = opened.character.name
    if characters.is_name_free(tx, name):
        return _add(tx, _completed_sheet(tx, opened))
    rival_id = characters.id_with_name(tx, name) or 0  # 0 where a vehicle has the name
    rival = tx.get(Character, rival_id)
    waiting = PendingCharacterImport(
        character=opened.character,
        house_rules=opened.house_rules,
        stated=opened.stated,
        rival_id=rival_id,
    )
    may_replace = rival is not None and access.owns(tx, rival) and not rival.monster
    return ImportConflict(tickets.issue(tx, waiting), name, _unique_name(tx, name), may_replace)


def resolve_name_clash(tx: Tx, ticket_id: int, choice: str) -> SheetUpdate | None:
    """`choice` is "replace", "both" or "cancel"."""
    waiting = tickets.redeem(tx, ticket_id, PendingCharacterImport)
    if choice == "cancel":
        return None
    parsed = ParsedCharacter(waiting.character, waiting.house_rules, waiting.stated)
    sheet = _completed_sheet(tx, parsed)
    character = sheet.character
    if choice == "both":
        character.name = _unique_name(tx, character.name)
        return _add(tx, sheet)
    rival = access.owned_sheet(tx, waiting.rival_id, "replace it").character
    if characters.id_with_name(tx, character.name) != rival.id or rival.monster:
        raise Refusal(f"{bold(rival.name)} is no longer in the way. Import the file again.")
    character.id, character.owner_id, character.lent_to = rival.id, rival.owner_id, rival.lent_to
    tx.replace(character)
    hiring.give_sheets(tx, sheet)
    if access.plays(tx, character):
        access.make_active(tx, tx.caller.user_id, character.id)
    return characters.log_change(tx, sheet, f"{bold(sheet.name)} is replaced from a file.")


def _completed_sheet(tx: Tx, opened: ParsedCharacter) -> Sheet:
    character = opened.character
    if opened.house_rules:
        character.revision = revision_of(tx, opened.house_rules, character.ruleset).id
    elif "ruleset" not in opened.stated:
        character.ruleset, character.revision = tx.campaign.ruleset, tx.campaign.revision
    for taken in character.classes:
        if taken.definition == _own_class(tx, taken.name):
            taken.definition = None
    character_file.shift_endings(character, game_time.now(tx))
    sheet = Sheet(character, rules_for(tx, character))
    character_file.validate_and_fill(sheet, opened.stated, tx.rng)
    return sheet


def _own_class(tx: Tx, name: str) -> CharacterClass | None:
    """The campaign's own class of that name, as a file carries it."""
    found = library.by_exact_name(tx, name)
    return found.model_copy(update={"id": 0}) if found and found.id else None


def _add(tx: Tx, sheet: Sheet) -> SheetUpdate:
    characters.add_character(tx, character := sheet.character)
    update = characters.log_change(tx, sheet, f"{bold(sheet.name)} joins the campaign from a file.")
    hiring.give_sheets(tx, sheet)
    if (character.ruleset, character.revision) != (tx.campaign.ruleset, tx.campaign.revision):
        usual = bold(rules_here(tx).name)
        update.lines.append(f"It follows the rules in its file, not this campaign's {usual}.")
    return update


def _unique_name(tx: Tx, name: str) -> str:
    numbered = (f"{name[: NAME_LENGTH - 5].rstrip()} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if characters.is_name_free(tx, each))
