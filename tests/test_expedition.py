"""The whole loop: one typed command, then a button on the message before, up to the new level."""

import pytest

from bot.play.tables import tables
from bot.rules.sheets import coins
from bot.rules.tables.table import table_from_lines
from tests.support.table import Seat, controls_of, labels_of, text_of

# Rats fall to any hit, and break at the first death.
RAT = "Rat, 1 HD, HP 1, bite 1d2, morale 2"
GLOG_TURNS_ON = ["Game time: On", "Morale: On", "Experience: On"]
RULESETS = pytest.mark.parametrize("ruleset", ["classic", "glog"])


class CountingSeat(Seat):
    """Remembers the commands that it types."""

    def __init__(self, seat):
        super().__init__(seat.table, seat.member, seat.channel)
        self.typed = []

    async def slash(self, command, /, **options):
        self.typed.append(command)
        return await super().slash(command, **options)


async def prepare(table, ruleset, entry):
    """What is done before the evening: the rules, two characters, a monster and a table."""
    panel = await table.gm.slash("campaign settings")
    await table.gm.select(panel, "Ruleset", ruleset)
    for choice in GLOG_TURNS_ON * (ruleset == "glog"):
        [menu] = [
            each
            for each in controls_of(panel.message)
            if choice in [option["label"] for option in each.get("options", [])]
        ]
        await table.gm.select(panel, menu["custom_id"], choice)
    await table.ann.create("Rogal", "14 14 14 14 14 14")
    await table.bob.create("Mira", "14 14 14 14 14 14")
    await table.gm.slash("bestiary add", stats=RAT)
    crypt = table_from_lines("Crypt", [entry, entry])
    await table.arrange(lambda tx: tables.add(tx, crypt, "", hidden=True))
    return CountingSeat(table.gm)


def last(seat):
    """The newest message with buttons that this seat can see."""
    seen = seat.channel.history(viewer=seat.member)
    return max((each for each in seen if each.components), key=lambda each: each.id)


async def press(seat, label):
    answer = await seat.click(last(seat), label)
    assert not answer.refused, answer.text
    return answer


async def meet(table, gm):
    await gm.slash("explore", table="Crypt")
    for _ in range(3):
        table.script(1)
        await press(gm, "Next room")
    assert "3 rats" not in "".join(map(text_of, table.channel.history(viewer=table.ann.member)))
    assert "**Rat** ×3" in (await press(gm, "Show")).text
    assert "reaction" in (await press(table.ann, "Reaction")).text.lower()


async def play_until(table, gm, label, turns):
    """Whoever the board is waiting for presses the first of their buttons in `turns`."""
    for _ in range(40):
        board = table.board()
        if label in labels_of(board):
            return board
        for seat, button in turns:
            if button in labels_of(board) and not (await seat.click(board, button)).refused:
                break
    pytest.fail(f"never offered {label}: {text_of(table.board())}")


async def share_and_go_home(table, gm):
    """There are 5,000 gp and a crown worth 100 on the floor."""
    before = coins.purse_of(await table.character("Mira")).get(coins.LARGEST, 0)
    await press(table.ann, "Split")
    await table.bob.select(last(table.bob), "Take", "crown")
    home = await press(gm, "Go home")
    assert "each gain **2,550 XP**" in home.text
    await table.ann.click(home, "Level up Rogal")
    await table.bob.click(home, "Level up Mira")
    rogal, mira = await table.character("Rogal"), await table.character("Mira")
    assert [(each.level, each.xp) for each in (rogal, mira)] == [(2, 2550)] * 2
    assert coins.purse_of(mira)[coins.LARGEST] == before + 2500
    assert "crown" in [each.name for each in mira.items]


async def win_the_fight(table, gm):
    await press(table.ann, "Fight")
    await press(gm, "Begin")
    await table.restart()
    players = [(seat, each) for each in ("Defend", "Quick attack") for seat in table.players[:2]]
    board = await play_until(table, gm, "Surrender", [*players, (gm, "Foes attack")])
    assert "Morale breaks" in text_of(board)
    await gm.click(board, "Surrender")
    await gm.click(table.board(), "End")


@RULESETS
async def test_one_typed_command_leads_through_a_fight_to_the_next_level(table, ruleset):
    gm = await prepare(table, ruleset, "3 rats guarding 5,000 gp and a crown worth 100 gp")
    await meet(table, gm)
    await win_the_fight(table, gm)
    await press(gm, "Loot")
    await press(gm, "As loot")
    await share_and_go_home(table, gm)
    assert gm.typed == ["explore"]


@RULESETS
async def test_loot_that_no_table_gives_takes_one_more(table, ruleset):
    gm = await prepare(table, ruleset, "3 rats")
    await meet(table, gm)
    await win_the_fight(table, gm)
    await gm.slash("loot", what="5,000 gp, crown worth 100 gp")
    await share_and_go_home(table, gm)
    assert gm.typed == ["explore", "loot"]


@RULESETS
async def test_a_chase_and_the_loot_form_need_no_more_commands(table, ruleset):
    gm = await prepare(table, ruleset, "3 rats")
    await meet(table, gm)
    await press(table.bob, "Flee")
    await press(gm, "Begin")
    await table.restart()
    for seat in [table.ann, table.bob] * 12:
        if "Run" not in labels_of(last(gm)):
            break
        # Each passes the check and rolls 11. The GM's 1 + 2 is no catch and no action round.
        table.script(1, 6, 5, 1, 2)
        await seat.click(table.board(), "Run")
    assert "escape" in text_of(last(gm)).lower()
    form = await press(gm, "Loot")
    await gm.submit(form, what="5,000 gp, crown worth 100 gp")
    await share_and_go_home(table, gm)
    assert gm.typed == ["explore"]
