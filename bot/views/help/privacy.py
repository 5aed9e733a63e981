"""/help privacy: what is stored, and the host's policy and support links."""

from dataclasses import dataclass

from bot.rules.text import plural
from bot.views.help import Topic

PRIVACY = Topic("privacy", "Privacy", lambda rules: [])


@dataclass(frozen=True, slots=True)
class Privacy:
    policy_url: str | None = None
    support_url: str | None = None
    journal_days: int = 365

    def lines(self) -> list[str]:
        kept = f"for {plural(self.journal_days, 'day')}" if self.journal_days else "until erased"
        ask = "ask whoever hosts this bot."
        return [
            "In a server, Boxcars stores what is made with it: campaigns, characters, macros, "
            "notes, clocks, loot, fights and chases, "
            "with the ids of the server, its channels, GM roles and players.",
            f"A journal of rolls, changes and whatever is said with `/say`, with display names and "
            f"secret rolls, is kept {kept}.",
            "It can't read messages. It stores nothing for a DM, or for a server where only you "
            "have installed it, and sends nothing to anyone but Discord.",
            "`/forget` erases your data on every server, and `/campaign erase` a campaign. A "
            "server's data goes 30 days after it removes the bot. The host's backups keep a copy "
            "until they are deleted.",
            f"**Privacy policy:** {f'<{self.policy_url}>' if self.policy_url else ask}",
            f"**Report a problem:** {f'<{self.support_url}>' if self.support_url else ask}",
        ]
