"""The party: the players' active characters."""

import math
from collections.abc import Iterable

from bot.play import access
from bot.play.rulesets import sheet_of
from bot.rules import slots
from bot.rules.campaigns.campaign import Player
from bot.rules.sheets.character import Character
from bot.rules.sheets.listing import PAGE_SIZE, SheetPage
from bot.rules.sheets.sheet import Sheet
from bot.store.summaries import Summary
from bot.store.transaction import Tx


def is_hireling(summary: Summary) -> bool:
    return summary.slot.startswith(slots.HIRELINGS)


def active_among(tx: Tx, characters: dict[int, Summary]) -> dict[int, Summary]:
    """Those that are somebody's active character, by id."""
    return {
        each.id: each
        for player in tx.scan(Player)
        if (each := characters.get(player.active_id))
        and each.is_played_by(player.user_id)
        and not is_hireling(each)
    }


def party(tx: Tx) -> list[Summary]:
    """Each player's active character, if it is alive."""
    return [each for each in active_among(tx, tx.summaries(Character)).values() if not each.dead]


def hirelings_of(tx: Tx, employer_ids: Iterable[int]) -> list[Summary]:
    """The living hirelings of these characters, oldest first."""
    wanted = set(map(slots.hirelings_of, employer_ids))
    ids = [number for number, slot in tx.slots_under(slots.HIRELINGS).items() if slot in wanted]
    return [each for each in tx.summaries(Character, ids).values() if not each.dead]


def with_hireling_names(tx: Tx, sheet: Sheet) -> Sheet:
    """For a sheet that is about to be shown."""
    sheet.hireling_names = tuple(each.name for each in hirelings_of(tx, [sheet.character.id]))
    return sheet


def load(tx: Tx, ids: list[int]) -> list[Sheet]:
    """The sheets of those that are still here."""
    return [sheet_of(tx, each) for number in ids if (each := tx.get(Character, number))]


def load_page(tx: Tx, ids: list[int], page: int) -> SheetPage:
    """Load one page of sheets. `page` is clamped to the valid range."""
    count = max(1, math.ceil(len(ids) / PAGE_SIZE))
    page = max(0, min(page, count - 1))
    sheets = load(tx, ids[page * PAGE_SIZE : (page + 1) * PAGE_SIZE])
    users = {user for sheet in sheets for user in sheet.character.users()}
    return SheetPage(sheets, page, count, {user: access.player_name(tx, user) for user in users})


def is_out(tx: Tx, summary: Summary) -> bool:
    """`Sheet.is_out`, which needs the sheet only of somebody at 0 HP."""
    if summary.dead or not summary.may_be_down:
        return bool(summary.dead)
    return sheet_of(tx, access.find_character(tx, summary.id)).is_out
