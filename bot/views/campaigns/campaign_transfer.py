"""Replies about exporting, importing, erasing and forgetting."""

from collections.abc import Mapping

from bot.rules.campaigns import campaign_file
from bot.rules.campaigns.campaign import Campaign
from bot.rules.campaigns.campaign_view import CampaignConfirmation, CampaignImportResult
from bot.rules.text import bold, listing, plural, safe
from bot.views import style
from bot.views.adventuring.buttons import FIND_LOOT
from bot.views.reply import Button, File, Reply, press_id

_COUNTED = {
    "character": "character or monster|characters and monsters",
    "vehicle": "vehicle|vehicles",
    "table": "table|tables",
    "class": "class|classes",
    "clock": "clock|clocks",
    "note": "note|notes",
    "revision": "set of house rules|sets of house rules",
    "roll": "logged roll|logged rolls",
}
_LEFT_BEHIND = {"delve": "exploration|explorations", "loot": "pile of loot|piles of loot"}
_BACKUPS = "The host's backups keep a copy for a while: 7 days as a rule, and up to 30."


def export_reply(name: str, file: File, log_entries: int) -> Reply:
    text = (
        "`/campaign import` opens this on any server. Keep it from the players: it holds hidden "
        "cards, notes and clocks, secret rolls and monsters' numbers."
    )
    if log_entries == campaign_file.MOST_LOG_ENTRIES:
        text += f" It has the log's latest {log_entries:,} entries."
    embed = style.card(safe(name), text)
    return Reply(embed=embed, files=[file], private=True)


def ask_to_replace(question: CampaignConfirmation, arriving: str) -> Reply:
    text = (
        f"Importing {bold(arriving)} replaces all of {_contents_text(question)}. `/undo` "
        "can't bring it "
        "back.\nTo keep both, run `/campaign create` in another channel and import there."
    )
    return _ask("Replace this campaign?", text, "Replace it", "campaign_replace", question)


def ask_to_erase(question: CampaignConfirmation) -> Reply:
    text = f"This deletes all of {_contents_text(question)}. `/undo` can't bring it back."
    return _ask("Erase this campaign?", text, "Erase for good", "campaign_erase", question)


def imported_reply(arrival: CampaignImportResult) -> Reply:
    campaign = arrival.campaign
    held = listing([*_counts(arrival.holds), "its settings", "its log"])
    lines = [f"{bold(campaign.name)} is here: {held}."]
    if campaign.gm_users:
        lines.append(f"It names {plural(len(campaign.gm_users), 'GM')}: see `/campaign settings`.")
    lines += [
        f"A {each.family} goes on in <#{each.channel_id}>."
        for each in arrival.scenes
        if each.channel_id
    ]
    if waiting := sum(not each.channel_id for each in arrival.scenes):
        lines.append(
            f"{plural(waiting, 'open scene has', 'open scenes have')} no channel here yet. "
            "Run `/campaign scenes` where one should go on."
        )
    if arrival.areas_dropped:
        lines.append(
            f"{plural(arrival.areas_dropped, 'area target was', 'area targets were')} for other "
            "channels. `/campaign area` sets one."
        )
    if left := _counts(arrival.left_behind, _LEFT_BEHIND):
        lines.append(f"Left behind in other channels: {listing(left)}.")
    if arrival.has_loot:
        lines.append("There is loot on the floor. **Loot** shows this channel's again.")
    embed = style.card("Imported", style.fit_lines(lines, 4000), style.GOOD)
    return Reply(embed=embed, rows=[[FIND_LOOT]] if arrival.has_loot else [], private=True)


def erased_reply(campaign: Campaign) -> Reply:
    after = (
        "The next command starts a fresh one." if campaign.is_default else "Its channels are free."
    )
    return style.notice(f"{bold(campaign.name)} is erased. {after} {_BACKUPS}", style.QUIET)


def cancelled_reply() -> Reply:
    return style.notice("Cancelled. Nothing was changed.", style.QUIET, private=True)


def ask_to_forget(user_id: int, asked: int) -> Reply:
    text = (
        "This deletes, on **every server**, your characters, their hirelings, your notes and "
        "clocks, whatever else is yours, your rolls, and all that the log says of you. "
        "You leave any open chase or fight. "
        "Messages already posted in Discord stay.\n"
        "It can't be undone. `/character export` saves a character first."
    )
    buttons = [
        Button("Delete my data", press_id("forget", user_id, asked), "danger"),
        Button("Cancel", press_id("forget_cancel")),
    ]
    return Reply(embed=style.card("Forget you?", text, style.BAD), rows=[buttons], private=True)


def forgotten_reply(campaigns: int) -> Reply:
    text = f"Your data is deleted from {plural(campaigns, 'campaign')}. {_BACKUPS}"
    return style.notice(text if campaigns else "Boxcars holds nothing about you.", style.QUIET)


def _ask(title: str, text: str, label: str, route: str, question: CampaignConfirmation) -> Reply:
    buttons = [
        Button("Export it first", press_id("campaign_export")),
        Button(label, press_id(route, question.ticket_id), "danger"),
        Button("Cancel", press_id("campaign_cancel", question.ticket_id)),
    ]
    return Reply(embed=style.card(title, text, style.BAD), rows=[buttons], private=True)


def _contents_text(question: CampaignConfirmation) -> str:
    held = listing([*_counts(question.holds), "its scenes", "its settings", "its log"])
    return f"{bold(question.name)}: {held}"


def _counts(holds: Mapping[str, int], counted: Mapping[str, str] = _COUNTED) -> list[str]:
    return [
        plural(holds[kind], *words.split("|")) for kind, words in counted.items() if holds.get(kind)
    ]
