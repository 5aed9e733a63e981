"""Charge hirelings' wages as days pass, and pay what is owed."""

from collections import Counter

from bot.play import access
from bot.play.adventuring import employers, hirelings, hiring
from bot.play.batches import MOST_UNSPLIT_MEGABYTES
from bot.play.rulesets import rules_for
from bot.play.sheets import roster
from bot.rules import slots
from bot.rules.adventuring import wages
from bot.rules.adventuring.hireling_terms import MOST_OWED
from bot.rules.adventuring.hirelings import money, terms_of
from bot.rules.adventuring.wages import WagesOwed
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, listing
from bot.store.summaries import Summary
from bot.store.transaction import Tx


def pass_days(tx: Tx, days: int) -> list[Event]:
    """Charge the party that many days' wages. The events are already logged."""
    start, party = len(tx.events), roster.party(tx)
    hiring.give_party_sheets(tx, party)
    for employer in roster.load(tx, _employer_ids(tx, party)):
        hired = _living(tx, employer)
        for terms in map(terms_of, hired):
            terms.owed = min(MOST_OWED, terms.owed + terms.wage * days)
        _pay(tx, employer, hired)
        for each in hired.copy():
            if _quits(tx, each):
                tx.note(" ".join(employers.release(tx, each)))
                hired.remove(each)
        _note_debts(tx, employer, hired)
    return tx.events[start:]


def _employer_ids(tx: Tx, party: list[Summary]) -> list[int]:
    """Those whose sheets, with their hirelings', fit in one step. The log names any others."""
    kilobytes: Counter[str] = Counter()
    for each in tx.summaries(Character, tx.slots_under(slots.HIRELINGS)).values():
        kilobytes[each.slot] += each.kilobytes
    room, ids, spared = MOST_UNSPLIT_MEGABYTES * 1000, [], []
    for each in party:
        slot = slots.hirelings_of(each.id)
        if slot not in kilobytes or not rules_for(tx, each).hirelings.sheets:
            continue
        if (size := each.kilobytes + kilobytes[slot]) > room:
            spared.append(bold(each.name))
        else:
            room -= size
            ids.append(each.id)
    if spared:
        tx.note(
            f"⚠️ No wages are charged to {listing(spared)}. The limit is {MOST_UNSPLIT_MEGABYTES} "
            "MB of employers' and hirelings' sheets. Shorten some, or pay with `/item coins`."
        )
    return ids


def pay(tx: Tx, employer_id: int, hireling_id: int = 0) -> list[Event]:
    """Pay what one hireling is owed, or all of them."""
    employer = access.sheet_to_act_as(tx, employer_id)
    hired = [each for each in _living(tx, employer) if hireling_id in (0, each.character.id)]
    if not (owed := sum(terms_of(each).owed for each in hired)):
        raise Refusal("No wages are owed. They fall due as each day of game time passes.")
    if not _pay(tx, employer, hired):
        raise Refusal(
            f"{bold(employer.name)} owes {money(owed, employer.rules)}, and has no coins. "
            "Take some from the `/stash`, or ask a friend to `/item give` some."
        )
    _note_debts(tx, employer, _living(tx, employer))
    return tx.events


def _living(tx: Tx, employer: Sheet) -> list[Sheet]:
    hired = employers.hireling_sheets(tx, employer.character.id)
    return [each for each in hired if not each.character.body.dead]


def _pay(tx: Tx, employer: Sheet, hired: list[Sheet]) -> bool:
    """The longest in service is paid first."""
    paid = {each.name: amount for each in hired if (amount := wages.pay(employer, each))}
    if paid:
        tx.note(wages.payment_line(employer, paid))
    return bool(paid)


def _quits(tx: Tx, hireling: Sheet) -> bool:
    is_tested = wages.is_out_of_patience(hireling) and not hireling.is_out
    return is_tested and not hirelings.roll_morale(tx, hireling, " over unpaid wages")


def _note_debts(tx: Tx, employer: Sheet, hired: list[Sheet]) -> None:
    owed = {each.name: debt for each in hired if (debt := terms_of(each).owed)}
    if owed:
        total = money(sum(owed.values()), employer.rules)
        text = f"⚠️ {bold(employer.name)} owes **{total}** to {listing(map(bold, owed))}."
        tx.log(WagesOwed(employer_id=employer.character.id, who=employer.name, text=text))
