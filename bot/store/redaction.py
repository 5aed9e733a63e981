"""Remove one user from a campaign's journal, keeping the others' events and dice."""

import re
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import orjson

from bot.rules.clocks.clock import Clock
from bot.rules.history.log_view import Undone
from bot.store import journal
from bot.store.mentions import Mention

NOBODY = "Someone"
# A Discord id is too long to turn up in a text by chance.
CONCERNS_USER = """(user_id = :user OR instr(users, :user) OR instr(events, :user)
                    OR instr(changes, :user) OR instr(dice, :user))"""
_CONCERNS_THINGS = """(
    EXISTS (SELECT 1 FROM json_each(mentions) WHERE json_extract(value, '$[4]') IN own)
    OR EXISTS (SELECT 1 FROM json_each(changes) WHERE json_extract(value, '$.id') IN own))"""
_STARTS_THE_LINE = re.compile(rf"\W*\*\*{NOBODY}\*\*")


@dataclass(slots=True)
class ErasedUser:
    """A user to be forgotten in one campaign."""

    user_id: int
    campaign_id: int
    # Their characters and vehicles, deleted ones included, and not those that others now own.
    own_ids: set[int] = field(default_factory=set)
    others_ids: set[int] = field(default_factory=set)

    def is_named_by(self, user_id: int, thing_id: int) -> bool:
        is_theirs = user_id == self.user_id and thing_id not in self.others_ids
        return is_theirs or thing_id in self.own_ids


def mentioned_thing_ids(connection: sqlite3.Connection, subject: ErasedUser) -> set[int]:
    rows = connection.execute(
        """SELECT DISTINCT json_extract(value, '$[4]') FROM journal, json_each(mentions)
           WHERE campaign_id = :campaign AND instr(mentions, :user)
           AND json_extract(value, '$[3]') = :user""",
        {"campaign": subject.campaign_id, "user": subject.user_id},
    )
    return {number for (number,) in rows if number}


def entries_concerning(connection: sqlite3.Connection, subject: ErasedUser) -> list[int]:
    own = journal.as_json(list(subject.own_ids))
    rows = connection.execute(
        f"""WITH own AS (SELECT value FROM json_each(:own)) SELECT id FROM journal
            WHERE campaign_id = :campaign AND ({CONCERNS_USER} OR {_CONCERNS_THINGS})
            ORDER BY id""",
        {"campaign": subject.campaign_id, "user": subject.user_id, "own": own},
    )
    return [number for (number,) in rows]


def redact(connection: sqlite3.Connection, entry_id: int, subject: ErasedUser) -> None:
    query = "SELECT user_id, users, events, mentions, changes, dice FROM journal WHERE id = ?"
    if not (row := connection.execute(query, (entry_id,)).fetchone()):
        return
    author, users, events, mentions, changes, dice = row
    # With no list of mentions, there is no telling what an entry calls them.
    if author == subject.user_id or mentions is None or _is_about_a_clock(changes):
        connection.execute("DELETE FROM journal WHERE id = ?", (entry_id,))
        return
    kept, named = _redact_events(orjson.loads(events), orjson.loads(mentions), subject)
    if dice:
        tally = orjson.loads(dice)
        tally.pop(str(subject.user_id), None)
        dice = journal.as_json(tally)
    if changes:  # Its edits may hold their name or bring their things back, so undo ends here.
        journal.unindex(connection, entry_id)
    connection.execute(
        """UPDATE journal SET users = ?, events = ?, mentions = ?, dice = ?, changes = NULL
           WHERE id = ?""",
        (users.replace(f" {subject.user_id} ", " "), kept, named, dice, entry_id),
    )


def _is_about_a_clock(changes: str | None) -> bool:
    """Somebody else's change to a clock concerns a user only where the clock is theirs."""
    return {each["kind"] for each in orjson.loads(changes or "[]")} == {Clock.KIND}


def _redact_events(
    events: list[dict[str, Any]], mentions: Sequence[Mention], subject: ErasedUser
) -> tuple[str, str]:
    """Redact events and mentions. A line about the user goes; one that only names them stays."""
    kept: list[dict[str, Any]] = []
    left: list[Mention] = []
    by_line: dict[int, list[Mention]] = {}
    for mention in sorted(mentions):
        by_line.setdefault(mention[0], []).append(mention)
    for at, event in enumerate(events):
        line, others = _redact_line(event["line"], by_line.get(at, ()), subject)
        is_about_them = line != event["line"] and _STARTS_THE_LINE.match(line)
        # An undo quotes what it took back, which may have been theirs.
        if not is_about_them and event["type"] != Undone.TAG:
            left += [(len(kept), *each) for each in others]
            kept.append(event | {"line": line})
    return journal.as_json(kept), journal.as_json(left)


def _redact_line(
    line: str, mentions: Sequence[Mention], subject: ErasedUser
) -> tuple[str, list[tuple[int, int, int, int]]]:
    """The redacted line, and the new positions of the other names."""

    def without_id(text: str) -> str:
        return re.sub(rf"<@!?{subject.user_id}>|\b{subject.user_id}\b", NOBODY, text)

    text, at, others = "", 0, []
    for _, start, end, user_id, thing_id in mentions:
        text += without_id(line[at:start])
        if subject.is_named_by(user_id, thing_id):
            text += NOBODY
        else:
            user_id = 0 if user_id == subject.user_id else user_id
            others.append((len(text), len(text) + end - start, user_id, thing_id))
            text += line[start:end]
        at = end
    return text + without_id(line[at:]), others
