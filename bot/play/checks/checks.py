"""Checks."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.play import access, tickets
from bot.play.bestiary import monsters
from bot.play.rulesets import area_here, rules_for, rules_here, sheet_of
from bot.rules import names
from bot.rules.abilities import ABILITIES
from bot.rules.adventuring import hero_points
from bot.rules.adventuring.procedures import require_alive
from bot.rules.bestiary import monster_lookup, spawning
from bot.rules.campaigns.campaign import Campaign
from bot.rules.chance import Rng
from bot.rules.checks import check_effects
from bot.rules.checks.check import CheckRolled, Plan, roll_check
from bot.rules.checks.check_modifiers import aids_for
from bot.rules.checks.check_request import Ask
from bot.rules.checks.check_results import CheckResult
from bot.rules.checks.opponents import Opponent, read_opponent
from bot.rules.checks.planning import plan_check, resolved
from bot.rules.errors import Refusal
from bot.rules.rulesets import catalogue
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import NAME_LENGTH, bold, clip, fold
from bot.store.transaction import Tx


@dataclass(frozen=True, slots=True)
class OpponentInput:
    """A rival as it was typed, and the ability that it resists with."""

    typed: str
    ability: str


def plan_for(tx: Tx, sheet: Sheet, ask: Ask) -> Plan:
    """The plan of a check made in this channel."""
    area = ask.area or (area_here(tx) if tx.caller.guild_id else None)
    return plan_check(sheet, replace(ask, area=area) if area else ask)


def roll_for(
    tx: Tx,
    sheet: Sheet,
    ask: Ask,
    secret: bool = False,
    adjust: Callable[[Plan], None] | None = None,
) -> CheckRolled:
    """Roll and log a check. Fights, chases and vehicles all check through here."""
    ask = resolved(sheet, ask)
    plan = plan_for(tx, sheet, ask)
    if adjust:
        adjust(plan)
    rival_rng = tx.rng_for(0) if plan.opposition else None
    checked = roll_check(plan, rng_of(tx, sheet, secret), rival_rng)
    checked.secret, checked.key = secret, _new_key(tx)
    if ask.hero:
        tx.log(hero_points.spend_on(sheet, checked))
    if plan.forced is None:
        for aid in aids_for(sheet, ask):
            sheet.character.standing.aids.remove(aid)
    tx.log(checked)
    return checked


def rng_of(tx: Tx, sheet: Sheet, secret: bool) -> Rng:
    """The dice of a secret roll count towards nobody's luck, or /luck would give them away."""
    return tx.rng_for(0 if secret else sheet.character.player_id)


def apply_offer(tx: Tx, sheet: Sheet, checked: CheckRolled, offer_key: int) -> CheckRolled:
    """Judge a roll again with a situational effect, and log it in place of the first result.

    The caller has checked who may.
    """
    again = check_effects.judge_again(checked, offer_key, rng_of(tx, sheet, checked.secret))
    tx.cancel(checked.key)
    tx.log(again)
    return again


def _new_key(tx: Tx) -> str:
    """What a reroll cancels the check by. It is in letters, so that it can't be taken for an id."""
    number = f"{tx.caller.interaction_id or int(tx.now * 1000)}:{len(tx.events)}"
    return "check:" + number.translate(str.maketrans("0123456789", "abcdefghij"))


def check(
    tx: Tx,
    who: access.CharacterRef,
    ask: Ask,
    against: OpponentInput | None = None,
    secret: bool = False,
) -> CheckResult:
    sheet = access.sheet_to_act_as(tx, who, allow_hidden=secret)
    require_alive(sheet)
    checked = roll_for(tx, sheet, _with_opponent(tx, sheet, ask, against, secret), secret)
    return finish_check(tx, sheet, CheckResult(checked=checked))


def finish_check(tx: Tx, sheet: Sheet, result: CheckResult) -> CheckResult:
    """Finish a check's reply. A ticket is kept only where it will have a button."""
    character, checked = sheet.character, result.checked
    result.character_id = character.id
    result.by_gm = bool(character.owner_id) and not access.plays(tx, character)
    is_final = result.aiding and checked.success  # The ally may already have used the aid.
    if is_final:
        checked.plan.offers = ()
    may_reroll = hero_points.can_reroll(sheet, checked) and not is_final
    result.hero_points = character.standing.hero_points if may_reroll else 0
    if result.hero_points or checked.secret or checked.plan.offers:
        result.ticket_id = tickets.issue(tx, result)
    return result


def reveal(tx: Tx, ticket_id: int) -> CheckResult:
    result = tickets.redeem(tx, ticket_id, CheckResult)
    result.checked.secret = False
    tx.log(result.checked)
    if result.hero_points or result.checked.plan.offers:
        result.ticket_id = tickets.issue(tx, result)
    return result


def sheet_for_autocomplete(tx: Tx, who: access.CharacterRef) -> Sheet:
    """The sheet that autocomplete reads: an average one, if the caller has no character."""
    try:
        return access.sheet_to_act_as(tx, who)
    except Refusal:
        return Sheet.average("Anyone", rules_here(tx))


@dataclass(frozen=True, slots=True)
class HypotheticalCharacter:
    """A score and a ruleset to compute odds for, in place of a real character."""

    score: int | None = None
    ruleset: str | None = None


def plan_for_odds(
    tx: Tx,
    who: access.CharacterRef,
    ask: Ask,
    against: OpponentInput | None,
    stranger: HypotheticalCharacter | None,
) -> tuple[Plan, bool]:
    """For odds: the plan, and whether it holds a monster's numbers, which are its GM's secret."""
    if who is not None and stranger:
        raise Refusal("Give `character`, or else `score` and `ruleset`, but not both.")
    in_server = tx.caller.guild_id
    has_one = who is not None or (in_server and access.active_character(tx, tx.caller.user_id))
    if stranger or not has_one:
        sheet = _hypothetical_sheet(tx, stranger or HypotheticalCharacter(), ask.ability)
    elif (character := access.find_character(tx, who)).monster:
        sheet = access.sheet_to_act_as(tx, character.id)
    else:
        sheet = sheet_of(tx, character)
    is_secret = sheet.character.monster is not None
    if against and read_opponent(against.typed, sheet.rules.check) is None:
        foe = _find_creature(tx, against.typed, sheet.rules, allow_hidden=True)
        # One from the bestiary has no id, and the caller could look it up.
        if foe.character.id and is_hidden(tx, foe):
            return _plan_against_hidden(tx, sheet, ask, foe.name), is_secret
        is_secret |= foe.character.monster is not None
    return plan_for(tx, sheet, _with_opponent(tx, sheet, ask, against, is_secret)), is_secret


def is_hidden(tx: Tx, sheet: Sheet) -> bool:
    """Whether it is a monster whose numbers the caller may not see."""
    return sheet.character.monster is not None and not access.may_change(tx, sheet.character)


def _plan_against_hidden(tx: Tx, sheet: Sheet, ask: Ask, name: str) -> Plan:
    """Takes only the monster's name, so that it can't leak the monster's numbers."""
    rules, why = sheet.rules.check, f"{bold(name)}'s numbers are the GM's secret"
    if rules.creatures == "edge":
        plan = plan_for(tx, sheet, ask)
        plan.notes.append(f"{why}, so left out. If it is good at this, use `against: 4 HD good`")
        return plan
    if rules.creatures == "difference" or (rules.direction == "over" and ask.dc is None):
        guess = {"hit_dice": "4 HD", "difference": "14"}.get(rules.creatures, "+5")
        other = "" if rules.creatures == "difference" else ", or a `dc`"
        raise Refusal(
            f"{why}, and the odds would give them away. "
            f"Give what you have seen or guess, like `against: {guess}`{other}."
        )
    return plan_for(tx, sheet, replace(ask, against=Opponent(name)))


def _hypothetical_sheet(tx: Tx, stranger: HypotheticalCharacter, typed: str) -> Sheet:
    rules = _rules_named(tx, stranger.ruleset)
    sheet = Sheet.average("Anyone", rules)
    ability = sheet.read_stat(typed)
    score = sheet.score(ability) if stranger.score is None else stranger.score
    if ability not in ABILITIES:
        fixed = rules.stats[ability].model_copy(update={"formula": str(score)})
        sheet.rules = rules.model_copy(update={"stats": {**rules.stats, ability: fixed}})
    elif rules.scores.lowest <= score <= rules.scores.highest:
        sheet.character.abilities[ability] = score
    else:
        span = f"{rules.scores.lowest} to {rules.scores.highest}"
        raise Refusal(f"In {bold(rules.name)}, give a `score` from {span}.")
    sheet.character.name = clip(f"{sheet.stat_name(ability)} {score} in {rules.name}", NAME_LENGTH)
    return sheet


def _rules_named(tx: Tx, typed: str | None) -> Ruleset:
    key = catalogue.read_key(typed) if typed else None
    if tx.caller.guild_id is None:
        return catalogue.resolve(key or catalogue.DEFAULT)
    return rules_for(tx, Campaign(ruleset=key) if key else tx.campaign)


def _with_opponent(
    tx: Tx, sheet: Sheet, ask: Ask, against: OpponentInput | None, is_secret: bool
) -> Ask:
    if against is None:
        return ask
    rival = read_opponent(against.typed, sheet.rules.check)
    if rival is None:
        foe = _find_creature(tx, against.typed, sheet.rules, allow_hidden=is_secret)
        theirs = resolved(foe, Ask(against.ability))
        effects = foe.effects_on(*check_effects.subjects_of(foe, theirs))
        rival = replace(Opponent.of(foe, theirs.ability), effects=tuple(effects))
    elif against.ability != ask.ability:
        sheet.read_stat(against.ability)  # A misspelt one is refused, though it isn't needed.
    return replace(ask, against=rival)


def _find_creature(tx: Tx, typed: str, rules: Ruleset, allow_hidden: bool) -> Sheet:
    """Someone in play, or else a monster of the bestiary that the caller may look up."""
    if not names.matches(typed, access.known_titles(tx).values(), str):
        for block in monsters.known_blocks(tx) if tx.is_gm else monster_lookup.built_in():
            if fold(block.name) == fold(typed):
                return Sheet(spawning.create_monster(block, block.name, rules, 1), rules)
    find = access.find_character if allow_hidden else access.find_revealed
    return sheet_of(tx, find(tx, typed))
