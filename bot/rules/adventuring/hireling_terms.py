"""What makes a sheet a hireling's."""

from bot.rules.things import StoredModel


class HirelingTerms(StoredModel):
    employer_id: int
