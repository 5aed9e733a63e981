"""The buttons that lead from one step of an expedition to the next. Any message may carry them."""

from bot.views.reply import Button, press_id

ENCOUNTER = Button("Encounter", press_id("encounter"), "danger", "👁️")
FIND_LOOT = Button("Loot", press_id("find_loot"), "success", "💰")
GO_ON = Button("Go on", press_id("go_on"), "primary", "🧭")
GO_HOME = Button("Go home", press_id("go_home"), emoji="🏠")
