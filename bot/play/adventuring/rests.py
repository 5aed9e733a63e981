"""Rests."""

from dataclasses import dataclass, field, replace

from bot.play import access, batches, tickets
from bot.play.adventuring import delves, rest_time, surges
from bot.play.adventuring.rest_time import RestTime
from bot.play.checks.checks import sheet_for_autocomplete
from bot.play.damage import harm
from bot.play.rulesets import rules_among, rules_here
from bot.play.sheets import roster
from bot.rules import dice, names
from bot.rules.adventuring.procedures import require_alive
from bot.rules.attacks import weapons
from bot.rules.damage import dying
from bot.rules.errors import Refusal
from bot.rules.events import TextEvent
from bot.rules.magic import dice_pool
from bot.rules.rulesets.check_rules import RestRules
from bot.rules.sheets import conditions, counters, derived, inventory
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, fold, listing, plural, safe
from bot.rules.things import TaggedModel
from bot.store.summaries import Summary
from bot.store.transaction import Tx

# The rest to use instead, in a ruleset that has none of that name.
_EQUIVALENT_RESTS = {
    "long": "sleep",
    "night": "sleep",
    "comfort": "sleep",
    "short": "lunch",
    "lunch": "short",
}
_REST_ALL = "rest the whole party"


@dataclass(frozen=True, slots=True)
class RestResult:
    kind: str
    waiting: list[list[int]]  # the batches of a large party that `rest_next` has yet to take
    accounts: list[str] = field(default_factory=list)  # Markdown, one for each character
    secret: bool = False
    may_surge: bool = False
    surge_ticket: int = 0  # 0 where nobody has a surge to take, or some are still to rest
    alone_id: int = 0  # whoever rests with only their hirelings
    time: RestTime = field(default_factory=RestTime)
    is_exploring: bool = False  # whether the channel has a panel to go back to


class PartyRestMenu(TaggedModel):
    """The kinds of rest on a GM's menu."""

    TAG = "PartyRest"

    kinds: list[str]


def rest(tx: Tx, who: access.CharacterRef, typed: str) -> RestResult:
    sheet = access.sheet_to_edit(tx, who)
    require_alive(sheet)
    kind = _read_kind(typed, list(sheet.rules.rests))
    character, time = sheet.character, RestTime()
    if not (character.monster or character.hireling or character.body.fatal_wounds):
        time = rest_time.for_one(tx, character.id, sheet.rules.rests[kind].overnight)
    resting = [
        *tx.summaries(Character, [character.id]).values(),
        *roster.hirelings_of(tx, [character.id]),
    ]
    return _rest_batch(
        tx, RestResult(kind, batches.split(resting), alone_id=character.id, time=time)
    )


def rest_party(tx: Tx, typed: str) -> RestResult:
    """Rest the party, or the first batch of a large one."""
    resting = _party_for_gm(tx)
    kind = _read_kind(typed, _kinds_of(tx, resting))
    offered = (rules.rests.get(kind) for rules in rules_among(tx, resting))
    return _rest_all(tx, resting, kind, any(each and each.overnight for each in offered))


def rest_on_the_way(tx: Tx, kind: str) -> RestResult:
    """The panel's "lunch" or "sleep": the party's for a GM, and a player's own for a player.

    The time passes even where the rules give nothing for it.
    """
    overnight = kind == "sleep"
    if tx.is_gm:
        return _rest_all(tx, _resting(tx), kind, overnight)
    sheet = access.sheet_to_act_as(tx, None)
    if _own_kind(sheet, kind) in sheet.rules.rests:
        return rest(tx, None, _own_kind(sheet, kind))
    require_alive(sheet)
    return RestResult(kind, [], time=rest_time.for_one(tx, sheet.character.id, overnight))


def _rest_all(tx: Tx, resting: list[Summary], kind: str, overnight: bool) -> RestResult:
    in_play = roster.active_among(tx, {each.id: each for each in resting})
    time = rest_time.for_party(tx, set(in_play), overnight)
    return _rest_batch(tx, RestResult(kind, batches.split(resting) or [[]], time=time))


def rest_next(tx: Tx, so_far: RestResult) -> RestResult:
    if not so_far.alone_id:
        access.require_gm(tx, _REST_ALL)
    return _rest_batch(tx, so_far)


def offer_party_rest(tx: Tx) -> tuple[int, list[str]]:
    kinds = _kinds_of(tx, _party_for_gm(tx))
    return tickets.issue(tx, PartyRestMenu(kinds=kinds)), kinds


def rest_party_picked(tx: Tx, ticket_id: int, place: int) -> RestResult:
    return rest_party(tx, tickets.redeem(tx, ticket_id, PartyRestMenu).kinds[place])


def kinds_offered(tx: Tx, who: access.CharacterRef) -> list[str]:
    own = sheet_for_autocomplete(tx, who).rules.rests
    return [*own, *(rules_here(tx).rests if tx.is_gm else ())]


def _party_for_gm(tx: Tx) -> list[Summary]:
    access.require_gm(tx, _REST_ALL)
    if not (resting := _resting(tx)):
        raise Refusal("There is nobody to rest yet. Players join with `/character create`.")
    return resting


def _resting(tx: Tx) -> list[Summary]:
    """An inactive character rests only if it has something to recover, to save rations."""
    living = {n: each for n, each in tx.summaries(Character).items() if not each.dead}
    in_play = set(roster.active_among(tx, living))
    in_play |= {each.id for each in roster.hirelings_of(tx, in_play)}
    return [
        each
        for n, each in living.items()
        if n in in_play or (each.needs_rest and not each.is_monster)
    ]


def _kinds_of(tx: Tx, resting: list[Summary]) -> list[str]:
    return list(dict.fromkeys(kind for rules in rules_among(tx, resting) for kind in rules.rests))


def _read_kind(typed: str, kinds: list[str]) -> str:
    if not names.matches(typed, kinds, str):
        word = fold(typed).removesuffix(" rest").removesuffix("'s")
        typed = next((each for each in (word, _EQUIVALENT_RESTS.get(word)) if each in kinds), typed)
    return names.find(typed, kinds, str, "rest", f"Use {listing(map(bold, kinds), 'or')}.")


def _own_kind(sheet: Sheet, kind: str) -> str:
    return kind if kind in sheet.rules.rests else _EQUIVALENT_RESTS.get(kind, kind)


def _rest_batch(tx: Tx, so_far: RestResult) -> RestResult:
    ids, *waiting = so_far.waiting
    kind, accounts, may_surge = so_far.kind, list(so_far.accounts), so_far.may_surge
    sheets = [each for each in roster.load(tx, ids) if not each.character.body.dead]
    first = len(tx.events)
    for sheet in sheets:
        start, own, terms = len(tx.events), _own_kind(sheet, kind), sheet.character.hireling
        if (terms.employer_id if terms else sheet.character.id) in so_far.time.already_rested:
            tx.note(f"{bold(sheet.name)} has already had this rest.")
        elif so_far.time.sleepless:
            tx.note(f"{bold(sheet.name)} travelled into the night, and gets **no rest**.")
        elif sheet.character.body.fatal_wounds:
            tx.note(f"{bold(sheet.name)} has a fatal wound, and can't rest until it is gone.")
        elif rules := sheet.rules.rests.get(own):
            _rest_one(tx, sheet, own, rules)
            may_surge |= rules.surges and surges.can_surge(sheet)
        else:
            tx.note(f"{bold(sheet.name)} plays {safe(sheet.rules.name)}, which has no such rest.")
        for event in tx.events[start:]:  # The amount healed would reveal a monster's HP.
            event.secret |= sheet.character.monster is not None
        accounts.append("\n".join(event.line() for event in tx.events[start:]))
    whose = sheets[0].character.id if len(sheets) == len(accounts) == 1 else so_far.alone_id
    if so_far.alone_id:
        accounts = ["\n".join(accounts)]
    ticket_id = surges.offer(tx, whose) if may_surge and not waiting else 0
    secret = so_far.secret or any(event.secret for event in tx.events[first:])
    return replace(
        so_far,
        waiting=waiting,
        accounts=accounts,
        secret=secret,
        may_surge=may_surge,
        surge_ticket=ticket_id,
        is_exploring=bool(so_far.time.lines and delves.current(tx)),
    )


def _rest_one(tx: Tx, sheet: Sheet, kind: str, rules: RestRules) -> None:
    character = sheet.character
    heading = TextEvent(text=f"{bold(sheet.name)} rests ({safe(kind)})")
    tx.log(heading)
    needed = 0 if character.hireling else rules.rations  # A wage covers their food.
    rations = plural(needed, "ration")
    if needed and not inventory.take(character, "ration", needed):
        lacking = "no ration" if needed == 1 else f"fewer than {rations}"
        heading.text += f". **No healing:** they have {lacking} to eat."
    else:
        if needed:
            heading.text += f", eating {rations}"
            if inventory.clear_fatigue(character, "hunger"):
                heading.text += ", which ends their hunger"
        heading.text += _heal(tx, sheet, rules)
    for line in counters.refill(sheet, "day" if rules.overnight else "rest", pools=rules.magic):
        tx.note(line)
    if rules.magic:
        character.dice_owed = 0
        tx.log(*dice_pool.restore(sheet, new_day=rules.overnight))
    if rules.overnight:
        weapons.restore_casts(character)
        character.standing.aids.clear()
        tx.log(*(TextEvent(text=line) for line in conditions.end_timed(character)))
        tx.log(*dying.pass_day(sheet))
        derived.refresh(sheet)
        if cleared := inventory.clear_fatigue(character):
            tx.note(f"{bold(sheet.name)} sleeps off {cleared} fatigue.")


def _heal(tx: Tx, sheet: Sheet, rules: RestRules) -> str:
    """Heal, and return the ending for the rest's log line."""
    character = sheet.character
    if character.hp >= character.max_hp and not character.monster:
        return ", and is unhurt."
    below = character.body.below_zero
    most = below if below and rules.only_to_zero else character.max_hp + below
    if rules.hp == "all":
        harm.apply_healing(tx, sheet, most)
        return ", and heals only to 0." if most == below else "."
    rolled = dice.roll_one(rules.hp, tx.rng_for(character.player_id), sheet.values())
    if rolled.total > 0:
        harm.apply_healing(tx, sheet, min(rolled.total, most) if below else rolled.total)
    said = f": {dice.work(rolled, 10)} = **{rolled.total}**" if rolled.pools else ""
    return f"{said}, and heals only to 0." if rolled.total > most == below else said or "."
