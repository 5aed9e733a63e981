"""Lighting a torch or a lantern from a sheet."""

from bot.play import access, batches
from bot.play.adventuring import employers, game_time
from bot.play.rulesets import sheet_of
from bot.play.sheets import roster
from bot.rules.adventuring import hirelings, light
from bot.rules.adventuring.delve import Delve, Flame, LightSource
from bot.rules.adventuring.game_time import format_duration
from bot.rules.errors import Refusal
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.sheets.character import Character
from bot.rules.text import bold
from bot.store.transaction import Tx


def relight(
    tx: Tx, here: Delve, rules: Ruleset, source: LightSource, who: access.CharacterRef
) -> None:
    """A "torch" falls back on a lantern. A "light" is the same, except that a GM's is free."""
    now = game_time.now(tx)
    if light.brightness(here, rules, now) == "bright":
        fuel = "oil" if source == "lantern" else "torch"
        raise Refusal(f"The light is still bright, so no {fuel} was used.")
    holder_id, said = 0, "There is fresh light"
    if source != "light" or who is not None or not tx.is_gm:
        holder, source = _use_fuel(tx, source, who)
        said = f"{bold(holder.name)} lights a {source}"
        said += " with a flask of oil" if source == "lantern" else ""
        holder_id = 0 if holder.monster else holder.id
    if not light.is_timed(rules):
        here.light = "bright"
        tx.note(f"🔥 {said}, and the light is **bright**.")
        return
    minutes = rules.time.lantern_minutes if source == "lantern" else rules.time.torch_minutes
    ends_at = now + light.minutes_left(here, now) + minutes
    here.flame = Flame(source=source, holder_id=holder_id, ends_at=ends_at)
    tx.note(f"🔥 {said}: {format_duration(minutes)} of light.")


def _use_fuel(
    tx: Tx, wanted: LightSource, who: access.CharacterRef
) -> tuple[Character, LightSource]:
    """From a character or their hirelings; for a GM who names nobody, from the whole party."""
    if who is None and tx.is_gm:
        lacks, group, others = "The party has", [], roster.party(tx)
    else:
        own = access.sheet_to_act_as(tx, who).character
        lacks, group, others = f"{bold(own.name)} has", [own], []
    others += roster.hirelings_of(tx, [each.id for each in group] + [each.id for each in others])
    group += [sheet.character for sheet in roster.load(tx, batches.first(others))]
    sources: list[LightSource] = ["lantern"] if wanted == "lantern" else ["torch", "lantern"]
    for source in sources:
        if holder := light.use_fuel(group, source):
            return _holder(tx, holder), source
    has_lantern = light.carried(group, "lantern") is not None
    if has_lantern:
        missing = "a lantern but no flask of oil"
    else:
        missing = "no lantern" if wanted == "lantern" else "no torch"
    if tx.is_gm:
        hint = "`/item add` gives one, and `/explore action:light` renews the light for nothing."
    elif has_lantern:
        hint = "Get oil: `/item give` hands a flask over, and `/item add` adds one."
    else:
        hint = "Someone else can light one, or a GM can renew the light for a spell or a campfire."
    raise Refusal(f"{lacks} {missing}. {hint}")


def _holder(tx: Tx, carrier: Character) -> Character:
    """What a pack animal carries is lit and held by its employer."""
    sheet, terms = sheet_of(tx, carrier), carrier.hireling
    if not (terms and hirelings.is_pack_animal(carrier.name, terms.job, sheet.rules)):
        return carrier
    if employer := employers.living_employer(tx, sheet):
        return employer.character
    raise Refusal(f"{bold(carrier.name)} can't hold a light. `/item give` hands it to someone.")
