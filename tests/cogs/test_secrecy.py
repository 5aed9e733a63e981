"""One game is played twice with different secrets, and a player sees the same of both."""

from dataclasses import dataclass

import pytest

from bot.rules.campaigns.campaign import Caller
from tests.support.campaigns import another_server
from tests.support.player_view import PlayerView, every_way_to_type
from tests.support.table import labels_of


@dataclass(frozen=True)
class Secrets:
    name: str  # of a table, a clock, a note and a monster
    text: str
    entries: tuple[str, str]
    size: int
    ticks: int
    numbers: str
    extra: int = 0  # how many more of each hidden thing there are


ONE = Secrets(
    "Wraith", "The abbot", ("2 goblins, asleep", "2 goblins, drunk"), 4, 3, "HD 2, AC 11, ML 5"
)
OTHER_ENTRIES = ("2 goblins, lost", "2 goblins, who sing")
OTHER = Secrets("Basilisk", "The cook\ndid it", OTHER_ENTRIES, 12, 1, "HD 7, AC 17, ML 11")
MORE_ENTRIES = ("2 goblins with 40 gp", "2 goblins with 3d6 sp")
MORE = Secrets("Basilisk", "The cook", MORE_ENTRIES, 9, 0, "HD 7, AC 17, ML 11", extra=2)
LOOKS = ["undo", "recap", "secrets", "party", "table list", "note list", "stash", "combat show"]
CREATURES = {"character", "target", "against", "ally", "to", "monster"}
NAMING = CREATURES | {"name", "title", "table", "with", "who", "as", "vehicle"}
# No two sheets have one name, so these can tell that `hidden Wraith`, typed whole, is taken.
NEW_NAMES = ("character create", "character edit", "hireling hire", "vehicle create")
RARER_LOOKS = [
    *("help", "sheet", "character export", "character list", "bestiary list", "hireling list"),
    *("campaign scenes", "campaign settings", "campaign export", "forget", "luck"),
]


def is_refusal(answer):
    return answer.refused and not answer.messages[0].embeds


class Game:
    def __init__(self, gm, ann, secrets, with_ids):
        self.gm, self.ann, self.secrets = gm, ann, secrets
        self.view = PlayerView(ann, with_ids)
        self.lurker = f"hidden {secrets.name}"

    async def by_gm(self, command, /, **options):
        answer = await self.view.slash(self.gm, command, **options)
        assert not is_refusal(answer), answer.text
        return answer

    async def by_ann(self, command, /, **options):
        return await self.view.slash(self.ann, command, **options)

    async def press(self, seat, label, dice=()):
        """On the newest message that has it."""
        history = seat.channel.history(viewer=seat.member)
        message = next(each for each in history[::-1] if label in labels_of(each))
        answer = await self.view.click(seat, message, label, dice)
        assert not is_refusal(answer), answer.text
        return answer

    async def look(self, commands=LOOKS):
        for each in commands:
            await self.by_ann(each)

    async def undo_and_repeat(self, command, /, **options):
        await self.by_gm(command, **options)
        await self.by_ann("undo")
        await self.by_gm("undo")
        await self.press(self.gm, "Undo")
        return await self.by_gm(command, **options)

    async def prepare(self, ruleset):
        def choose(tx):
            tx.campaign.ruleset = ruleset
            tx.campaign.settings[ruleset] = {"time": "on", "morale": "on", "hireling_sheets": "on"}

        gm = self.gm
        caller = Caller(gm.id, "", gm.member.guild.id, (gm.channel.id,), manages_server=True)
        await gm.table.bot.services.database.write(caller, choose)
        secrets = self.secrets
        await self.by_ann("character create", name="Rogal")
        await self.by_ann("hireling hire", name="Pim")
        await self.by_ann("clock", name="Raft", size=4)
        for name in (secrets.name, *(f"Spare {n}" for n in range(secrets.extra))):
            await gm.slash("clock", name=name, size=secrets.size, hidden=True)
            await gm.slash("note add", title=name, text=secrets.text, hidden=True)
            form = await gm.slash("table add", hidden=True)
            await gm.submit(form, name=name, entries="\n".join(secrets.entries))

    async def keep_notes(self):
        name = self.secrets.name
        await self.undo_and_repeat("clock", name=name, ticks=self.secrets.ticks or 2)
        await self.press(self.gm, "+1")
        await self.undo_and_repeat("note add", title=name, text=self.secrets.text * 2)
        await self.by_gm("note show", title=name)
        await self.by_gm("table show", name=name)
        await self.undo_and_repeat("table roll", name=name)
        await self.press(self.gm, "Roll again")
        for command, option in ("note remove", "title"), ("table remove", "name"):
            await self.by_gm(command, **{option: name})
            await self.by_gm("undo")
            await self.press(self.gm, "Undo")

    async def meet(self):
        await self.by_gm("explore", table=self.secrets.name)
        await self.by_ann("condition", name="blessed", duration="5h")
        await self.press(self.ann, "Next room")
        await self.press(self.gm, "Loud noise", dice=[1])
        await self.press(self.gm, "Encounter")
        form = await self.press(self.gm, "Monsters")
        await self.view.submit(self.gm, form, monsters=f"{self.secrets.size} bears", words="")
        await self.press(self.gm, "Roll again")
        await self.look()
        await self.press(self.gm, "Reaction")

    async def lurk(self):
        secrets = self.secrets
        await self.press(self.ann, "Fight")
        await self.undo_and_repeat(
            "combat add", who=f"{secrets.name}, {secrets.numbers}", hidden=True
        )
        for _ in range(secrets.extra):
            await self.gm.slash("combat add", who="goblin", hidden=True)
        await self.by_gm("explore", action="show")

    async def fight(self):
        secrets = self.secrets
        await self.press(self.gm, "Begin")
        await self.by_gm("combat show", numbers=True)
        await self.by_gm("combat add", who=f"Bandit x2, 1 HD, 4 HP, ML {secrets.size // 2 + 3}")
        await self.by_gm("damage", target="goblin 1", amount="99", faces=[1, 1])
        await self.by_ann("odds attack", target="Bandit 1")
        for _ in range(4):
            await self.by_gm("combat next")
        await self.look()
        await self.press(self.gm, "Flee")
        await self.by_gm("chase end")
        await self.by_gm("combat end")

    async def go_home(self):
        await self.press(self.gm, "Loot")
        await self.by_gm("loot", what="30 gp, idol worth 5 gp")
        await self.press(self.ann, "Split")
        await self.press(self.ann, "Go on")
        await self.press(self.ann, "Sleep")
        await self.press(self.gm, "Go home")
        await self.look([*LOOKS, *RARER_LOOKS])


async def compare(table, play, other=OTHER):
    seen, start = [], table.now
    for secrets in (ONE, other):
        table.now = start
        game = Game(*await another_server(table, table.ann), secrets, with_ids=not other.extra)
        await play(game)
        seen.append(game.view.steps)
    for first, second in zip(*seen, strict=True):
        assert first == second


@pytest.mark.parametrize(("ruleset", "other"), [("classic", OTHER), ("glog", MORE)])
async def test_a_player_sees_the_same_expedition_whatever_is_hidden(table, ruleset, other):
    """Ids count up through a campaign's things, so are compared where there are as many."""

    async def play(game):
        await game.prepare(ruleset)
        await game.keep_notes()
        await game.meet()
        await game.lurk()
        await game.fight()
        await game.go_home()

    await compare(table, play, other)


async def test_no_autocomplete_or_option_confirms_a_guess(table):
    async def play(game):
        await game.prepare("classic")
        await game.meet()
        await game.lurk()
        await game.view.complete_everything()
        for guess in ONE.name, f"hidden {ONE.name}":
            for command, options in every_way_to_type(table, guess, NAMING):
                if not (command in NEW_NAMES and "name" in options):
                    await game.by_ann(command, **options)

    await compare(table, play)


async def test_nothing_that_a_gm_does_with_a_hidden_combatant_shows_it(table):
    async def play(game):
        await game.prepare("glog")
        await game.meet()
        await game.lurk()
        await game.press(game.gm, "Begin")
        await game.by_gm("character create", name="Guide")
        await game.by_gm("item add", name="Torch")
        await game.by_gm("check", ability="dex", character=game.lurker, secret=True)
        await game.by_gm("roll", dice="1d20", character=game.lurker, secret=True)
        await game.by_gm("chase start")
        asked = [
            *every_way_to_type(table, game.lurker, CREATURES),
            ("chase add", {"name": game.lurker}),
        ]
        for kind in "start", "foot", "race":
            asked += [("chase end", {}), (f"chase {kind}", {"npcs": game.lurker})]
            asked += [(f"chase {kind}", {}), ("chase add", {"name": game.lurker})]
        for command, options in asked:
            if command not in ("attack", "character delete"):
                await game.view.slash(game.gm, command, **options)
        await game.look()
        assert game.lurker in await game.gm.complete("combat remove", "who")

    await compare(table, play)


async def test_a_gm_prepares_a_hidden_combatant_in_private(table):
    async def play(game):
        await game.prepare("glog")
        await game.meet()
        await game.lurk()
        name = game.secrets.name
        for command, options in [
            ("character edit", {}),
            ("character edit", {"magic_dice": 2, "description": name}),
            ("item add", {"name": f"{name} claw", "damage": "1d6"}),
            ("item edit", {"name": "claw", "note": name}),
            ("item equip", {"name": "claw", "off": True}),
            ("item coins", {"amount": game.secrets.size}),
            ("item drop", {"name": "claw"}),
            ("feature add", {"name": f"{name} wail", "uses": "3/day"}),
            ("feature use", {"name": "wail"}),
            ("feature remove", {"name": "wail"}),
            ("spell learn", {"name": "Knit"}),
            ("spell add", {"name": f"{name} gaze", "text": "It stares."}),
            ("spell list", {}),
            ("spell remove", {"name": "gaze"}),
            ("rest", {"kind": "sleep"}),
            ("odds roll", {"dice": "1d20+str"}),
        ]:
            answer = await game.by_gm(command, character=game.lurker, **options)
            assert all(each.ephemeral for each in answer.messages), command
        rival = {"ability": "str", "character": "Rogal", "against": game.lurker}
        assert game.lurker in (await game.by_gm("odds check", **rival)).text
        assert game.lurker in (await game.by_gm("check", **rival, secret=True)).text
        await game.look([*LOOKS, "sheet", "luck"])

    await compare(table, play)
