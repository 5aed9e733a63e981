"""Load the built-in adventure: its monsters, tables, notes and clock."""

import data
from bot.play import access, scenes
from bot.play.bestiary import additions
from bot.play.campaigns import campaigns
from bot.play.chases.high import high_chase
from bot.play.clocks import clocks
from bot.play.notes import notes
from bot.play.tables import tables
from bot.rules.bestiary import spawning, stat_line
from bot.rules.chases.high.state import HighChase
from bot.rules.errors import Refusal
from bot.rules.tables.table import RandomTable
from bot.rules.tables.table_reader import read_tables
from bot.rules.text import bold
from bot.store.transaction import Tx

ADVENTURE = data.load("adventure.toml")


def is_loaded(tx: Tx) -> bool:
    """For a GM, whether this channel's campaign has the adventure."""
    access.require_gm(tx, "run the adventure")
    return ADVENTURE["title"] in tx.titles(RandomTable).values()


def require_loaded(tx: Tx) -> None:
    if not is_loaded(tx):
        raise Refusal(
            f"This channel's campaign has no {bold(ADVENTURE['title'])} table. "
            "Load the adventure again from `/help`."
        )


def create_campaign(tx: Tx, place: int, layout: campaigns.ChannelLayout) -> str:
    """Load it as a new campaign in that channel, and return the campaign's name."""
    access.require_gm(tx, "load the adventure")
    [name] = spawning.unused_names(ADVENTURE["title"], 1, campaigns.all_names(tx))
    campaigns.create(tx, name, place, ADVENTURE["ruleset"], layout)
    load(tx)
    return name


def load(tx: Tx) -> None:
    """Add it to this campaign. All but the hook is hidden."""
    blocks = [stat_line.read_line(each).block for each in ADVENTURE["monsters"]]
    additions.save(tx, blocks, replace=True)
    for name, text in ADVENTURE["tables"].items():
        [table] = read_tables(name, text).value
        tables.add(tx, table, "", hidden=True)
    notes.add(tx, "The job", ADVENTURE["hook"])
    for title, text in ADVENTURE["notes"].items():
        notes.add(tx, title, text, hidden=True)
    clocks.add(tx, **ADVENTURE["clock"], hidden=True)


def bring_party_to_chase(tx: Tx) -> str:
    """Returns who couldn't come, and why."""
    require_loaded(tx)
    chase = scenes.current(tx, "chase")
    if not isinstance(chase, HighChase):
        return ""
    return scenes.enter_party(tx, chase, high_chase.add_by_name)
