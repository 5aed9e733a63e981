"""Looking at sheets."""

from bot.play import access, batches
from bot.play.rulesets import sheet_of
from bot.play.sheets import roster
from bot.rules.adventuring.hirelings import terms_of
from bot.rules.errors import Refusal
from bot.rules.sheets.character import Character
from bot.rules.sheets.listing import Party
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, listing
from bot.store.transaction import Tx


def readable_sheet(tx: Tx, who: access.CharacterRef) -> Sheet:
    """Anyone may read a character's sheet, but a monster's only those who may change it."""
    character = access.find_character(tx, who)
    if character.monster and not access.may_change(tx, character):
        raise Refusal(f"Only the GM can see {bold(character.name)}'s sheet.")
    return roster.with_hireling_names(tx, sheet_of(tx, character))


def party_summary(tx: Tx, page: int = 0) -> Party:
    everyone = {
        number: each
        for number, each in tx.summaries(Character).items()
        if not (each.is_monster or roster.is_hireling(each))
    }
    if not everyone:
        raise Refusal("Nobody has a character here yet. Make one with `/character create`.")
    in_play = roster.active_among(tx, everyone)
    shown = roster.load_page(tx, sorted(everyone, key=lambda each: each not in in_play), page)
    hired = roster.hirelings_of(tx, (each.character.id for each in shown.sheets))
    hirelings: dict[int, list[Sheet]] = {}
    for sheet in roster.load(tx, [each.id for each in hired]):
        hirelings.setdefault(terms_of(sheet).employer_id, []).append(sheet)
    return Party(
        name=tx.campaign.name,
        page=shown,
        hirelings=hirelings,
        in_play=set(in_play),
        flagged=[each.name for each in everyone.values() if each.kept_low_scores and tx.is_gm],
    )


def flagged_batches(tx: Tx) -> list[list[int]]:
    access.require_gm(tx, "clear that")
    return batches.split(each for each in tx.summaries(Character).values() if each.kept_low_scores)


def clear_flags(tx: Tx, ids: list[int]) -> None:
    """The GM has seen who kept low scores. An offer that is still open keeps its flag."""
    access.require_gm(tx, "clear that")
    flagged = [each for n in ids if (each := tx.get(Character, n)) and each.kept_low_scores]
    seen = [each for each in flagged if not (each.setup and each.setup.may_reroll)]
    for character in seen:
        character.kept_low_scores = False
    if seen:
        named = listing(bold(each.name) for each in seen)
        tx.note(f"The GM takes note of the low scores of {named}.", secret=True)
