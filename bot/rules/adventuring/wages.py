"""Pay a hireling from a purse."""

from bot.rules.adventuring.hirelings import money, terms_of
from bot.rules.events import Event
from bot.rules.sheets import coins
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, listing


class WagesOwed(Event):
    """An employer couldn't pay in full. A reply that holds this offers **Pay**."""

    TAG = "WagesOwed"

    employer_id: int
    who: str
    text: str

    def line(self) -> str:
        return self.text


def pay(employer: Sheet, hireling: Sheet) -> int:
    """As much of what is owed as the purse holds, which is returned. The coins leave play."""
    terms, rules = terms_of(hireling), employer.rules
    paid = min(terms.owed, coins.value(coins.purse_of(employer.character), rules))
    if paid:
        coins.spend(employer.character, coins.from_value(paid, rules), rules, bold(employer.name))
        terms.owed -= paid
    return paid


def payment_line(employer: Sheet, paid: dict[str, int]) -> str:
    """`paid` is by name."""
    total = money(sum(paid.values()), employer.rules)
    return f"💰 {bold(employer.name)} pays **{total}** to {listing(map(bold, paid))}."


def is_out_of_patience(hireling: Sheet) -> bool:
    terms = terms_of(hireling)
    return terms.owed > terms.wage * hireling.rules.hirelings.patience_days
