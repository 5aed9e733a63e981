"""Add any number of monsters to a campaign's bestiary."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.play.bestiary import bestiary
from bot.play.rulesets import rules_here
from bot.rules.bestiary import monster_lookup, spawning
from bot.rules.bestiary.monster_lookup import MonsterRequest
from bot.rules.bestiary.stat_block import BestiaryEntry, StatBlock
from bot.rules.errors import Refusal, require_within
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.text import bold, fold, listing, plural
from bot.store.transaction import Tx

_MOST_LISTED = 5


@dataclass(slots=True)
class Additions:
    """What adding some stat blocks does to the bestiary."""

    rules: Ruleset
    kept: list[MonsterRequest] = field(default_factory=list)
    replaced: dict[str, int] = field(default_factory=dict)  # the old entry's id, by name
    skipped: list[str] = field(default_factory=list)  # names that the bestiary has
    numbered: list[str] = field(default_factory=list)  # new names of those that came twice


def warnings(tx: Tx, blocks: list[StatBlock], replace: bool = False) -> list[str]:
    """For several monsters. One alone is refused, or its reply says what was assumed."""
    plan = _plan(tx, blocks, replace)
    assumed: dict[str, list[str]] = {}
    for wanted in plan.kept:
        for note in wanted.assumed:
            assumed.setdefault(note, []).append(wanted.block.name)
    said = {
        "Already in the bestiary, and skipped. `replace:True` overwrites.": plan.skipped,
        "Already in the bestiary, and overwritten.": list(plan.replaced),
        "The name came twice, so this one is numbered.": plan.numbered,
        **assumed,
    }
    return [f"{_some(names)}: {what}" for what, names in said.items() if names and blocks[1:]]


def save(tx: Tx, blocks: list[StatBlock], replace: bool = False) -> Additions:
    plan = _plan(tx, blocks, replace)
    for block in (each.block for each in plan.kept):
        old_id = plan.replaced.get(block.name)
        if old_id and (old := tx.get(BestiaryEntry, old_id)):
            if len(blocks) == 1 and old.block == block:
                raise _unchanged(block)
            old.block = block
        else:
            tx.add(BestiaryEntry(block=block))
    names = [each.block.name for each in plan.kept]
    verb = "are" if names[1:] else "is"
    tx.note(f"{_some(names)} {verb} written into the bestiary.", secret=True)
    return plan


def _plan(tx: Tx, blocks: Sequence[StatBlock], replace: bool) -> Additions:
    bestiary.require_editor(tx)
    require_within(bestiary.MOST_ENTRIES, len(blocks), "monsters in a bestiary")
    if len(blocks) == 1 and blocks[0] in monster_lookup.built_in():
        raise _unchanged(blocks[0])
    ids = {fold(name): number for number, name in tx.titles(BestiaryEntry).items()}
    plan, seen = Additions(rules_here(tx)), set[str]()
    for block in blocks:
        name = block.name
        if fold(name) in seen:
            [name] = spawning.unused_names(name, 1, seen)
            plan.numbered.append(name)
        seen.add(key := fold(name))
        if key in ids and not replace:
            plan.skipped.append(name)
            continue
        if key in ids:
            plan.replaced[name] = ids[key]
        plan.kept.append(monster_lookup.with_defaults(block.model_copy(update={"name": name})))
    if not plan.kept:
        raise Refusal(
            f"The bestiary already has {_some(plan.skipped)}. "
            "Use `/bestiary add` with another `name:`, or with `replace:True`."
        )
    require_within(bestiary.MOST_ENTRIES, len(seen | ids.keys()), "monsters in a bestiary")
    return plan


def _unchanged(block: StatBlock) -> Refusal:
    return Refusal(f"The bestiary has {bold(block.name)} already, just like that.")


def _some(names: Sequence[str]) -> str:
    more = [plural(len(names) - _MOST_LISTED, "other")] if names[_MOST_LISTED:] else []
    return listing([*map(bold, names[:_MOST_LISTED]), *more])
