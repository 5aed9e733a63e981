"""Hirelings for tests of fights and chases."""

from bot.play import access
from bot.rules.adventuring.hireling_terms import HirelingTerms


async def hire(table, employer, name, morale=7):
    def add(tx):
        boss = access.find_character(tx, employer)
        terms = HirelingTerms(employer_id=boss.id, morale=morale)
        own = {"name": name, "hireling": terms, "hp": 5, "max_hp": 5, "items": [], "setup": None}
        tx.add(boss.model_copy(update=own, deep=True))

    await table.arrange(add)
