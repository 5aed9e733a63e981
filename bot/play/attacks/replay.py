"""Take back a blow's damage and apply it again, after a choice has changed the blow."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.play.attacks import resolving
from bot.play.fights import fights, morale_checks
from bot.rules.attacks.attack_state import Attack, HitHistory, Strike, Vitals
from bot.rules.events import TextEvent
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold
from bot.store.transaction import Tx


@contextmanager
def replaying(tx: Tx, attack: Attack, strike: Strike, victim: Sheet) -> Iterator[None]:
    """Inside it, the victim is as they were before the blow. It can reverse a death."""
    character = victim.character
    was_dead, was_out = character.body.dead, victim.is_out
    ledger = attack.hit_history_of(character.id)
    if ledger and (start := ledger.replay_start(character)):
        character.hp, character.body = start.hp, start.body
    elif character.monster and strike.hp:
        # No history is kept of a monster, whose HP is secret.
        lost = strike.taken if strike.hp.hits is None else strike.hp.hits
        character.hp = min(character.hp + lost, character.max_hp)
    yield
    if ledger:
        _replay_all(tx, attack, victim, ledger)
    elif character.monster:
        _replay(tx, strike, victim)
    if was_dead and not character.body.dead:
        tx.log(saved := TextEvent(text=f"✨ {bold(victim.name)} lives after all."))
        strike.fate.append(saved.line())
    is_saved = (was_dead, was_out) != (character.body.dead, victim.is_out)
    if is_saved and (fight := fights.fight_with(tx, character.id)):
        fights.sync_combatants(tx, fight)
        morale_checks.reconsider(tx, fight, character.id)


def _replay_all(tx: Tx, attack: Attack, victim: Sheet, ledger: HitHistory) -> None:
    ledger.before = Vitals.of(victim.character)
    for at in ledger.strikes:
        _replay(tx, attack.strikes[at], victim)
    ledger.after = Vitals.of(victim.character)


def _replay(tx: Tx, strike: Strike, victim: Sheet) -> None:
    known, logged = set(strike.outcome_lines()), len(tx.events)
    strike.hp, strike.fate = None, []
    if strike.hit:
        resolving.apply_damage(tx, strike, victim)
    # The log already has what has not changed, such as a death that still stands.
    tx.events[logged:] = [each for each in tx.events[logged:] if each.line() not in known]
    for line in known - set(strike.outcome_lines()):
        tx.cancel(strike.event_key(line))
