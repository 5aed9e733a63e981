"""A feature as it is stored, on a sheet or in a class."""

import zlib

from pydantic import Field, ValidationInfo, field_validator

from bot.rules.effects.effect import EffectText
from bot.rules.errors import Refusal
from bot.rules.sheets.uses import ON_USE_LENGTH, parse, parse_on_use
from bot.rules.text import NAME_LENGTH
from bot.rules.things import Name, StoredModel

FEATURE_LENGTH = 2000


class Feature(StoredModel):
    name: Name
    text: str = Field("", max_length=FEATURE_LENGTH)
    effect: EffectText = ""
    uses: str = Field("", max_length=40)  # such as "3", "1/day", "level/fight" or "d8"
    used: int = Field(0, ge=0, le=10_000)  # or how many steps its usage die has gone down
    # What a use does: dice to roll, effects for a time, or both, like "+2 attack for 3 rounds".
    on_use: str = Field("", max_length=ON_USE_LENGTH)
    class_name: str = Field("", max_length=NAME_LENGTH)  # the class that gave it, if any

    @field_validator("uses", "on_use")
    @classmethod
    def _is_readable(cls, text: str, info: ValidationInfo) -> str:
        try:
            if text:
                (parse if info.field_name == "uses" else parse_on_use)(text)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        return text

    @property
    def key(self) -> int:
        """What a control holds, since a name can be too long and a position can shift."""
        return zlib.crc32(ascii((self.class_name, self.name)).encode())
