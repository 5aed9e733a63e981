"""What a character carries."""

from typing import Literal, Self

from pydantic import Field, model_validator

from bot.rules.attacks.weapon_state import WeaponState
from bot.rules.effects.effect import EffectText
from bot.rules.sheets import item_kinds
from bot.rules.text import bold
from bot.rules.things import Name, StoredModel

MOST_COUNT = 1_000_000
MOST_WORTH = 1_000_000_000
MOST_SLOTS = 100
MOST_ARMOUR = 100
NOTE_LENGTH = 300
Weight = Literal["", "light", "medium", "heavy"]
# One body armour, shield and helmet can be worn at a time, and any number of pieces.
WornAs = Literal["", "body", "shield", "helmet", "piece"]
# Kinds that fill slots but are not things, so they can't be handed over.
BURDENS = ("fatigue", "hunger")


class Item(StoredModel):
    name: Name
    slots: int = Field(1, ge=0, le=MOST_SLOTS)
    count: int = Field(1, ge=1, le=MOST_COUNT)
    bundle: int = Field(1, ge=1, le=MOST_COUNT)  # how many share those slots
    # What rules know it as: "ration", "torch", "canister", "body", "fatigue", "hunger"…
    kind: str = Field("", max_length=30)
    note: str = Field("", max_length=NOTE_LENGTH)
    worth: int = Field(0, ge=0, le=MOST_WORTH)  # of one, in the smallest coin
    damage: str = Field("", max_length=100)
    armour: int = Field(0, ge=0, le=MOST_ARMOUR)
    worn_as: WornAs = ""
    weight: Weight = ""
    effect: EffectText = ""
    equipped: bool = False
    is_spell: bool = False  # a weapon or armour pick that was taken as a spell
    arms: WeaponState | None = None

    @model_validator(mode="after")
    def _settle_kind(self) -> Self:
        """Older sheets, and files written by hand, may give only a name."""
        if not self.kind and (kind := item_kinds.from_name(self.name)):
            self.kind = kind
        return self

    def label(self, count: int | None = None) -> str:
        """Its name as Markdown, and how many there are."""
        count = count or self.count
        return bold(self.name) + (f" ×{count:,}" if count > 1 else "")

    @property
    def slots_filled(self) -> int:
        return self.slots * -(-self.count // self.bundle)

    @property
    def can_be_handed_over(self) -> bool:
        return self.kind not in BURDENS and not self.is_spell

    @property
    def is_weapon(self) -> bool:
        return bool(self.damage or self.arms)
