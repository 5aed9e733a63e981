from dataclasses import replace

from bot.rules.magic.spell_reader import read_list


def read_spells(name, text):
    read = read_list(name, text)
    return replace(read, value=read.value.spells)
