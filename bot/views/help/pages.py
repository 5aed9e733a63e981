"""/help: one topic of the rules at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.rules import patterns as re
from bot.rules.rulesets import catalogue
from bot.rules.rulesets.ruleset import Ruleset
from bot.rules.text import NAME_LENGTH, bold, safe
from bot.views import help, style
from bot.views.help import RULING, RULING_KEY, Topic
from bot.views.help.privacy import PRIVACY, Privacy
from bot.views.help.start import for_gms
from bot.views.help.topic_search import ALL_COMMANDS
from bot.views.pagination import paginate
from bot.views.reply import MOST_OPTIONS, Button, Form, Input, Option, Reply, Row, Select, press_id

HERE = "here"  # in the place of a ruleset's key: whatever is in force in the channel
_LINES_PER_PAGE = 40
_IN_SECOND_SELECT = ("encounters", "treasure", "hirelings", "clocks", "notes")
_MARKDOWN_PREFIX = re.compile(r"\s*(?:[-*>]|-#|#+|\d+\.) ")
_OUTSIDE_SERVER = (
    "Here, `/roll`, `/odds` and `/help` work. Characters, fights and chases need a server that "
    "Boxcars has joined."
)


@dataclass(frozen=True, slots=True)
class HelpContext:
    """The rules and commands that /help can show to one user."""

    here: Ruleset | None  # None outside a server
    key: str  # the ruleset being read: HERE, or a built-in one
    commands: Mapping[str, str]  # each one's description, by path
    privacy: Privacy = field(default_factory=Privacy)
    is_gm: bool = False

    @property
    def rules(self) -> Ruleset:
        if self.key in catalogue.BUILT_IN:
            return catalogue.resolve(self.key)
        return self.here or catalogue.resolve(catalogue.DEFAULT)


def as_list(lines: Sequence[str]) -> list[str]:
    return [line if not line or _MARKDOWN_PREFIX.match(line) else f"- {line}" for line in lines]


def help_reply(shelf: HelpContext, topic: Topic, page: int = 0) -> Reply:
    rules = shelf.rules
    explained = help.explained(rules)
    shown = paginate(_text(shelf, topic, explained.get(topic, [])), page, _LINES_PER_PAGE, "\n")
    footer = [rules.name, shown.footer, RULING_KEY if RULING in shown.text else ""]
    embed = style.card(topic.title, shown.text.strip(), footer=" · ".join(filter(None, footer)))
    offered = [
        Option(each.title, each.key, chosen=each == topic)
        for each in [*explained, PRIVACY, ALL_COMMANDS]
    ]
    first = [each for each in offered if each.value not in _IN_SECOND_SELECT][:MOST_OPTIONS]
    more = [each for each in offered if each not in first]
    rows: list[Row] = [
        _first_steps(shelf) if topic.key == "start" else [],
        Select(press_id("help_topic", shelf.key), "Topic", first),
        Select(press_id("help_more_topics", shelf.key), "More: encounters, loot, clocks…", more)
        if more
        else [],
        Select(press_id("help_ruleset", topic.key), "Ruleset", _rulesets(shelf)),
        shown.buttons(lambda to: press_id("help_page", shelf.key, topic.key, to)),
    ]
    return Reply(embed=embed, rows=rows, private=True)


def name_form() -> Form:
    name = Input("name", "Name", hint="The rest is rolled for you", most=NAME_LENGTH)
    return Form(press_id("help_named"), "Make a character", [name])


def _text(shelf: HelpContext, topic: Topic, lines: list[str]) -> list[str]:
    if topic == PRIVACY:
        return as_list(shelf.privacy.lines())
    if topic.key == "start":
        where = "The game here is" if shelf.key == HERE else "You are reading about"
        game = f"{where} {bold(shelf.rules.name)}. {safe(shelf.rules.summary)}".strip()
        advice = ["", for_gms(shelf.rules)] if shelf.is_gm else []
        return [game, "", *lines, *advice] if shelf.here else [_OUTSIDE_SERVER]
    paths = sorted(shelf.commands) if topic == ALL_COMMANDS else topic.commands_in(shelf.rules)
    commands = [f"`/{path}` {shelf.commands[path]}" for path in paths if path in shelf.commands]
    if topic == ALL_COMMANDS:
        return commands
    if not lines:
        remedy = [help.how_to_turn_on(topic.setting)] if topic.setting else []
        return [f"{bold(shelf.rules.name)} has no such rules.", *remedy]
    return [*as_list(lines), *["", "**Commands**", *commands] * bool(commands)]


def _first_steps(shelf: HelpContext) -> list[Button]:
    roll = Button("Roll a d20", press_id("help_try", "roll"), "primary", "🎲")
    if shelf.here is None:
        return [roll]
    gm_buttons = [
        Button("Settings", press_id("help_try", "settings")),
        Button("Adventure", press_id("adventure"), "success"),
    ]
    return [
        roll,
        Button("Make a character", press_id("help_try", "character")),
        Button("Start a chase", press_id("help_try", "chase")),
        *gm_buttons * shelf.is_gm,
    ]


def _rulesets(shelf: HelpContext) -> list[Option]:
    shown = shelf.key if shelf.here or shelf.key != HERE else catalogue.DEFAULT
    options = [
        Option(catalogue.resolve(key).name, key, "With its usual settings", key == shown)
        for key in catalogue.BUILT_IN
    ]
    if shelf.here:
        options.insert(0, Option(f"In force here: {shelf.here.name}", HERE, chosen=shown == HERE))
    return options
