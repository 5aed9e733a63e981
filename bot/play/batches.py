"""Splitting a change to many sheets into steps, each a short transaction that can be undone."""

from collections.abc import Iterable

from bot.store.summaries import Summary

MOST_SHEETS = 40
MOST_KILOBYTES = 600
MOST_UNSPLIT_MEGABYTES = 1  # for shares and wages, which must be one step


def split(summaries: Iterable[Summary]) -> list[list[int]]:
    """Their ids, in order. An ordinary party is one batch."""
    batches: list[list[int]] = []
    size = 0
    for each in summaries:
        size += each.kilobytes
        if not batches or len(batches[-1]) == MOST_SHEETS or size > MOST_KILOBYTES:
            batches.append([])
            size = each.kilobytes
        batches[-1].append(each.id)
    return batches


def first(summaries: Iterable[Summary]) -> list[int]:
    return next(iter(split(summaries)), [])
