"""A cast, the choice of its targets, and its odds."""

from collections.abc import Sequence
from fractions import Fraction

import discord

from bot.rules.magic.casting import AppliedSpell, Cast, CastResult, SpellTarget
from bot.rules.magic.mishap_effects import MishapResult
from bot.rules.magic.odds import CastOddsTable
from bot.rules.magic.spellbook import format_dice_count, returning_faces
from bot.rules.text import clip, percent, plural, safe
from bot.views import style
from bot.views.damage.harm import harm_reply
from bot.views.reply import Button, Option, Reply, Row, Select, press_id

_MISHAP = 0xE8873A
_VERBS = {"harm": ("Harm", "💥"), "heal": ("Heal", "💚")}


def pool_line(left: int, most: int, held: int = 0) -> str:
    pips = "🟣" * left + "⏳" * held + "⚫" * max(0, most - left - held)
    return f"{pips} **{left}/{most}** magic dice"


def _faces(faces: Sequence[int]) -> str:
    return " ".join(f"` {face} `" for face in faces)


def _dice_returned_text(cast: Cast) -> str:
    if cast.sustained:
        held = f"{format_dice_count(len(cast.faces))} held while it lasts"
        return held if cast.faces else "Sustained"
    back, spent = cast.returning, len(cast.faces) - cast.returning
    parts = [f"{back} returned" * bool(back), f"{spent} spent" * bool(spent)]
    fate = ", ".join(filter(None, parts))
    return f"{fate} · dice return on {returning_faces(cast.returns_on)}" if fate else ""


def cast_reply(casting: CastResult) -> Reply:
    cast = casting.cast
    thrown = [_faces(cast.faces), f"{_faces(cast.extra)} extra" * bool(cast.extra)]
    dice = [f"🎲 {' + '.join(filter(None, thrown))} = **{cast.total}**"]
    if cast.max_pool:
        dice.append(pool_line(cast.pool, cast.max_pool, cast.held))
    if cast.lasts:
        dice.append(f"⏱️ Lasts {cast.lasts}")
    words = [f"> {clip(cast.details, 600)}" * bool(cast.details), clip(cast.text, 3200)]
    text = "\n\n".join(filter(None, words))
    title = safe(cast.spell) or f"{format_dice_count(len(cast.every_face))}, sum {cast.total}"
    notes = (_dice_returned_text(cast), "" if casting.is_known else "not from the spellbook")
    embed = style.card(f"✨ {title}", text, style.MAGIC, " · ".join(filter(None, notes)))
    embed.add_field(name="Dice", value="\n".join(dice))
    at = f" at {', '.join(casting.targets)}" if casting.targets else ""
    embed.set_author(name=clip(f"{cast.who} casts{at}", 200))
    more = [_mishap_embed(cast, cast.trouble)] if cast.trouble else []
    return Reply(embed=embed, more_embeds=more, rows=_buttons(casting))


def _mishap_embed(cast: Cast, trouble: MishapResult) -> discord.Embed:
    is_doom = trouble.kind == "doom"
    faces = cast.every_face
    face = max(faces, key=faces.count)
    matched = {2: "Double", 3: "Triple"}.get(faces.count(face), f"{faces.count(face)} ×")
    text = clip(trouble.text, 1400) or "The GM decides what happens."
    if trouble.returns_on is not None:
        time = trouble.returns_for or "until sleep"
        text += f"\n✅ Now dice return on {returning_faces(trouble.returns_on)} {time}."
    if trouble.lost and trouble.lost_for:
        lost = plural(trouble.lost.count, "magic die", "magic dice")
        text += f"\n✅ {lost} lost {trouble.lost_for}."
    elif trouble.lost:
        text += f"\n✅ {trouble.lost.line()}."
    if trouble.lasts:
        text += f"\n⏱️ On the sheet {trouble.lasts}."
    notes = (f"{matched} {face}", trouble.source, "the spell still works")
    title = f"{'💀' if is_doom else '⚡'} {safe(trouble.title)}"
    colour = style.BAD if is_doom else _MISHAP
    return style.card(title, text, colour, " · ".join(filter(None, notes)))


def _buttons(casting: CastResult) -> list[Row]:
    cast, ticket = casting.cast, casting.ticket_id
    route = "spell_apply" if casting.targets else "spell_aim"
    effects = [
        Button(
            f"{verb} {cast.amount(kind)}",
            press_id(route, ticket, kind),
            "primary" if kind in cast.named else "secondary",
            emoji,
        )
        for kind, (verb, emoji) in _VERBS.items()
        if cast.offers(kind)
    ]
    after = []
    if cast.trouble and cast.trouble.damage:
        label = f"Take {cast.trouble.damage} damage"
        after.append(Button(label, press_id("spell_backlash", ticket), "danger"))
    if cast.sustained:
        after.append(
            Button("End spell", press_id("spell_end", casting.character_id, casting.number))
        )
    effects.append(Button("Cast again", press_id("spells_of", casting.character_id)))
    return [effects, after]


def target_menu(ticket_id: int, kind: str, amount: str, aims: Sequence[SpellTarget]) -> Reply:
    verb, emoji = _VERBS[kind]
    rows = []
    for start in range(0, len(aims), 25):
        options = [Option(each.name, str(each.id), each.state) for each in aims[start : start + 25]]
        label = "More targets" if start else f"{verb} whom?"
        rows.append(
            Select(press_id("spell_apply", ticket_id, kind, start), label, options, most=25)
        )
    text = f"{emoji} {verb} **{safe(amount)}**. Pick everyone whom the spell reaches."
    return Reply(embed=style.card(text=text, colour=style.MAGIC), rows=rows, private=True)


def applied_reply(ticket_id: int, kind: str, applied: AppliedSpell) -> Reply:
    title = f"✨ {safe(applied.spell)}" if applied.spell else ""
    reply = harm_reply(applied.events, title, style.BAD if kind == "harm" else style.GOOD)
    if applied.is_waiting:
        accept = Button("Accept", press_id("spell_apply", ticket_id, kind), "primary")
        reply.rows = [[accept], *reply.rows[:4]]
        reply.content, reply.pings = style.mentions(applied.user_ids), applied.user_ids
    return reply


def short_percent(fraction: Fraction) -> str:
    return percent(float(fraction)).replace("under ", "<").replace("over ", ">")


def odds_reply(outlook: CastOddsTable) -> Reply:
    magic = outlook.magic
    doom = clip(magic.doom_name.capitalize().replace("`", "ˋ"), 8)
    wide = max(6, len(doom))
    lines = [f"MD Mishap {doom:>{wide}} Either  Sum Kept"]
    lines += [
        f"{row.dice:>2} {short_percent(row.mishap):>6} {short_percent(row.doom):>{wide}} "
        f"{short_percent(row.either):>6}"
        f" {float(row.mean_sum):>4.1f} {float(row.mean_kept):>4.1f}"
        for row in outlook.rows()
    ]
    footer = (
        f"d{magic.die}s that return on {returning_faces(outlook.returns_on)}. "
        f"Doubles are a mishap; triples are a {magic.doom_name} instead. "
        "Sum and dice kept are averages."
    )
    embed = style.card(
        "✨ Odds of a cast", "```\n" + "\n".join(lines) + "\n```", style.MAGIC, footer
    )
    return Reply(embed=embed.set_author(name=outlook.who) if outlook.who else embed)
