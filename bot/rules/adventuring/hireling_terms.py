"""What makes a sheet a hireling's."""

from pydantic import Field

from bot.rules.bestiary.stat_block import LEAST_MORALE, MOST_MORALE
from bot.rules.text import NAME_LENGTH
from bot.rules.things import StoredModel

MOST_OWED = 10**12


class HirelingTerms(StoredModel):
    """The sheet's `owner_id` and `lent_to` are kept the same as its employer's."""

    employer_id: int = Field(ge=0, lt=1 << 63)
    job: str = Field("", max_length=NAME_LENGTH)
    morale: int = Field(7, ge=LEAST_MORALE, le=MOST_MORALE)
    # Both in the ruleset's smallest coin.
    wage: int = Field(0, ge=0, le=MOST_OWED)  # for a day
    owed: int = Field(0, ge=0, le=MOST_OWED)
