"""Build an attack's result, and store the attack for its buttons and for undo."""

from bot.play.attacks.resolving import sheet_by_id
from bot.play.fights import fights
from bot.rules import slots
from bot.rules.attacks import reactions, situational, weapon_selection
from bot.rules.attacks.attack_state import Attack, Vitals
from bot.rules.attacks.attack_view import AttackView, NotchOffer, ReactionOffer
from bot.rules.damage import dying
from bot.rules.damage.harm_events import Bleeding
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.fights.fight import Fight
from bot.rules.scene import Board, Scene
from bot.store.transaction import Tx

MOST_WAITING = 60  # in a channel
MOST_RESOLVED = 8  # for a character
MOST_CLOSED = 70  # in a channel; more than one press of Foes attack can make


def load_attack(tx: Tx, attack_id: int) -> Attack:
    attack = tx.get(Attack, attack_id)
    if attack is None or not attack.strikes:
        raise Refusal("That attack has been settled or undone, so its buttons do nothing.")
    return attack


def open_choices(tx: Tx, attack: Attack) -> list[ReactionOffer]:
    found = []
    attacker = sheet_by_id(tx, attack.attacker_id)
    for at, strike in enumerate(attack.strikes):
        victim = sheet_by_id(tx, strike.victim_id)
        if victim and not victim.character.monster:
            found += [
                ReactionOffer(at, each, victim.name)
                for each in reactions.for_victim(attack, at, victim)
            ]
        if attacker and reactions.may_reroll_attack(strike, attacker):
            found.append(ReactionOffer(at, "again", attacker.name))
        found += [
            ReactionOffer(at, each.key, each.owner.name, each.label)
            for each in situational_choices(tx, attack, at)
        ]
    return found


def situational_choices(tx: Tx, attack: Attack, at: int) -> list[situational.SituationalChoice]:
    strike = attack.strikes[at]
    attacker, victim = sheet_by_id(tx, strike.attacker_id), sheet_by_id(tx, strike.victim_id)
    return situational.choices(attack, at, attacker, victim)


def save_and_report(tx: Tx, attack: Attack) -> AttackView:
    """File the attack, drop the oldest of its kind, and return its result."""
    shown = view(tx, attack)
    attack.is_closed = not (shown.offers or attack.waiting())
    prefix = attack.slot_prefix()
    most = MOST_CLOSED if attack.is_closed or attack.group_id else MOST_RESOLVED
    others = [number for number in tx.slots_under(prefix) if number != attack.id]
    for number in others[: 1 - (MOST_WAITING if attack.waiting() else most)]:
        if old := tx.get(Attack, number):
            for thing in (old, *tx.in_slot(Board, slots.board(number))):
                tx.delete(thing)
    return shown


def view(tx: Tx, attack: Attack) -> AttackView:
    offers = open_choices(tx, attack)
    return AttackView(
        attack,
        offers,
        _awaited_users(tx, attack),
        _dying_choices(tx, attack),
        _notch_offer(tx, attack),
        holds_turn=fight_awaiting(tx, attack) is not None and is_undecided(tx, attack, offers),
    )


def fight_awaiting(tx: Tx, attack: Attack) -> Fight | None:
    """The fight in which this attack is to end a turn that is still going on."""
    if not attack.ends_turn:
        return None
    fight_id, round_ = attack.ends_turn
    fight = tx.get(Fight, fight_id)
    if not fight or fight.round != round_:
        return None
    is_theirs = any(each.thing_id == attack.attacker_id for each in fight.in_turn())
    return fight if is_theirs and attack.attacker_id not in fight.done else None


def is_undecided(tx: Tx, attack: Attack, offers: list[ReactionOffer]) -> bool:
    """Whether a choice could change who is standing. Other choices can wait past the turn."""
    victims = (sheet_by_id(tx, attack.strikes[each.strike].victim_id) for each in offers)
    return any(each.choice == "again" for each in offers) or any(
        sheet and (sheet.is_out or sheet.character.hp <= 0) for sheet in victims
    )


def waiting_in(tx: Tx, scene: Scene) -> list[Attack]:
    """The attacks on its members that wait for a defence."""
    members = scene.member_ids()
    here = tx.under_slot(Attack, slots.waiting_attacks(scene.channel_id))
    return [each for each in here if any(s.victim_id in members for s in each.waiting())]


def sharing_message(tx: Tx, attack: Attack) -> list[Attack]:
    """The attacks that its message shows, in the order that they were made."""
    if not attack.group_id:
        return [attack]
    prefixes = slots.waiting_attacks(attack.channel_id), slots.settled_attacks(attack.channel_id)
    found = (each for at in prefixes for each in tx.mentioning(Attack, [attack.group_id], at))
    group = (each for each in found if each.group_id == attack.group_id and each.strikes)
    return sorted(group, key=lambda each: each.id)


def _awaited_users(tx: Tx, attack: Attack) -> list[int]:
    sheets = (sheet_by_id(tx, strike.victim_id) for strike in attack.waiting())
    users = dict.fromkeys(sheet.character.player_id for sheet in sheets if sheet)
    return [user for user in users if user]


def _dying_choices(tx: Tx, attack: Attack) -> list[Event]:
    found: list[Event] = []
    for ledger in attack.ledgers:
        sheet = sheet_by_id(tx, ledger.character_id)
        is_ours = sheet and Vitals.of(sheet.character) == ledger.after
        if sheet and is_ours and (event := dying.pending_choice(sheet)):
            if isinstance(event, Bleeding):
                event.in_fight = fights.fight_with(tx, ledger.character_id) is not None
            found.append(event)
    return found


def _notch_offer(tx: Tx, attack: Attack) -> NotchOffer | None:
    for strike in attack.strikes:
        sheet = sheet_by_id(tx, strike.attacker_id) if strike.hit else None
        item = weapon_selection.item_of(sheet, strike.weapon) if sheet else None
        if sheet and item and item.arms and item.arms.notches_owed and sheet.rules.combat.notches:
            return NotchOffer(sheet.character.id, item.name, len(item.arms.notches))
    return None
