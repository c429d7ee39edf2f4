"""The steps of a D6 character."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil

from bot.core.games import game_of
from bot.core.library import Library, Shelf, shelved
from bot.features.shortcuts.builder.cards import FURTHER, library_option, points_left
from bot.games.d6.facts import adjective, feat_choice, feat_name
from bot.games.d6.reading.feats import feat_line
from bot.ui.card import Option
from bot.ui.effects import bonuses
from bot.ui.markup import Markup, join, number
from bot.ui.style import Choice, Step
from bot.ui.words import has_message, say, score_name, term
from mechanics.d6.creation import budget, techniques
from mechanics.d6.feats import Dote, variants
from mechanics.d6.modes import CHOICES
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTRIBUTES, FUNDS, score_range
from mechanics.d6.sheet import D6Sheet

# A message has five rows, and the buttons take one.
_MENUS_A_STEP = 4


def steps(sheet: D6Sheet, rules: D6Rules, library: Library, further: str) -> list[Step]:
    left = points_left(budget(sheet, rules).attributes)
    attributes = Step(
        say("builder-attributes"),
        [say("builder-attributes-d6"), *map(_meaning, ATTRIBUTES), left],
        [_score_menu(sheet, "attributes", code) for code in ATTRIBUTES],
    )
    return [
        attributes,
        *_techniques(sheet, rules),
        _feats(sheet, rules, library, further),
        _rest(sheet),
    ]


def _meaning(code: str) -> Markup | None:
    return say(f"meaning-d6-{code}") if has_message(f"meaning-d6-{code}") else None


def _score_menu(sheet: D6Sheet, section: str, code: str) -> Choice:
    options = [
        Option(
            join(join(score_name(code), number(value), by=" "), adjective(section, value)),
            f"{code}={value}",
            is_chosen=value == sheet.scores.get(code, 0),
        )
        for value in score_range(code)
    ]
    return Choice(score_name(code), options)


def _techniques(sheet: D6Sheet, rules: D6Rules) -> Iterator[Step]:
    codes, left = techniques(sheet, rules), points_left(budget(sheet, rules).techniques)
    count = ceil(len(codes) / _MENUS_A_STEP)
    for start, end in pairwise(len(codes) * step // count for step in range(count + 1)):
        shown, later = codes[start:end], codes[end:]
        coming = say("builder-later", names=[*map(score_name, later)]) if later else None
        is_offered = rules.personal_technique and not later
        yield Step(
            say("builder-techniques"),
            [say("builder-techniques-help"), *map(_meaning, shown), coming, left],
            [_score_menu(sheet, "techniques", code) for code in shown],
            forms=[(say("builder-form-personal"), "personal")] if is_offered else [],
        )


def _feats(sheet: D6Sheet, rules: D6Rules, library: Library, further: str) -> Step:
    left, offered = budget(sheet, rules).feats, techniques(sheet, rules)
    options = []
    for dote in [dote for dote in Dote if not sheet.rank(dote)]:
        value = f"{FURTHER}{dote}" if variants(dote, offered)[0].choice else f"dote: {dote}"
        options.append(Option(term(dote), value, say(f"meaning-{dote}"), dote == further))
    menus = [Choice(say("builder-feat"), options)]
    taken = [feat.name for feat in sheet.house_feats]
    if own := [each for each in shelved(library, Shelf.FEAT) if each.name not in taken]:
        options = [library_option(each, game_of(rules, library)) for each in own]
        menus.append(Choice(say("builder-house-feat"), options))
    if further:
        kinds = variants(Dote(further), offered)
        choices = [Option(feat_choice(feat), f"dote: {feat_line(feat)}") for feat in kinds]
        menus.append(Choice(say("builder-feat-choice"), choices))
    held = [join(feat_name(f), say(f"meaning-{f.dote}"), by=": ") for f in sheet.feats]
    held += [join(f.name, *bonuses(f.modifiers), by=" ") for f in sheet.house_feats]
    return Step(
        say("builder-feats"),
        [say("builder-feats-help", count=max(left, 0)), *[Markup(f"- {each}") for each in held]],
        menus if left > 0 else [],
        edits=[(say("builder-drop", dote=f.dote), f"dote: -{f.dote}") for f in sheet.held_feats],
    )


def _rest(sheet: D6Sheet) -> Step:
    modes = [
        Option(term(mode), f"modo: {mode}", say(f"meaning-{mode.name.lower()}"), mode is sheet.mode)
        for mode in CHOICES
    ]
    return Step(
        say("builder-rest"),
        [say("builder-rest-help")],
        [_score_menu(sheet, "funds", FUNDS), Choice(say("builder-mode"), modes)],
    )
