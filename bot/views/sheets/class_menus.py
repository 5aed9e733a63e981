"""The menus that choose a class, a template, a school and spells."""

from bot.rules.classes import templates
from bot.rules.classes.offers import ClassOffers, Offer
from bot.rules.magic.spellbook import name_checksum
from bot.rules.sheets.sheet import Sheet
from bot.rules.text import plural
from bot.views.reply import Option, Row, Select, press_id

PAGE = "page:"  # begins the value of the option that turns the page
PANEL, REPLY = "panel", "reply"  # where a menu is


def rows(sheet: Sheet, offers: ClassOffers, place: str) -> list[Row]:
    character, menus = sheet.character, list[Row]()
    more = (
        [] if offers.next_page is None else [Option("More classes…", f"{PAGE}{offers.next_page}")]
    )
    if offers.classes and (owed := templates.owed(sheet)):
        held = sum(each.templates for each in character.classes)
        options = [_option(each, label=f"{each.name} {each.letter}") for each in offers.classes]
        prompt = "Next template" + (f" ({owed} to take)" if owed > 1 else "")
        id_ = press_id("class_template", character.id, place, held)
        menus.append(Select(id_, prompt, options + more))
    elif offers.classes:
        now = character.classes[0].name if character.classes else ""
        options = [_option(each, now) for each in offers.classes]
        menus.append(Select(press_id("class_take", character.id), "Class", options + more))
    if offers.schools:
        now = character.spellbook.school if character.setup else ""
        options = [_option(each, now) for each in offers.schools]
        menus.append(Select(press_id("class_school", character.id, place), "School", options))
    if offers.spells:
        most = min(offers.spells_to_choose, len(offers.spells))
        id_ = press_id("class_spells", character.id, place)
        prompt = f"Choose {plural(most, 'spell')}"
        menus.append(Select(id_, prompt, [_option(each) for each in offers.spells], most=most))
    return menus


def _option(offer: Offer, chosen: str = "", label: str = "") -> Option:
    note = " ".join(offer.gives.split())
    return Option(label or offer.name, str(name_checksum(offer.name)), note, offer.name == chosen)
