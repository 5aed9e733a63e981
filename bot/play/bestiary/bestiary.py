"""A campaign's own monsters, beside the built-in ones."""

from bot.play import access
from bot.play.bestiary import monsters
from bot.play.rulesets import rules_here
from bot.rules.bestiary import monster_lookup
from bot.rules.bestiary.monster_lookup import CrabVariant, MonsterRequest
from bot.rules.bestiary.stat_block import BestiaryEntry, StatBlock
from bot.rules.errors import Refusal, require_within
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.text import bold, fold
from bot.store.transaction import Tx

MOST_ENTRIES = 500


def require_editor(tx: Tx) -> None:
    access.require_gm(tx, "change the bestiary")


def names(tx: Tx) -> list[str]:
    """For autocomplete, which needs no stat block loaded."""
    return [
        *tx.titles(BestiaryEntry).values(),
        *(block.name for block in monster_lookup.built_in()),
    ]


def block_named(tx: Tx, name: str) -> StatBlock:
    """The monster of exactly this name, with no other stat block loaded."""
    if entry := _find_entry(tx, name):
        return entry.block
    if monster_lookup.is_known(name, monster_lookup.built_in()):
        return monster_lookup.read_request(name, monster_lookup.built_in()).block
    raise Refusal(f"{bold(name)} is no longer in the bestiary. `/bestiary add` brings it back.")


def is_own(tx: Tx, name: str) -> bool:
    return _find_entry(tx, name) is not None


def list_entries(tx: Tx) -> list[tuple[str, StatBlock | None]]:
    """Each name, with its stat block where the caller may see them."""
    blocks = sorted(monsters.known_blocks(tx), key=lambda block: fold(block.name))
    public = monster_lookup.built_in()
    return [(block.name, block if tx.is_gm or block in public else None) for block in blocks]


def show(tx: Tx, typed: str) -> tuple[MonsterRequest, Ruleset]:
    wanted = monster_lookup.read_request(typed, monsters.known_blocks(tx))
    if is_own(tx, wanted.block.name):
        access.require_gm(tx, "look up the campaign's own monsters")
    return wanted, rules_here(tx)


def blocks_for_editor(tx: Tx) -> list[StatBlock]:
    require_editor(tx)
    return monsters.known_blocks(tx)


def remove(tx: Tx, typed: str) -> str:
    require_editor(tx)
    block = monster_lookup.find(typed, monsters.known_blocks(tx))
    if not (entry := _find_entry(tx, block.name)):
        raise Refusal(
            f"{bold(block.name)} is built in, and stays. "
            "To change it, `/bestiary add` one of the same name."
        )
    tx.delete(entry)
    return tx.note(f"{bold(block.name)} is taken out of the bestiary.", secret=True).text


def make_crab(
    tx: Tx, typed: str | None, keep: bool
) -> tuple[CrabVariant, StatBlock | None, Ruleset]:
    if keep and typed is None:
        raise Refusal("Say which `monster:` to make a crab of, and I'll keep it.")
    rolled = monster_lookup.roll_crab(tx.rng_for(0))
    if typed is None:
        tx.note(f"The crab table gives {rolled.roll}: {bold(rolled.name)}.")
        return rolled, None, rules_here(tx)
    block = rolled.of(show(tx, typed)[0].block)
    if keep:
        require_editor(tx)
        _keep_crab(tx, block)
    return rolled, block, rules_here(tx)


def _find_entry(tx: Tx, name: str) -> BestiaryEntry | None:
    ids = {fold(title): number for number, title in tx.titles(BestiaryEntry).items()}
    return tx.get(BestiaryEntry, ids[fold(name)]) if fold(name) in ids else None


def _keep_crab(tx: Tx, block: StatBlock) -> None:
    if is_own(tx, block.name):
        raise Refusal(
            f"The bestiary already has a {bold(block.name)}. `/bestiary remove` it to keep another."
        )
    require_within(MOST_ENTRIES, len(tx.titles(BestiaryEntry)) + 1, "monsters in a bestiary")
    tx.add(BestiaryEntry(block=block))
    tx.note(f"{bold(block.name)} is written into the bestiary.", secret=True)
