"""What makes a sheet a hireling's."""

from typing import TYPE_CHECKING

from pydantic import Field

from bot.rules.text import NAME_LENGTH, safe
from bot.rules.things import StoredModel

if TYPE_CHECKING:
    from bot.rules.sheets.sheet import Sheet

MOST_WAGE = 1_000_000
MOST_OWED = 1_000_000_000


class HirelingTerms(StoredModel):
    """The sheet's `owner_id` and `lent_to` are kept the same as its employer's."""

    employer_id: int = Field(ge=0, lt=1 << 63)
    job: str = Field("", max_length=NAME_LENGTH)
    morale: int = Field(7, ge=2, le=12)
    # Both in the ruleset's smallest coin.
    wage: int = Field(0, ge=0, le=MOST_WAGE)  # for a day
    owed: int = Field(0, ge=0, le=MOST_OWED)


def terms_line(sheet: "Sheet") -> str:
    """For the sheet; empty for anybody but a hireling."""
    if not (terms := sheet.character.hireling):
        return ""
    return f"**{safe(terms.job) or 'Hireling'}** · morale {terms.morale}"
