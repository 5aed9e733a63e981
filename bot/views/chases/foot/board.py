"""The foot chase's board."""

from bot.rules.chases.foot.state import lane_name
from bot.rules.chases.foot.view import FootView, SectionView, TokenView, TurnView
from bot.rules.text import bold, clip, listing, plural, safe, width
from bot.views import style
from bot.views.chases.foot.buttons import controls
from bot.views.chases.foot.picture import picture
from bot.views.reply import Reply, SceneButtons

_SIGNS = {"runner": "🏃", "chaser": "🐺"}
_MOST_PLACE_LINES = 3


def board(view: FootView, keys: SceneButtons) -> Reply:
    embed = style.card(f"🏃 Foot chase · {view.headline}", _summary(view), _colour(view))
    described: list[str] = []
    for section in view.occupied():
        lines = _token_lines(view, view.standing_on(section))
        has_room = len(described) < _MOST_PLACE_LINES
        if section.line and section.line not in described and has_room:
            described.append(section.line)
            lines.insert(0, f"*{safe(section.line)}*")
        style.add_lines(embed, _section_title(section), lines)
    for name, tokens in view.groups_off_track().items():
        style.add_lines(embed, name, _token_lines(view, tokens) or ["Nobody yet."])
    if view.story:
        embed.add_field(name="Just now", value=_recent_lines(view.story), inline=False)
    if not view.in_lobby:
        embed.set_footer(text=_track(view))
    if not view.in_lobby and not view.ended:
        # Last, so that on a phone it shares the screen with the buttons.
        style.add_lines(embed, *_prompt(view))
    files = style.attach_picture(embed, "chase.png", picture(view), _alt_text(view))
    return Reply(embed=embed, rows=controls(view, keys), files=files)


def name_of(who: TokenView) -> str:
    return bold(clip(who.name, 24))


def card_outcome_line(turn: TurnView) -> str:
    """Describe what the current player's card can do."""
    who, verdict = turn.who, turn.verdict
    if not turn.ways:
        return f"Chasers stop on the last section, so the {who.shown} only sets the order."
    cards = f"**{who.shown}**" + (f" + {who.banked} banked" if who.bank else "")
    if verdict.is_equal:
        result = "is equal: moving on earns a second card"
    elif verdict.passes:
        result = "passes"
    elif verdict.total >= verdict.difficulty:
        result = f"lacks a {listing(verdict.missing)} card"
    else:
        result = "falls short"
    return f"{cards} against **{verdict.difficulty}** {result}."


def _colour(view: FootView) -> int:
    if not view.ended:
        return style.NEUTRAL
    return style.outcome_colour(None if view.headline == "Some got away!" else view.party_won)


def _summary(view: FootView) -> str:
    if view.ended:
        return view.outcome or "The GM ended the chase."
    if view.in_lobby:
        terrain = "that the GM describes" if view.terrain == "described" else f"of {view.terrain}"
        lead = f", and the runners start {view.head_start} ahead" if view.head_start else ""
        return (
            f"**{view.length} sections** {terrain}{lead}.\n"
            "Each round you pick a card in secret. Match or beat your section's card to move on; "
            "a lower card is banked towards your next try."
        )
    if view.are_chasers_gone:
        return "**No chaser is left.** The GM can end it here, or play on."
    return ""


def _prompt(view: FootView) -> tuple[str, list[str]]:
    if view.stage == "paused":
        return "▶ The GM is up", ["Everyone left plays by themselves. Press **Next round**."]
    if view.turn is None:
        waiting = listing(name_of(each) for each in view.tokens if each.is_awaited)
        return "▶ Pick your cards", [f"Press **My hand**. Waiting for {waiting}."]
    doing = {
        "bonus": "They matched the card, and may play a second.",
        "action": "They may take one action.",
        "discard": "They may discard a card, and end their turn.",
    }
    lines = [doing.get(view.stage) or card_outcome_line(view.turn)]
    if later := [f"{safe(clip(each.name, 12))} ({each.shown})" for each in view.order[1:]]:
        lines.append(f"Then: {', '.join(later)}")
    return f"▶ {safe(clip(view.turn.who.name, 24))} is up", lines


def _recent_lines(lines: list[str]) -> str:
    while len(lines) > 1 and width("\n".join(lines)) > 1024:
        lines = lines[1:]
    return clip("\n".join(lines), 1024)


def _section_title(section: SectionView) -> str:
    place = f" · {safe(section.place)}" if section.place else ""
    return f"Section {section.label}{place} · needs {section.needs}"


def _token_lines(view: FootView, tokens: list[TokenView]) -> list[str]:
    """A line for each token. Tokens with no details share a line."""
    lines, bare = [], []
    for who in tokens:
        tag = f"{_SIGNS[who.side]}\u00a0`{who.number}`\u00a0{name_of(who)}"
        if facts := _facts(view, who):
            lines.append(" · ".join([tag, *facts]))
        else:
            bare.append(tag)
    return lines + [", ".join(bare[at : at + 10]) for at in range(0, len(bare), 10)]


def _facts(view: FootView, who: TokenView) -> list[str]:
    facts = []
    if view.in_lobby:
        facts = [f"speed {who.speed}", "player" if who.user_id else "NPC"]
    elif who.is_slain:
        facts = ["💀 slain"]
    elif who.status == "in":
        if who.automatic and who.user_id:
            facts.append("on autopilot")
        if view.stage == "picking" and who.is_awaited:
            facts.append(f"⏳ picking from {who.held}")
        if who.bank:
            cards = f" ({' '.join(map(str, who.bank))})" if len(who.bank) < 5 else ""
            facts.append(f"**{who.banked}** banked{cards}")
        if who.advantages:
            facts.append(f"▲ {plural(who.advantages, 'advantage')}")
        if who.disadvantages:
            facts.append(f"▼ {plural(who.disadvantages, 'disadvantage')}")
    return facts


def _track(view: FootView) -> str:
    def shown(section: SectionView) -> str:
        extras = [f"+{section.added}"] * bool(section.added) + list(section.colours)
        turnings = [each for each in map(view.section, section.exits) if each.lane != section.lane]
        extras += [f"to {each.label}" for each in turnings]
        return f"{section.card or '?'}" + (f" ({', '.join(extras)})" if extras else "")

    lines = []
    for lane in view.lanes():
        sections = [each for each in view.sections if each.lane == lane]
        title = f"Lane {lane_name(lane)}, from {sections[0].depth + 1}" if lane else "Track"
        lines.append(f"{title}: {' › '.join(map(shown, sections))}")
    return " | ".join([*lines, f"The GM holds {plural(view.gm_cards, 'card')}"])


def _alt_text(view: FootView) -> str:
    def names(tokens: list[TokenView]) -> str:
        return ", ".join(f"{each.side} {clip(each.name, 16)}" for each in tokens) or "nobody"

    parts = [f"{view.headline.rstrip('!?')}: a track of {view.length} sections"]
    parts += [
        f"Section {each.label}, needing {each.needs}: {names(view.standing_on(each))}"
        for each in view.occupied()
    ]
    parts += [f"{name}: {names(tokens)}" for name, tokens in view.groups_off_track().items()]
    return ". ".join(parts) + "."
