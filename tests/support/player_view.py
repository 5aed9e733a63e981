"""Records all that one player can see of a game, so that two games can be compared."""

import json
import re
from hashlib import sha256

from discord import AppCommandOptionType as Kind
from discord.app_commands import Group

from bot.store.transaction import ID_BITS

# Discord's ids, and those of the journal, which every server shares.
_SERIAL_NUMBERS = re.compile(r"\d{15,}|(?<=bx:undo:)\d+")
_UNDO_CHOICES = re.compile(r'(?<="value": ")\d+')
_THING_IDS = re.compile(r'"(?:custom_id|value)": "(?:bx:[^"]*|\d+)"')


class PlayerView:
    """Steps go through `slash`, `click` and `submit`, each with dice that no other step moves."""

    def __init__(self, player, with_ids=True):
        self.player, self.table, self.with_ids = player, player.table, with_ids
        self.steps = []
        self._messages = {}

    async def slash(self, seat, command, /, faces=(), **options):
        answer = await self._step(seat, f"/{command}", seat.slash(command, **options), faces)
        first = answer.result.response
        if seat is self.player or (first and not first.ephemeral):
            self._see(options)  # Discord shows them to whoever can see the first answer.
        return answer

    async def click(self, seat, message, label, dice=()):
        return await self._step(seat, label, seat.click(message, label), dice)

    async def submit(self, seat, form, **fields):
        return await self._step(seat, "a form", seat.submit(form, **fields), ())

    async def complete_everything(self):
        for command in commands_of(self.table):
            for option in (each.display_name for each in command.parameters if each.autocomplete):
                self.steps.append((f"completing /{command.qualified_name} {option}", []))
                self._see(await self.player.complete(command.qualified_name, option))

    async def _step(self, seat, name, action, dice):
        self.table.rng._source.seed(len(self.steps))
        self.table.script(*dice)
        self.table.now += 10
        answer = await action
        self.steps.append((name, []))
        if seat is self.player:
            self._see(answer.result.modal)
        stored = self.table.env.backend.messages.get(self.player.channel.id, {})
        now = {
            n: self._describe(each) for n, each in stored.items() if each.visible_to(self.player.id)
        }
        self._see(["deleted" for number in self._messages if number not in now])
        for number, message in sorted(now.items()):
            if message != self._messages.get(number):
                self._see(message)
        self._messages = now
        return answer

    def _describe(self, message):
        cdn = self.table.env.backend.cdn
        files = [
            (each["filename"], each.get("description"), _readable(cdn.get(each["url"])))
            for each in message.attachments
        ]
        pings = message.ping_user_ids, message.ping_role_ids
        edited = bool(message.edited_timestamp)
        return [message.content, message.embeds, message.components, files, pings, edited]

    def _see(self, what):
        text = _SERIAL_NUMBERS.sub("#", json.dumps(what, ensure_ascii=False))
        text = _UNDO_CHOICES.sub("#", text) if "bx:undo_pick" in text else text
        text = _THING_IDS.sub(lambda found: re.sub(r"\d{8,}", self._own_id, found[0]), text)
        self.steps[-1][1].append(text)

    def _own_id(self, found):
        """Each campaign numbers its things from a different start."""
        return str(int(found[0]) % 2**ID_BITS) if self.with_ids else "#"


def _readable(data):
    return sha256(data).hexdigest() if data.startswith(b"\x89PNG") else data.decode()


def commands_of(table):
    return [each for each in table.bot.tree.walk_commands() if not isinstance(each, Group)]


def every_way_to_type(table, text, only=None):
    """Each command, with this text in each option that takes any, and the least that it needs."""
    for command in commands_of(table):
        needed = [each for each in command.parameters if each.required]
        if all(each.type in (Kind.string, Kind.integer) for each in needed):
            least = {each.display_name: _plain_value(each) for each in needed}
            for each in command.parameters:
                is_wanted = only is None or each.display_name in only
                if is_wanted and each.type is Kind.string and not each.choices:
                    yield command.qualified_name, least | {each.display_name: text}


def _plain_value(option):
    if option.choices:
        return option.choices[0].value
    if option.type is Kind.integer:
        return max(1, option.min_value or 1)
    likely = {"ability": "str", "dice": "1d20+str", "name": "Torch", "item": "Torch"}
    return likely.get(option.display_name, "1")
