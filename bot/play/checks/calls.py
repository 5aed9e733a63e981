"""A GM's call for every player to make a check."""

from bot.play import access, batches
from bot.play.adventuring import heroes
from bot.play.checks import checks
from bot.play.rulesets import rules_among, rules_here, sheet_of
from bot.play.sheets import roster
from bot.rules import slots
from bot.rules.abilities import ABILITIES, label
from bot.rules.adventuring.hero_points import can_reroll
from bot.rules.adventuring.procedures import require_alive
from bot.rules.checks.calls import MOST_ANSWERS, CallAnswer, CallRequest, CallView, CheckCall
from bot.rules.checks.check_modifiers import skills_of
from bot.rules.checks.check_targets import NO_DC, read_difficulty, uses_a_dc
from bot.rules.errors import Refusal, require_within
from bot.rules.scene import Board
from bot.rules.sheets.character import Character
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import NAME_LENGTH, clean_name, clip, safe
from bot.store.summaries import Summary
from bot.store.transaction import Tx

CALLS_KEPT = 25  # in each channel
REASON_LENGTH = 200


def start(tx: Tx, request: CallRequest) -> CallView:
    access.require_gm(tx, "call for a check")
    rules = rules_here(tx)
    if request.difficulty:
        request.difficulty = read_difficulty(request.difficulty, rules.check)
        request.difficulty_dc = rules.check.difficulties.get(request.difficulty)
    request.skill = request.skill and clean_name(request.skill, "skill")
    request.reason = request.reason and clean_name(request.reason, "reason", REASON_LENGTH)
    # Validate the call now, so that the GM gets any error and the players don't.
    anyone = Sheet.average("Anyone", rules)
    request.ability = anyone.read_stat(request.ability)
    if request.dc is not None and not any(
        uses_a_dc(each.check) for each in (rules, *rules_among(tx, roster.party(tx)))
    ):
        raise Refusal(f"Nobody here rolls against a `dc`. {NO_DC}.")
    checks.plan_for(tx, anyone, request.ask_of(anyone))
    call = tx.add(CheckCall(channel_id=tx.caller.channel_id, request=request))
    for old in tx.in_slot(CheckCall, call.slot())[:-CALLS_KEPT]:
        for thing in (old, *tx.in_slot(Board, slots.board(old.id))):
            tx.delete(thing)
    reason = f": {safe(request.reason)}" if request.reason else "."
    tx.note(f"The GM calls for a {label(request.ability)} check{reason}")
    return view(tx, call.id)


def view(tx: Tx, call_id: int) -> CallView:
    call = _load_call(tx, call_id)
    awaited = [] if call.closed else _awaited(tx, call)
    players = [each.player_id for each in awaited] if tx.campaign.mention_turns else []
    has_rerolls = any(_may_reroll(tx, answer) for answer in call.answers)
    to_ping = [user for user in players if user != tx.caller.user_id]
    return CallView(call, [each.name for each in awaited], to_ping[:MOST_ANSWERS], has_rerolls)


def record_message(tx: Tx, call_id: int, message_id: int) -> None:
    """Store where its message is, so that an undo can redraw it."""
    tx.add(Board(scene_id=call_id, channel_id=tx.caller.channel_id, message_id=message_id))


def board_and_view(tx: Tx, call_id: int) -> tuple[Board | None, CallView | None]:
    """The view is None if the call has been undone."""
    board = tx.one_in_slot(Board, slots.board(call_id))
    return board, view(tx, call_id) if tx.get(CheckCall, call_id) else None


def roll(tx: Tx, call_id: int) -> None:
    call, user_id = _load_open_call(tx, call_id), tx.caller.user_id
    if character := access.active_character(tx, user_id):
        sheet = sheet_of(tx, character)
        require_alive(sheet)
    elif tx.is_gm:
        raise Refusal(
            "This call is for the players, and you have no character here. "
            "**Roll for the rest** rolls for those who haven't."
        )
    else:
        sheet = Sheet.average(clip(tx.caller.name, NAME_LENGTH), rules_here(tx), user_id)
    if answer := call.answer_of(user_id, sheet.character.id):
        raise Refusal(f"You have rolled for this call. {answer.checked.line()}")
    require_within(MOST_ANSWERS, len(call.answers) + 1, "rolls for one call")
    _answer(tx, call, sheet, user_id)


def roll_for_the_rest(tx: Tx, call_id: int) -> bool:
    """Roll for one batch of those awaited, and say whether that has closed the call."""
    access.require_gm(tx, "roll for the rest")
    call = _load_open_call(tx, call_id)
    first, *more = batches.split(_awaited(tx, call)[: MOST_ANSWERS - len(call.answers)]) or [[]]
    for sheet in roster.load(tx, first):
        _answer(tx, call, sheet, sheet.character.player_id)
    if not more:
        call.closed = True
        tx.note(f"The GM closes {call.title()}.")
    return call.closed


def party_skills(tx: Tx) -> list[str]:
    """For autocomplete, so the first batch of a large party will do."""
    first = batches.first(roster.party(tx))
    return [skill for sheet in roster.load(tx, first) for skill in skills_of(sheet)]


def reroll(tx: Tx, call_id: int) -> None:
    call, user_id = _load_call(tx, call_id), tx.caller.user_id
    answer = call.answer_of(user_id, 0)
    if answer is None or not answer.character_id:
        raise Refusal("You have no character's roll here to reroll.")
    if answer.checked.rerolled or not answer.checked.naturals:
        raise Refusal("That result stands: it can't be rolled again.")
    answer.checked = heroes.reroll(
        tx, access.sheet_to_act_as(tx, answer.character_id), answer.checked
    )


def apply_offer(tx: Tx, call_id: int, offer_key: int) -> None:
    """Apply a situational effect to the caller's roll, or for a GM to the only roll that has it."""
    having = [
        answer
        for answer in _load_call(tx, call_id).answers
        if any(offer.key == offer_key for offer in answer.checked.plan.offers)
    ]
    own = [answer for answer in having if answer.user_id == tx.caller.user_id]
    if not own and tx.is_gm and len(having) > 1:
        raise Refusal("Several rolls here have that effect. Each player presses it for their own.")
    if not (own or (tx.is_gm and having)):
        raise Refusal("You have no roll here that is waiting for that effect.")
    answer = (own or having)[0]
    sheet = access.sheet_to_act_as(tx, answer.character_id)
    answer.checked = checks.apply_offer(tx, sheet, answer.checked, offer_key)


def _answer(tx: Tx, call: CheckCall, sheet: Sheet, user_id: int) -> None:
    stat, roller = call.request.ability, sheet
    if stat not in ABILITIES and stat not in sheet.rules.stats:
        roller = Sheet.average(sheet.name, rules_here(tx), user_id)
    checked = checks.roll_for(tx, roller, call.request.ask_of(roller))
    if roller is not sheet:
        checked.plan.notes.append(f"No {safe(label(stat))} on the sheet, so an average one")
    by_gm = user_id != tx.caller.user_id
    call.answers.append(
        CallAnswer(user_id=user_id, character_id=sheet.character.id, checked=checked, by_gm=by_gm)
    )


def _awaited(tx: Tx, call: CheckCall) -> list[Summary]:
    users, rolled = {a.user_id for a in call.answers}, {a.character_id for a in call.answers}
    party = roster.party(tx)
    return [each for each in party if each.player_id not in users and each.id not in rolled]


def _may_reroll(tx: Tx, answer: CallAnswer) -> bool:
    character = tx.get(Character, answer.character_id)
    return character is not None and can_reroll(sheet_of(tx, character), answer.checked)


def _load_call(tx: Tx, call_id: int) -> CheckCall:
    if call := tx.get(CheckCall, call_id):
        return call
    raise Refusal("That call is no longer here. Roll with `/check`.")


def _load_open_call(tx: Tx, call_id: int) -> CheckCall:
    if (call := _load_call(tx, call_id)).closed:
        raise Refusal("The GM has closed that call. Roll with `/check`.")
    return call
