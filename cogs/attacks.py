"""/attack, /defend, /odds attack, and the Attack buttons of sheets, fights and chases."""

from typing import Annotated

from discord.app_commands import Range
from discord.ext.commands import AutoShardedBot, Cog

from bot.frame import attack_messages, odds_executor
from bot.frame.autocompletion import names_from, one_of
from bot.frame.commands import command
from bot.frame.components import route
from bot.frame.context import Ctx
from bot.frame.options import Only, OptionGroup, Without
from bot.play.attacks import (
    attacking,
    defence,
    menu,
    messages,
    planning,
    quick_attacks,
    reactions,
    turn_end,
    weapon_upkeep,
)
from bot.rules.abilities import ABILITIES, read_ability
from bot.rules.attacks import odds
from bot.rules.attacks.attack_options import MOST_ATTACKS, AttackOptions, DamageKind, Distance
from bot.rules.attacks.attack_view import AttackApprovalView, AttackMenuView, AttackView
from bot.rules.attacks.notches import DECLARED_SITUATIONS
from bot.rules.checks.check_request import Edge
from bot.rules.errors import Refusal
from bot.rules.events import TextEvent
from bot.views import style
from bot.views.attacks.attack_menu import menu_reply, used_menu_reply
from bot.views.attacks.attack_odds import odds_reply
from bot.views.attacks.attacks import attack_reply
from cogs.common import announce, target_lists

_weapons = names_from(weapon_upkeep.weapon_names, "character")
Words = Range[str, 1, 600]
_MOST_POSTED = 3  # by one press of Defend; the messages of earlier attacks are only edited


_abilities = one_of(ability.upper() for ability in ABILITIES)
_situations = one_of(DECLARED_SITUATIONS)
_FOR_DEFENCE = Only(
    "ability", "edge", "character", "modifier", "dc", "difficulty", "damage",
    "hero", "skill", "fits", "situation", "kind", "large", "armour",
)  # fmt: skip


class CombatOptions(OptionGroup):
    weapon: Annotated[
        Words | None, "From the sheet, by name or as dice; the one in hand if left out", _weapons
    ] = None
    target: Annotated[str | None, "Whom; several with commas, the main one first", target_lists] = (
        None
    )
    edge: Annotated[Edge | None, "Roll twice, and keep the better or worse"] = None
    character: str | None = None
    modifier: Annotated[Range[int, -100, 100] | None, "Added to the roll"] = None
    dc: Annotated[Range[int, -100, 1000] | None, "A number to reach, in place of the usual one"] = (
        None
    )
    difficulty: Annotated[str | None, "easy, hard, or a named difficulty"] = None
    ability: Annotated[
        str | None, "The ability that is rolled, if not the usual one", _abilities
    ] = None
    range_: Annotated[Distance | None, "How far off the target is, for guns"] = None
    attacks: Annotated[Range[int, 1, MOST_ATTACKS] | None, "How many attacks"] = None
    paired: Annotated[bool | None, "Fire two pistols; yes if you carry two"] = None
    perfect: Annotated[bool | None, "Your weapon is the perfect tool here"] = None
    gambit: Annotated[
        Words | None, "An extra effect for a hit; with ; between, one for each attack"
    ] = None
    price: Annotated[Words | None, "What the gambit costs on a miss"] = None
    situation: Annotated[
        Words | None, "For notches: flanking, nemesis, screaming, charging", _situations
    ] = None
    allies: Annotated[
        Range[int, 0, 20] | None, "Others in melee with the target; counted for you in a fight"
    ] = None
    hero: Annotated[bool | None, "Spend a hero point for the better of two rolls"] = None
    skill: Annotated[str | None, "A skill that applies"] = None
    fits: Annotated[bool | None, "It fits the character's description"] = None
    kind: Annotated[DamageKind | None, "Magic or lightning, which armour doesn't stop"] = None
    large: Annotated[bool | None, "A large attack, worse for the exposed; yes for a slow one"] = (
        None
    )
    armour: Annotated[bool | None, "Whether the defender's armour helps here"] = None
    damage: Annotated[Words | None, "What a failure costs, where no attack is waiting"] = None

    def for_rules(self) -> AttackOptions:
        ability = read_ability(self.ability) if self.ability else None
        given = vars(self) | {"ability": ability, "distance": self.range_}
        stated = (key for key in AttackOptions.model_fields if given.get(key) is not None)
        return AttackOptions.model_validate({key: given[key] for key in stated})


async def _post(ctx: Ctx, made: AttackView | AttackApprovalView) -> None:
    if isinstance(made, AttackApprovalView):
        await ctx.send(attack_reply(made))
        return
    await attack_messages.post(ctx, [made])
    await announce(ctx, made.announced)


async def _choose(ctx: Ctx, attack_id: int, strike: int, choice: str) -> None:
    made = await ctx.play(reactions.choose, attack_id, strike, choice)
    await attack_messages.redraw_after_press(ctx, attack_id)
    await announce(ctx, made.announced)


async def _strike(ctx: Ctx, ticket_id: int, target_ids: list[int]) -> None:
    made, following = await ctx.play(menu.attack_from_menu, ticket_id, target_ids)
    await ctx.update(
        menu_reply(following)
        if isinstance(following, AttackMenuView)
        else used_menu_reply(following)
    )
    await _post(ctx, made)


class Attacks(Cog):
    @command("attack", "Attack: the roll, the damage and what it does")
    async def attack(self, ctx: Ctx, options: Annotated[CombatOptions, Without("damage")]) -> None:
        order = options.for_rules()
        made = await ctx.play(attacking.attack, options.character, options.target, order)
        await _post(ctx, made)

    @command("defend", "Defend against the attack that waits for you, or roll a defence")
    async def defend(self, ctx: Ctx, options: Annotated[CombatOptions, _FOR_DEFENCE]) -> None:
        own = options.for_rules()
        made = await ctx.play(defence.defend, options.character, own, options.damage)
        await attack_messages.post_again(ctx, made)
        await announce(ctx, made.announced)

    @command("odds attack", "An attack's chance to hit and expected damage")
    async def odds_attack(
        self, ctx: Ctx, options: Annotated[CombatOptions, Without("gambit", "price", "damage")]
    ) -> None:
        planned, prospects = await ctx.look(
            planning.plan_for_odds, options.character, options.target, options.for_rules()
        )
        ctx.private = planning.shows_secrets(planned, prospects)
        blows = await odds_executor.calculate(
            ctx.caller.user_id,
            lambda budget: odds.blow_odds(prospects, budget),
            ctx.meter(odds.blow_odds),
        )
        who, weapon = planned.attacker.name, planned.weapon.name
        await ctx.send(odds_reply(who, weapon, blows, ctx.private, planned.notes))

    @route("quick_attack")
    async def quick_attack(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        await _post(ctx, await ctx.play(quick_attacks.quick_attack, scene_id, phase))

    @route("foes_attack")
    async def foes_attack(self, ctx: Ctx, scene_id: int, phase: int) -> None:
        made, announced = await ctx.play(quick_attacks.foes_attack, scene_id, phase)
        if made:
            await attack_messages.post(ctx, made)
        else:
            text = "No foe had an attack left to make, so their turn is over."
            await ctx.send(style.notice(text, style.QUIET, private=True))
        await announce(ctx, announced)

    @route("attack_done")
    async def end_turn(self, ctx: Ctx, attack_id: int) -> None:
        made = await ctx.play(turn_end.end_pressed, attack_id)
        await attack_messages.redraw_after_press(ctx, attack_id)
        await announce(ctx, made.announced)

    @route("defend_all")
    async def defend_all(self, ctx: Ctx, scene_id: int, _phase: int) -> None:
        rolled = await ctx.play(defence.defend_all, scene_id)
        for made in rolled[-_MOST_POSTED:]:
            await attack_messages.post_again(ctx, made)
        await attack_messages.redraw(ctx, [each.attack.id for each in rolled[:-_MOST_POSTED]])
        await announce(ctx, [event for each in rolled for event in each.announced])

    @route("defend")
    async def defend_pressed(self, ctx: Ctx, attack_id: int, whose: str) -> None:
        try:
            rolled = await ctx.play(defence.defend_pressed, attack_id, whose == "rest")
        except Refusal:
            # A deadline may have rolled it, and left the message behind.
            await attack_messages.redraw(ctx, [attack_id])
            raise
        await attack_messages.redraw_after_press(ctx, attack_id)
        key = await ctx.look(messages.key_of, attack_id)
        others = [each.attack.id for each in rolled if each.attack.message_key != key]
        await attack_messages.redraw(ctx, others)
        await announce(ctx, [event for each in rolled for event in each.announced])

    @route("blow")
    async def chosen(self, ctx: Ctx, attack_id: int, strike: int, choice: str) -> None:
        await _choose(ctx, attack_id, strike, choice)

    @route("blow_among")
    async def chosen_among(self, ctx: Ctx, _list: int) -> None:
        attack_id, strike, choice = ctx.values[0].split(":")
        await _choose(ctx, int(attack_id), int(strike), choice)

    @route("allow")
    async def allow(self, ctx: Ctx, ticket_id: int, answer: str) -> None:
        made = await ctx.play(attacking.answer_consent, ticket_id, answer == "yes")
        await ctx.update(
            style.events_reply([made]) if isinstance(made, TextEvent) else attack_reply(made)
        )
        if isinstance(made, AttackView):
            await ctx.play(messages.record, made.attack.id, ctx.message_id)

    @route("attack_as")
    async def attack_as(self, ctx: Ctx, character_id: int) -> None:
        await ctx.send(menu_reply(await ctx.play(menu.for_character, character_id)))

    @route("attack_menu")
    async def attack_menu(self, ctx: Ctx, scene_id: int, character_id: int = 0) -> None:
        await ctx.send(menu_reply(await ctx.play(menu.for_scene, scene_id, character_id)))

    @route("attack_pick")
    async def pick(self, ctx: Ctx, ticket_id: int, what: str, value: str = "") -> None:
        changed = await ctx.play(menu.change, ticket_id, what, value or ctx.values[0])
        await ctx.update(menu_reply(changed))

    @route("attack_at")
    async def attack_at(self, ctx: Ctx, ticket_id: int, target_id: int = 0) -> None:
        await _strike(ctx, ticket_id, [target_id])

    @route("attack_among")
    async def attack_among(self, ctx: Ctx, ticket_id: int, _list: int) -> None:
        await _strike(ctx, ticket_id, [int(value) for value in ctx.values])


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(Attacks())
