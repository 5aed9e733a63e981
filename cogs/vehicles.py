"""/vehicle."""

from typing import Annotated, Literal

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame.autocompletion import names_from, one_of, titles_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.play.vehicles import cargo, vehicle_actions
from bot.play.vehicles.vehicle_actions import VehicleDetails, VehicleEdit
from bot.rules.abilities import ABILITIES, read_ability
from bot.rules.checks.check_request import Ask
from bot.rules.checks.check_results import CheckResult
from bot.rules.errors import Refusal
from bot.rules.sheets.items import MOST_COUNT, MOST_SLOTS
from bot.rules.vehicles.driving import MOST_MILES
from bot.rules.vehicles.vehicle import MOST_HULL, Vehicle
from bot.views import style
from bot.views.checks.checks import check_reply
from bot.views.reply import Form, Input, Reply, press_id
from bot.views.vehicles.vehicles import card, report

_carried = names_from(cargo.carried_names, "character")
_stowed = names_from(cargo.cargo_names, "vehicle")
_vehicles = titles_of(Vehicle.KIND)
SCORES = "STR DEX CON, or all six for one that thinks"
CargoCount = Annotated[Range[int, 1, MOST_COUNT] | None, "How many; the whole stack if left out"]
WhichVehicle = Annotated[str | None, "Which; the one you are aboard if left out", _vehicles]


def _card(shown: VehicleDetails, page: int = 0) -> Reply:
    return card(shown.vehicle, shown.rules, shown.crew, page)


class Vehicles(Cog):
    @command("vehicle create", "Make a vehicle, with a full tank")
    async def create(
        self,
        ctx: Ctx,
        name: Annotated[str, "Its name"],
        size: Annotated[Range[int, 1, 4], "1 motorcycle, 2 sedan, 3 van, 4 bus"],
        thinking: Annotated[bool, "A thinking vehicle has all six abilities"] = False,
        scores: Annotated[str | None, f"{SCORES}; rolled if left out"] = None,
    ) -> None:
        await ctx.send(_card(await ctx.play(vehicle_actions.create, name, size, thinking, scores)))

    @command("vehicle show", "Its hull, fuel, crew and cargo")
    async def show(self, ctx: Ctx, vehicle: WhichVehicle = None) -> None:
        await ctx.send(_card(await ctx.look(vehicle_actions.show, vehicle)))

    @route("vehicle_page")
    async def page(self, ctx: Ctx, vehicle_id: int, number: int) -> None:
        await ctx.update(_card(await ctx.look(vehicle_actions.show, vehicle_id), number))

    @command("vehicle drive", "Make a journey, rolling for fuel")
    async def drive(
        self,
        ctx: Ctx,
        miles: Annotated[Range[int, 1, MOST_MILES], "How far"],
        vehicle: WhichVehicle = None,
    ) -> None:
        await ctx.send(report(*await ctx.play(vehicle_actions.drive, vehicle, miles)))

    @route("vehicle_drive")
    async def ask_how_far(self, ctx: Ctx, vehicle_id: int) -> None:
        miles = Input("miles", "How many miles?", hint="25", most=20)
        await ctx.ask(Form(press_id("vehicle_miles", vehicle_id), "Drive", [miles]))

    @route("vehicle_miles")
    async def drive_typed(self, ctx: Ctx, vehicle_id: int) -> None:
        miles = ctx.fields["miles"].lower().replace(",", "").rstrip("miles. ").strip()
        if not (miles.isdecimal() and 1 <= int(miles) <= MOST_MILES):
            raise Refusal(f"Type a whole number of miles from 1 to {MOST_MILES:,}, like `60`.")
        await ctx.send(report(*await ctx.play(vehicle_actions.drive, vehicle_id, int(miles))))

    @command("vehicle refuel", "Pour in a canister from its cargo or your sheet")
    async def refuel(
        self,
        ctx: Ctx,
        canisters: Annotated[Range[int, 1, 4], "How many; 1 if left out"] = 1,
        vehicle: WhichVehicle = None,
        character: Annotated[
            str | None, "Whose canister; the cargo's, then yours, if left out"
        ] = None,
    ) -> None:
        result = await ctx.play(vehicle_actions.refuel, vehicle, canisters, character)
        await ctx.send(report(*result))

    @command("vehicle repair", "A day's work, with materials, mends the axle or 1 hull")
    async def repair(
        self,
        ctx: Ctx,
        days: Annotated[Range[int, 1, MOST_HULL], "How many; 1 if left out"] = 1,
        vehicle: WhichVehicle = None,
    ) -> None:
        await ctx.send(report(*await ctx.play(vehicle_actions.repair, vehicle, days)))

    @command("vehicle board", "Get aboard")
    async def board(
        self,
        ctx: Ctx,
        vehicle: Annotated[str | None, "Which, if there are several", _vehicles] = None,
        character: str | None = None,
    ) -> None:
        await ctx.send(style.events_reply(await ctx.play(cargo.board, vehicle, character)))

    @route("vehicle_board")
    async def board_pressed(self, ctx: Ctx, vehicle_id: int) -> None:
        await ctx.play(cargo.board, vehicle_id, None)
        await self.page(ctx, vehicle_id, 0)

    @command("vehicle leave", "Get off")
    async def leave(self, ctx: Ctx, character: str | None = None) -> None:
        await ctx.send(style.events_reply(await ctx.play(cargo.leave, character)))

    @route("vehicle_leave")
    async def leave_pressed(self, ctx: Ctx, vehicle_id: int) -> None:
        await ctx.play(cargo.leave, None, vehicle_id)
        await self.page(ctx, vehicle_id, 0)

    @command("vehicle load", "Stow an item from a sheet, or something found")
    async def load(
        self,
        ctx: Ctx,
        item: Annotated[str, "What", _carried],
        count: CargoCount = None,
        slots: Annotated[
            Range[int, 0, MOST_SLOTS] | None, "For something on no sheet: the slots that each fills"
        ] = None,
        vehicle: WhichVehicle = None,
        character: str | None = None,
    ) -> None:
        events = await ctx.play(cargo.load, vehicle, item, count, slots, character)
        await ctx.send(style.events_reply(events))

    @command("vehicle unload", "Take cargo onto a sheet, or dump it")
    async def unload(
        self,
        ctx: Ctx,
        item: Annotated[str, "What", _stowed],
        count: CargoCount = None,
        dump: Annotated[bool, "Leave it by the road"] = False,
        vehicle: WhichVehicle = None,
        character: str | None = None,
    ) -> None:
        events = await ctx.play(cargo.unload, vehicle, item, count, character, dump)
        await ctx.send(style.events_reply(events))

    @command("vehicle check", "Check one of the vehicle's own abilities")
    async def check(
        self,
        ctx: Ctx,
        ability: Annotated[
            str, "STR, DEX or CON; any, if it thinks", one_of(map(str.upper, ABILITIES))
        ],
        edge: Annotated[Literal["advantage", "disadvantage"] | None, "Roll twice"] = None,
        dc: Annotated[Range[int, -100, 1000] | None, "The target"] = None,
        vehicle: WhichVehicle = None,
    ) -> None:
        ask = Ask(read_ability(ability), dc=dc).tilted(edge, None)
        result = await ctx.play(vehicle_actions.check, vehicle, ask)
        await ctx.send(check_reply(CheckResult(checked=result)))

    @command("vehicle edit", "Change a vehicle (its owner or a GM)")
    async def edit(
        self,
        ctx: Ctx,
        vehicle: WhichVehicle = None,
        name: Annotated[str | None, "A new name"] = None,
        ac: Annotated[
            Range[int, 0, 100] | None, "GM only; 0 goes back to what its size gives"
        ] = None,
        scores: Annotated[str | None, SCORES] = None,
        max_hull: Annotated[Range[int, 1, MOST_HULL] | None, "Its hull when whole"] = None,
        fuel: Annotated[
            Literal["empty", "d4", "d6", "d8", "d10"] | None, "Its fuel die now"
        ] = None,
        thinking: Annotated[bool | None, "Whether it has all six abilities"] = None,
    ) -> None:
        sides = None if fuel is None else 0 if fuel == "empty" else int(fuel[1:])
        changes = VehicleEdit(name, ac, scores, max_hull, sides, thinking)
        await ctx.send(_card(await ctx.play(vehicle_actions.edit, vehicle, changes)))

    @command("vehicle delete", "Scrap a vehicle (its owner or a GM)")
    async def delete(self, ctx: Ctx, vehicle: Annotated[str, "Which", _vehicles]) -> None:
        [scrapped] = await ctx.play(vehicle_actions.delete, vehicle)
        await ctx.send(style.notice(f"{scrapped.line()} `/undo` brings it back.", style.QUIET))


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Vehicles())
