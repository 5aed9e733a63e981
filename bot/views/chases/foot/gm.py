"""The GM's private controls in a foot chase."""

from typing import get_args

from bot.rules.chases.foot import track
from bot.rules.chases.foot.places import PLACE_LINE_LENGTH, PLACE_NAME_LENGTH
from bot.rules.chases.foot.state import (
    FEWEST_SECTIONS,
    MOST_HEAD_START,
    MOST_SECTIONS,
    MOST_SPEED,
    FootChase,
    Participant,
    Section,
    Terrain,
    colour_of,
    lane_name,
)
from bot.rules.text import plural, safe
from bot.views import style
from bot.views.chases.foot.cards import (
    CaptionedCard,
    card_options,
    card_rows,
    sorted_cards,
    with_picture,
)
from bot.views.reply import (
    Button,
    Form,
    Input,
    Option,
    Reply,
    Row,
    SceneButtons,
    Select,
    Style,
    press_id,
    select_rows,
)

_TITLE = "🎩 Foot chase: the GM"


def main_panel(chase: FootChase) -> Reply:
    if chase.ended:
        return style.notice("The chase is over.", style.QUIET, private=True)
    rows: list[Row] = []
    if chase.participants:
        people = [
            Option(f"{p.number} · {p.title}", str(p.number), _participant_summary(p))
            for p in chase.participants
        ]
        rows.append(Select(press_id("foot_gm_who", chase.id), "Somebody…", people))
    add = Button("Add NPCs", press_id("foot_npcs", chase.id))
    if chase.stage == "lobby":
        text = "Set the chase up here. Pick somebody to change their side or speed, or play them."
        lay = Button("Lay the track", press_id("foot_deal", chase.id))
        return _panel(text, [*rows, *_settings(chase), [lay, add]])
    options = [
        Option(_label(each), str(each.key), _requirement_text(each)) for each in chase.sections
    ]
    rows += select_rows(lambda at: press_id("foot_gm_section", chase.id, at), "A section…", options)
    lines = [
        "Pick **somebody** to give an advantage or disadvantage, catch, play or remove them. "
        "Pick **a section** to play a card on it, describe it, or split or join lanes.",
        *(_lane_line(chase, lane) for lane in sorted({each.lane for each in chase.sections})),
        _hand_line(chase),
    ]
    reply = _panel("\n".join(lines), [*rows, [add]])
    return with_picture(reply, {"": [*map(CaptionedCard, sorted_cards(chase.gm_hand))]})


def track_setup_panel(chase: FootChase, keys: SceneButtons) -> Reply:
    left = chase.length - len(chase.laid)
    lines = [
        f"Press the card for section **{len(chase.laid) + 1}** of {chase.length}. A high card is "
        "a hard section. **Begin** lays any that are left at random."
        if left
        else "The track is laid. You keep the other cards, to spend on sections.",
        f"Track: {' › '.join([*map(str, chase.laid), *'?' * left])}",
        _hand_line(chase),
    ]
    hand = sorted_cards(chase.gm_hand)[::-1]
    rows = card_rows(hand, _change_id("foot_lay", chase), "Lay…") if left else []
    back = Button("Take back", _change_id("foot_unlay", chase), disabled=not chase.laid)
    rows.append([Button("Begin", keys.id("foot_begin"), "primary"), back, _back(chase)])
    laid = [CaptionedCard(card, str(at)) for at, card in enumerate(chase.laid, 1)]
    groups = {"The track": laid, "Your hand": [*map(CaptionedCard, hand)]}
    return with_picture(_panel("\n".join(lines), rows), groups)


def participant_panel(chase: FootChase, number: int) -> Reply:
    who = next((each for each in chase.participants if each.number == number), None)
    if who is None or chase.ended:
        return main_panel(chase)

    def button(label: str, verb: str, look: Style = "secondary") -> Button:
        return Button(label, _change_id("foot_gm_do", chase, number, verb), look)

    if chase.stage == "lobby":
        first = [button("Change side", "side")]
    elif who.status == "in":
        first = [
            button("Advantage", "help", "success"),
            button("Disadvantage", "hinder", "primary"),
            button("Caught" if who.side == "runner" else "Out", "stop", "danger"),
            Button("Their hand", press_id("foot_hand", chase.id, number)),
        ]
    else:
        first = [] if who.status == "escaped" else [button("Back in", "back", "success")]
    if who.automatic:
        second = [button("Hand back" if who.user_id else "Take over", "manual")]
    else:
        second = [button("Play automatically", "automatic")]
    if not who.user_id:
        fresh, keep = button("Fresh cards", "fresh"), button("Keep a hand", "keep")
        second.append(fresh if who.keeps_hand else keep)
    speeds = [
        Option(f"Speed score {score}", str(score), chosen=score == who.speed)
        for score in range(1, MOST_SPEED + 1)
    ]
    speed = Select(_change_id("foot_gm_do", chase, number, "speed"), "Speed score", speeds)
    edges = f"{plural(who.advantages, 'advantage')}, {plural(who.disadvantages, 'disadvantage')}"
    text = f"{who.named}: {_participant_summary(who)}." + (
        f"\nNext round: {edges}." if chase.round else ""
    )
    return _panel(
        text, [first, second, speed, [_back(chase), button("Remove", "remove", "danger")]]
    )


def section_panel(chase: FootChase, key: int) -> Reply:
    section = next((each for each in chase.sections if each.key == key), None)
    if section is None or chase.ended:
        return main_panel(chase)

    def change_id(verb: str) -> str:
        return _change_id("foot_gm_track", chase, key, verb)

    values = card_options(chase.gm_hand, lambda card: f"Difficulty +{card.rank}")
    colours = card_options(
        [card for card in chase.gm_hand if colour_of(card) not in section.colours],
        lambda card: f"Passing needs a {colour_of(card)} card",
    )
    joins = [Option(_label(each), str(each.key)) for each in track.joinable(chase, section)]
    selects = [
        Select(change_id("value"), "Add a card's value…", values),
        Select(change_id("colour"), "Require a card's colour…", colours),
        Select(change_id("join"), "Join lanes: lead it into…", joins),
    ]
    describe = press_id("foot_gm_describe", chase.id, key)
    buttons = [
        Button("Describe", describe, disabled=not section.face_up),
        Button("Open a lane here", change_id("split"), disabled=not section.exits),
        _back(chase),
    ]
    onward = ", ".join(chase.section(each).label for each in section.exits) or "the finish"
    lines = [
        f"**{safe(_label(section))}**",
        f"{_requirement_text(section)}. It leads to {onward}.",
        _hand_line(chase),
    ]
    return _panel("\n".join(lines), [*(each for each in selects if each.options), buttons])


def npc_form(chase: FootChase) -> Form:
    hint = "Sheriff fast\nGuards x4\nHound 2 HD, bite 1d6, speed 3"
    sides = ["chaser", "runner"] if chase.party_side == "runner" else ["runner", "chaser"]
    inputs = [
        Input(f"{side}s", f"{side.capitalize()}s, one a line", "", hint, False, True, 2000)
        for side in sides
    ]
    return Form(press_id("foot_npcs_add", chase.id), "Add NPCs", inputs)


def place_form(chase: FootChase, key: int) -> Form:
    section = chase.section(key)
    name, line = (section.place.name, section.place.line) if section.place else ("", "")
    inputs = [
        Input("name", "The place", name, most=PLACE_NAME_LENGTH),
        Input(
            "line", "What is there to use or trip over?", line, "", False, True, PLACE_LINE_LENGTH
        ),
    ]
    form_id = _change_id("foot_gm_track", chase, key, "describe")
    return Form(form_id, f"Section {section.label}", inputs)


def _panel(text: str, rows: list[Row]) -> Reply:
    return Reply(embed=style.card(_TITLE, text), rows=rows, private=True)


def _change_id(route: str, chase: FootChase, *args: object) -> str:
    return press_id(route, chase.id, chase.gm_changes, *args)


def _back(chase: FootChase) -> Button:
    return Button("Back", press_id("foot_gm", chase.id))


def _settings(chase: FootChase) -> list[Row]:
    choices: dict[str, dict[object, str]] = {
        "length": {n: f"{n} sections" for n in range(FEWEST_SECTIONS, MOST_SECTIONS + 1)},
        "head_start": {
            n: f"Head start of {n}" if n else "No head start" for n in range(MOST_HEAD_START + 1)
        },
        "terrain": {each: each.capitalize() for each in get_args(Terrain)}
        | {"described": "Places that I describe"},
    }
    return [
        Select(
            _change_id("foot_gm_set", chase, setting),
            setting.replace("_", " ").capitalize(),
            [
                Option(label, str(value), chosen=value == getattr(chase, setting))
                for value, label in labels.items()
            ],
        )
        for setting, labels in choices.items()
    ]


def _participant_summary(who: Participant) -> str:
    by = "automatic" if who.automatic else "a player" if who.user_id else "played by you"
    status = "" if who.status == "in" else f", {who.status}"
    return f"{who.side}, speed {who.speed}, {by}{status}"


def _label(section: Section) -> str:
    place = f" · {section.place.name}" if section.place else ""
    return f"Section {section.label} · {section.card}{place}"


def _requirement_text(section: Section) -> str:
    colours = f" with {' and '.join(section.colours)}" if section.colours else ""
    return f"{'Needs' if section.face_up else 'Face down; needs'} {section.difficulty}{colours}"


def _lane_line(chase: FootChase, lane: int) -> str:
    sections = (each for each in chase.sections if each.lane == lane)
    cards = (f"**{each.card}**" if each.face_up else str(each.card) for each in sections)
    return f"{f'Lane {lane_name(lane)}' if lane else 'Track'}: {' › '.join(cards)}"


def _hand_line(chase: FootChase) -> str:
    return f"Your hand: {'  '.join(map(str, sorted_cards(chase.gm_hand))) or 'empty'}"
