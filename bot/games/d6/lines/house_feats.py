"""The dotes that a table adds: `Nervios de acero voluntad+1`."""

import re
from dataclasses import replace

from bot.core.library import Definition, Library, Shelf, shelved
from bot.games.d6.lines import words
from bot.text.fields import read_modifiers, settle
from bot.text.gear import blanked, leftover_name
from bot.text.line import Line, key
from bot.text.modifiers import check_unread
from mechanics.d6.feats import HouseFeat
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal

# As many words as a list of dotes looks ahead.
_NAME = re.compile(r"[^\W\d_]+(?: [^\W\d_]+){0,4}")


def scores_of(rules: D6Rules) -> dict[str, str]:
    """Those that a dote may modify, which a maximum is among."""
    return words.technique_names(rules.techniques) | words.RESERVED | {"ataque": "atq", "at": "atq"}


def define(line: Line, rules: D6Rules) -> HouseFeat:
    scores = scores_of(rules)
    signed = read_modifiers(line, scores)
    read = [(each.start, each.end) for each in signed]
    check_unread(line, blanked(line.body, read), scores, ("voluntad", "def", "atq"))
    return HouseFeat(checked_feat_name(leftover_name(line, read)), settle(line, signed))


def checked_feat_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise Refusal("feat-name", text=name)
    if key(name) in words.DOTES:
        raise Refusal("feat-taken", text=name)
    return name


class HouseFeats:
    """Those that a line may name: a sheet's own, and the library's."""

    def __init__(self, sheet: D6Sheet, rules: D6Rules, library: Library) -> None:
        self._rules = rules
        known: list[Definition | HouseFeat] = [*shelved(library, Shelf.FEAT), *sheet.house_feats]
        self.named = {key(each.name): each for each in known}

    def __getitem__(self, name: str) -> HouseFeat:
        if isinstance(found := self.named[name], HouseFeat):
            return replace(found, bought=False)
        with found.read() as line:
            return define(line, self._rules)
