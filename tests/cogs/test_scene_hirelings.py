"""Hirelings follow their employers into fights and chases."""

from dataclasses import replace

import pytest

from bot.play.chases.foot import shared
from bot.rules.scene import Scene
from tests.support.fights import FAIL, PASS, press, up
from tests.support.hired import hire
from tests.support.table import labels_of, text_of

COMMANDS = ["combat start", "chase start", "chase foot", "chase race"]


@pytest.fixture(autouse=True)
async def party(table):
    await table.ann.create("Rogal")
    await table.bob.create("Mira")
    await hire(table, "Rogal", "Nib")
    await hire(table, "Mira", "Mule")


async def scene(table):
    [found] = await table.look(lambda tx: tx.under_slot(Scene, "scene:"))
    return found


async def players(table):
    return {each.text: each.user_id for each in (await scene(table)).names() if each.user_id}


def joins(board):
    return [each for each in labels_of(board) if each.startswith("Join")]


@pytest.mark.parametrize("command", COMMANDS)
async def test_they_come_with_join_and_with_bring_the_party(table, command):
    ann, bob = table.ann.id, table.bob.id
    board = (await table.gm.slash(command)).message
    await table.ann.click(board, joins(board)[0])
    assert await players(table) == {"Rogal": ann, "Nib": ann}
    await table.gm.click(board, "Bring the party")
    assert await players(table) == {"Rogal": ann, "Nib": ann, "Mira": bob, "Mule": bob}
    await hire(table, "Rogal", "Tam")
    await table.gm.click(board, "Bring the party")
    assert "Tam" in await players(table)
    assert "whole party is already" in (await table.gm.click(board, "Bring the party")).text


async def test_they_change_sides_with_their_employer_in_a_foot_chase(table):
    board = (await table.gm.slash("chase foot")).message
    for label in joins(board):
        await table.ann.click(board, label)
    assert [each.side for each in (await scene(table)).participants if each.user_id] == [
        "chaser",
        "chaser",
    ]


async def test_the_employers_player_attacks_with_them(table):
    await table.gm.slash("combat start", foes="goblin")
    await press(table.ann, "Join")
    table.script(PASS, PASS)
    await press(table.gm, "Begin")
    assert "It isn't your turn" in (await press(table.bob, "Quick attack")).text
    for name in "Rogal", "Nib":
        table.script(FAIL + 1)
        assert name in (await press(table.ann, "Quick attack")).text
    assert await up(table) == ["goblin"]


async def test_one_press_runs_for_both_in_a_chase(table):
    table.script(4, 4)
    board = (await table.gm.slash("chase start")).message
    await table.ann.click(board, "Join")
    await table.gm.click(board, "Begin")
    table.script(FAIL, FAIL, 1, 2)
    await table.ann.click(board, "Run")
    assert "❌ **Nib**" in text_of(board) and (await scene(table)).round == 2


async def test_the_employers_player_picks_a_pace_for_each_in_a_race(table):
    board = (await table.gm.slash("chase race", npcs="Hound")).message
    await table.ann.click(board, "Join")
    await table.gm.click(board, "Begin")
    for waiting in ["Rogal", "Nib"], ["Nib"]:
        assert [each.name for each in (await scene(table)).undecided()] == waiting
        assert not (await table.ann.click(board, labels_of(board)[0])).refused


async def test_the_employers_player_holds_their_hand_in_a_foot_chase(table):
    board = (await table.gm.slash("chase foot", npcs="Hound")).message
    await table.ann.click(board, joins(board)[0])
    await table.gm.click(board, "Begin")
    chase = await scene(table)
    held = await table.look(lambda tx: hands_of(tx, table.ann.id, chase.id))
    assert held == ["Rogal", "Nib"]


def hands_of(tx, user_id, scene_id):
    tx.caller = replace(tx.caller, user_id=user_id, manages_server=False)
    return [each.name for each in shared.own_participants(tx, tx.get(Scene, scene_id)) if each.hand]
