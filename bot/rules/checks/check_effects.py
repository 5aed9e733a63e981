"""Effects in a d20 roll: those that apply by themselves, and those that a button applies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.rules.chance import Rng
from bot.rules.checks.check import CheckRolled, Edges, PendingEffect, Plan, Term, roll_effect_dice
from bot.rules.checks.check_request import Ask
from bot.rules.effects.effect import Effect
from bot.rules.effects.sources import SourcedEffect
from bot.rules.errors import Refusal
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import fold, safe

MOST_NAMED = 25  # numbers in one reply; any more are added up
MOST_OFFERS = 10
_TASK_SUBJECTS = {"sneaking": ("sneaking", "stealth"), "swimming": ("swimming", "swim")}


def subjects_of(sheet: Sheet, ask: Ask, skills: Sequence[str] = ()) -> list[str]:
    """What an effect can be on, to bear on this roll."""
    subjects = [ask.ability, *map(fold, skills)]
    if stat := sheet.rules.stats.get(ask.ability):
        subjects += stat.names(ask.ability)
    if ask.is_ability_check:
        subjects.append("checks")
    if ask.purpose != "check":
        subjects.append(ask.purpose)
    if ask.task:
        subjects += _TASK_SUBJECTS.get(ask.task, (ask.task,))
    return subjects


def apply_own(plan: Plan, edges: Edges, sheet: Sheet, ask: Ask, skills: Sequence[str] = ()) -> None:
    """Apply the roller's effects, and offer the situational ones."""
    subjects = subjects_of(sheet, ask, skills)
    apply(plan, edges, [*_built_in(sheet, ask), *sheet.effects_on(*subjects, reach=ask.reach)])
    if situational := sheet.situational_effects(*subjects):
        plan.offers = tuple(PendingEffect(*each) for each in situational[:MOST_OFFERS])


def _built_in(sheet: Sheet, ask: Ask) -> Iterator[SourcedEffect]:
    """The effects on this roll that the ruleset gives, and not a feature or an item."""
    character, ability = sheet.character, ask.ability
    if bonus := sheet.ability_bonus(ability):
        yield SourcedEffect(character.class_name or "class", Effect(ability, amount=bonus))
    penalties = sheet.rules.check.armour_penalty
    weight = sheet.armour_weight if penalties and ask.is_physical else ""
    if weight and (penalty := penalties.get(weight)):
        yield SourcedEffect(f"{weight} armour", Effect(ability, amount=-penalty))
    if character.hp == 0 and "disadvantage" in character.body.marks:
        yield SourcedEffect("at 0 HP", Effect(ability, "disadvantage"))


def apply(plan: Plan, edges: Edges, effects: Sequence[SourcedEffect]) -> None:
    terms = []
    for source, effect in effects:
        if effect.sides:
            plan.effect_dice += (PendingEffect(source, effect),)
        elif effect.kind == "bonus":
            terms.append(Term(source, effect.amount))
        else:
            (edges.advantages if effect.kind == "advantage" else edges.disadvantages).append(source)
    if len(terms) > MOST_NAMED:
        terms, rest = terms[: MOST_NAMED - 1], terms[MOST_NAMED - 1 :]
        # Apart, as between two numbers a penalty doesn't cancel a bonus.
        for group in [t for t in rest if t.amount > 0], [t for t in rest if t.amount < 0]:
            if group:
                terms.append(Term(f"{len(group)} more", sum(each.amount for each in group)))
    for term in terms:
        plan.add(term)


def opposing(who: str, effects: Sequence[SourcedEffect]) -> list[SourcedEffect]:
    """An opponent's effects as they bear on the roller: what helps one hinders the other."""
    return [SourcedEffect(f"{who}'s {source}", _reversed(effect)) for source, effect in effects]


def _reversed(effect: Effect) -> Effect:
    if effect.kind == "bonus":
        return replace(effect, amount=-effect.amount)
    return replace(effect, kind="disadvantage" if effect.kind == "advantage" else "advantage")


def judge_again(checked: CheckRolled, offer_key: int, rng: Rng) -> CheckRolled:
    """The same dice with one of `plan.offers` applied. Only dice that it adds are rolled."""
    offers = list(checked.plan.offers)
    offer = next((each for each in offers if each.key == offer_key), None)
    if offer is None:
        raise Refusal("That effect is already counted, or isn't one for this roll.")
    offers.remove(offer)
    plan, effect = checked.plan.copy(), offer.effect
    plan.offers = tuple(offers)
    plan.notes.append(f"Judged again with {safe(offer.words)}")
    again = checked.model_copy(update={"plan": plan})
    if effect.sides:
        plan.effect_dice = (offer,)
        again.plan = roll_effect_dice(plan, rng)
    elif effect.kind == "bonus":
        plan.add(Term(offer.source, effect.amount))
    else:
        plan.set_edge(plan.net_edge + (1 if effect.kind == "advantage" else -1))
        if plan.edge and len(again.naturals) == 1:
            again.roll_attempt(rng)
    if not again.rerolled:
        again.keep_attempt()
    return again
