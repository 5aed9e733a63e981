"""Plays at random: any command with likely options, and any control that is on show."""

from discord import AppCommandOptionType as Kind
from discord.app_commands import Group

from tests.support.table import Answer, controls_of

NAMES = ["Rogal", "Sal", "goblin", "goblin 1", "Rig", "@everyone **x** [a](http://x)"]
THINGS = ["Sword", "Ration", "Torch", "Shield", "Pistol", "Fuel canister", "Light", "Rope"]
DICE = ["1", "3", "30", "1d6", "2d6+str", "4d6k3", "1d20 adv"]
WORDS = {
    "ability": ["str", "dex", "wis"],
    "amount": DICE,
    "coins": ["1 gp", "3 sp", "all"],
    "damage": DICE,
    "dice": DICE,
    "duration": ["10 minutes", "1d6 hours", "3 days"],
    "foes": ["goblin x2", "Ogre 4 HD, hi STR, club 1d10/1d10", "giant"],
    "items": THINGS,
    "kind": ["sleep", "short", "lunch"],
    "monsters": ["2 goblins", "Ogre 4 HD, club 1d10"],
    "morale": ["2", "12"],
    "name": NAMES + THINGS * 2,
    "npcs": ["Raider x2"],
    "row": ["8,10,5", "2"],
    "scores": ["10 10 10 10 10 10", "3 2 2 1 0 -1"],
    "stats": ["Ogre 4 HD, club 1d10"],
    "text": ["Deals [sum] damage."],
    "title": ["Map", "Rumours"],
    "wage": ["0", "5 sp", "900 gp"],
    "what": ["120 gp, 35 sp, 2d6 arrows", "Torch x3, idol worth 50 gp", "7 cp"],
    "who": [*NAMES, "goblin x2", "bear"],
}
ODD_TEXT = ["", " ", "0", "-1", "9" * 40, "é" * 300, "`*_|", "龍", "a,b", "1d6;1d6"]


class Monkey:
    def __init__(self, table, chance, leave_out=(), only=""):
        """`leave_out` and `only` are the starts of commands' names."""
        self.table, self.chance = table, chance
        self.seats = [table.gm, table.gm, table.ann, table.bob]
        self.commands = [
            each
            for each in table.bot.tree.walk_commands()
            if not isinstance(each, Group)
            and each.qualified_name.startswith(only)
            and not each.qualified_name.startswith(leave_out)
            and not any(p.required and p.type is Kind.attachment for p in each.parameters)
        ]

    async def act(self):
        seat = self.chance.choice(self.seats)
        history = self.table.channel.history(viewer=seat.member)
        controls = [(message, each) for message in history for each in controls_of(message)]
        usable = [pair for pair in controls if not pair[1].get("disabled") and pair[1]["type"] < 4]
        if usable and self.chance.random() < 0.55:
            boards = [pair for pair in usable if not pair[0].flags.ephemeral]
            pool = boards if boards and self.chance.random() < 0.5 else usable[-12:]
            answer = await self._use(seat, *self.chance.choice(pool))
        else:
            answer = await self._type(seat, self.chance.choice(self.commands))
        if answer and (form := answer.result.modal):
            boxes = [label["component"] for label in form["components"]]
            typed = {box["custom_id"]: self._fill(box) for box in boxes}
            await seat.submit(answer, **typed)

    async def _use(self, seat, message, control):
        custom_id = control["custom_id"]
        if custom_id.startswith("bx:undo") or (control.get("label") == "End" and self._often()):
            return None
        if control["type"] == 2:
            return Answer(await seat.member.click(message, custom_id=custom_id))
        count = max(1, self.chance.randint(control.get("min_values", 1), control["max_values"]))
        values = self.chance.sample([option["value"] for option in control["options"]], count)
        return Answer(await seat.member.select(message, values, custom_id=custom_id))

    async def _type(self, seat, command):
        share = min(0.5, 1.5 / (len(command.parameters) or 1))
        options = {}
        for each in command.parameters:
            if each.required or self.chance.random() < share:
                options[each.display_name] = await self._value(seat, command, each)
        given = {key: value for key, value in options.items() if value is not None}
        return await seat.slash(command.qualified_name, **given)

    async def _value(self, seat, command, option):
        if option.choices:
            return self.chance.choice(option.choices).value
        if option.type in (Kind.integer, Kind.number):
            low = -99 if option.min_value is None else option.min_value
            high = 10**9 if option.max_value is None else option.max_value
            number = self.chance.choice([1, 1, 2, 2, 3, 5, 30, low, high])
            return (int if option.type is Kind.integer else float)(min(max(number, low), high))
        if option.type is Kind.string:
            offered = []
            if option.autocomplete:
                offered = await seat.complete(command.qualified_name, option.display_name)
            text = self._text(option.display_name, offered) or "x"
            return text[: option.max_value or 6000].ljust(option.min_value or 0, "x")
        people = [seat.member for seat in self.seats]
        return self.chance.choice(
            {Kind.boolean: [True, False], Kind.user: people}.get(option.type, [None])
        )

    def _fill(self, box):
        kept = box.get("value") if self._often() else None
        return (kept or self._text(box["custom_id"], []) or "x")[: box["max_length"]]

    def _text(self, name, offered):
        likely = offered if offered and self._often() else WORDS.get(name, NAMES + THINGS)
        return self.chance.choice(likely if self.chance.random() < 0.9 else ODD_TEXT)

    def _often(self):
        return self.chance.random() < 0.8
