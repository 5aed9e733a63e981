"""A sheet's modifiers to a check: skills, aid, proficiency, load and armour."""

from bot.rules import names
from bot.rules.adventuring.procedure_state import Aid
from bot.rules.adventuring.procedures import require_procedure
from bot.rules.checks import check_effects
from bot.rules.checks.check import Edges, Plan, Term
from bot.rules.checks.check_request import Ask
from bot.rules.effects import sources
from bot.rules.errors import Refusal
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import bold, fold, listing, plural

# A skill or inability with one of these names applies to its kind of roll by itself.
_SKILLS_BY_PURPOSE = {
    "attack": ("attack", "attacks", "attacking"),
    "defence": ("defence", "defense", "defending"),
    "initiative": ("initiative",),
    "chase": ("chase", "chases", "running"),
}


def aids_for(sheet: Sheet, ask: Ask) -> list[Aid]:
    """The waiting aid that this roll would use up."""
    if not ask.use_aid or ask.purpose == "initiative":
        return []
    use = ask.ability if ask.is_ability_check else ask.purpose
    aids = sheet.character.standing.aids
    return [aid for aid in aids if aid.only == use or not (aid.only or use == "defence")]


def apply_sheet(plan: Plan, edges: Edges, sheet: Sheet, ask: Ask) -> None:
    character, rules = sheet.character, sheet.rules.check
    skills = _skills_used(sheet, ask)
    check_effects.apply_own(plan, edges, sheet, ask, skills)
    for name in skills:
        if bonus := character.skills.get(name):
            plan.add(Term(name=name, amount=bonus))
        elif name in character.skills:
            plan.notes.append(f"Skill: {bold(name)}. It adds no number; the GM says what it allows")
    if ask.fits:
        require_procedure(rules.description_bonus, sheet.rules, "bonus for fitting a description")
        plan.add(Term(name="description", amount=rules.description_bonus))
    for aid in aids_for(sheet, ask):
        plan.add(Term(name=f"{aid.by}'s aid", amount=aid.bonus))
    if rules.proficiency_die and not character.monster:
        _apply_proficiency(plan, sheet, ask)
    if ask.is_physical:
        _apply_load(plan, edges, sheet, ask)
    if ask.task and sheet.rules.armour.mode == "clank":
        _apply_clank(plan, edges.disadvantages, sheet, ask.task, helps=False)
    if ask.purpose == "defence" and ask.armour_counts:
        _apply_defence(plan, edges, sheet)


def skills_of(sheet: Sheet) -> list[str]:
    """Those on the sheet, and any other that an effect names."""
    own = sheet.character.skills
    taken = {*map(fold, own), *sheet.rules.stats}
    return [*own, *(each for each in sources.skills_named(sheet.character) if each not in taken)]


def _skills_used(sheet: Sheet, ask: Ask) -> list[str]:
    by_itself = _SKILLS_BY_PURPOSE.get(ask.purpose, ())
    used = [name for name in sheet.character.skills if fold(name) in by_itself]
    if typed := ask.skill:
        skills = skills_of(sheet)
        if not skills and sheet.rules.creation.skills == "none":
            raise Refusal(f"{bold(sheet.rules.name)} has no skills. Leave `skill` out.")
        known = listing(map(bold, skills[:15])) or "none"
        hint = f"{bold(sheet.name)} has {known}. Leave `skill` out to roll without one."
        parts = [typed] if fold(typed) in map(fold, skills) else typed.split(",")
        used += [names.find(part, skills, str, "skill", hint) for part in parts if part.strip()]
    return list(dict.fromkeys(used))


def _apply_proficiency(plan: Plan, sheet: Sheet, ask: Ask) -> None:
    is_trained = ask.is_ability_check and sheet.proficient_in(ask.ability)
    if not (is_trained or ask.purpose == "attack"):
        return
    is_expert = is_trained and sheet.has_expertise
    if die := sheet.proficiency_die:
        sign = "" if plan.direction == "over" else "-"
        plan.extra_dice = sign + (f"2{die}kh1" if is_expert else f"1{die}")
        plan.extra_name = "expertise" if is_expert else "proficiency"


def _apply_load(plan: Plan, edges: Edges, sheet: Sheet, ask: Ask) -> None:
    overload = sheet.rules.check.overload
    if overload == "target" and ask.ability == "dex" and (over := sheet.slots_over):
        if plan.direction == "over":
            plan.target += over
            plan.notes.append(f"{plural(over, 'slot')} over: target +{over}")
        else:
            plan.add(Term(name=f"{plural(over, 'slot')} over", amount=-over))
    elif overload == "encumbered" and ask.ability != "con" and sheet.is_encumbered:
        plan.notes.append(
            "Encumbered: routine running and swimming need a check, "
            "and the GM may forbid some actions"
        )
        if ask.purpose == "chase":
            edges.disadvantages.append("encumbered")


def _apply_defence(plan: Plan, edges: Edges, sheet: Sheet) -> None:
    mode = sheet.rules.armour.mode
    if mode == "clank":
        _apply_clank(plan, edges.advantages, sheet, "defence", helps=True)
    elif mode == "advantage" and sheet.armour_weight:
        edges.advantages.append("armour")
    elif bonus := {"number": sheet.armour, "shiny": sheet.armour_slots}.get(mode):
        plan.add(Term(name="armour", amount=bonus))


def _apply_clank(plan: Plan, reasons: list[str], sheet: Sheet, what: str, *, helps: bool) -> None:
    """Medium armour gives an edge, and heavy armour forces the outcome."""
    if sheet.armour_weight == "medium":
        reasons.append("medium armour")
    elif sheet.armour_weight == "heavy":
        plan.forced, plan.sure = helps, False
        plan.notes.append(f"Heavy armour: a {what} check always {'succeeds' if helps else 'fails'}")
