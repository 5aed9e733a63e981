"""Exports and imports, in steps that keep other servers served.

The sandbox reads and writes the file. An import is stored batch by batch as a campaign of no
server, and one last transaction swaps it in, so it is all or nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import ParamSpec, TypeVar

from bot.frame import erasing, imported_boards
from bot.frame.channel_parents import parents_of
from bot.frame.context import Ctx
from bot.frame.games import GAMES
from bot.play.campaigns import campaign_transfer, import_steps
from bot.play.campaigns.campaign_transfer import CampaignInventory
from bot.play.campaigns.import_steps import CheckedFile, Renumbering
from bot.rules.campaigns import campaign_file
from bot.rules.campaigns.campaign_view import CampaignConfirmation, CampaignImportResult
from bot.rules.errors import Refusal
from bot.store import transfer, uploads
from bot.store.boards import BoardUpdate

P = ParamSpec("P")
R = TypeVar("R")
# The longest steps, writing a whole file and cutting one up, need a few seconds at the limits.
_STEP_SECONDS = 30
# The code for every kind of thing fills the usual allowance, and takes seconds to load again.
_MOST_KEPT_BETWEEN_BATCHES = 110_000_000
# Less than a worker holds once it has decoded a file, so that the batches get a fresh one.
_MOST_KEPT_AROUND_A_FILE = 70_000_000
_busy_servers: set[int | None] = set()


@contextmanager
def one_at_a_time(ctx: Ctx) -> Iterator[None]:
    """Each holds a file in memory."""
    if ctx.caller.guild_id in _busy_servers:
        raise Refusal("An import or export is still running on this server. Try again after it.")
    ctx.throttle()
    _busy_servers.add(ctx.caller.guild_id)
    try:
        yield
    finally:
        _busy_servers.remove(ctx.caller.guild_id)


async def export(ctx: Ctx, campaign_id: int) -> tuple[str, bytes, int]:
    """The file's name and content, and how many log entries it has."""
    path, guild_id = ctx.services.database.path.resolve(), ctx.caller.guild_id or 0
    return await _step(ctx, transfer.export, path, campaign_id, guild_id, ctx.caller.channel_id)


async def read(ctx: Ctx, saved: bytes) -> CheckedFile:
    try:
        pieces = await _step(ctx, campaign_file.split, saved)
        contents = CheckedFile(pieces.header)
        while pieces.things:
            contents.add(*await _batch(ctx, import_steps.check_things, pieces.things.pop(0)))
        contents.finish()
        while pieces.log:
            contents.log.append(await _batch(ctx, import_steps.check_log, pieces.log.pop(0)))
    except Refusal as fault:
        raise Refusal(f"I can't import that file, so nothing has changed.\n{fault}") from None
    return contents


async def ask_to_replace(ctx: Ctx, saved: bytes, held: CampaignInventory) -> CampaignConfirmation:
    database = ctx.services.database
    campaign_id, question = await ctx.play(campaign_transfer.ask_to_replace, held)
    expires = database.clock() + campaign_transfer.CONFIRM_WITHIN
    await uploads.keep(database, campaign_id, question.ticket_id, saved, expires)
    return question


async def drop_spent_uploads(ctx: Ctx) -> None:
    await uploads.sweep(ctx.services.database)


async def bring_in(
    ctx: Ctx, contents: CheckedFile, consent: int | CampaignInventory
) -> CampaignImportResult:
    """Open scenes get their boards once the command has been answered."""
    is_ours = contents.header.server_id == ctx.caller.guild_id
    layout = await parents_of(ctx, contents.channels if is_ours else ())
    channels = await ctx.look(campaign_transfer.channel_map, contents, layout)
    writer = ctx.services.database.writer
    staged_id = await writer.submit(transfer.begin_staging)
    first_id, last_id = contents.campaign.id, contents.header.last_id
    moved_loot = contents.loot_to_move(channels, ctx.caller.channel_id)
    renumbering = Renumbering(staged_id, first_id, last_id, channels, moved_loot)
    try:
        await _stage(ctx, contents, renumbering)
        campaign = await ctx.play(
            campaign_transfer.finish_import, contents, renumbering, layout, consent
        )
    except Exception:
        await writer.submit(partial(transfer.discard, staged_id))
        await erasing.scrub(ctx)
        raise
    await drop_spent_uploads(ctx)
    await erasing.scrub(ctx)
    scenes = renumbering.open_scenes(contents)
    ctx.touched += [BoardUpdate(staged_id, each.id) for each in scenes if each.channel_id]
    areas_dropped = len(contents.campaign.areas) - len(campaign.areas)
    return CampaignImportResult(
        staged_id,
        campaign,
        contents.holds,
        scenes,
        areas_dropped,
        has_loot=any(each.is_unclaimed_loot for each in contents.summaries),
        left_behind=renumbering.left_behind(contents),
    )


async def _stage(ctx: Ctx, contents: CheckedFile, renumbering: Renumbering) -> None:
    database, staged_id = ctx.services.database, renumbering.staged_id
    for bodies in contents.things:
        rows = await _batch(ctx, import_steps.renumber, bodies, renumbering)
        await database.writer.submit(partial(transfer.stage_things, staged_id, rows))
    try_out = partial(
        imported_boards.try_out, database.path.resolve(), staged_id, ctx.caller, GAMES
    )
    after = 0
    while after := await _batch(ctx, try_out, after):
        pass
    for rows in contents.log:
        job = partial(transfer.stage_log, staged_id, rows, renumbering.channels)
        await database.writer.submit(job)


async def _step(ctx: Ctx, job: Callable[P, R], *args: P.args, **named: P.kwargs) -> R:
    """Not metered by the second, since a file within the limits must never be stopped halfway."""
    return await _run(ctx, partial(job, *args, **named), _MOST_KEPT_AROUND_A_FILE)


async def _batch(ctx: Ctx, job: Callable[P, R], *args: P.args, **named: P.kwargs) -> R:
    """One of many small steps, which share a worker."""
    return await _run(ctx, partial(job, *args, **named), _MOST_KEPT_BETWEEN_BATCHES)


async def _run(ctx: Ctx, step: Callable[[], R], most_kept: int) -> R:
    server = ctx.caller.guild_id
    return await ctx.services.sandbox.run(step, _STEP_SECONDS, server, most_kept=most_kept)
