"""The builder's steps for a D6 character."""

from dataclasses import replace

from bot.core.games import AnyGame
from bot.core.library import Shelf, shelved
from bot.features.shortcuts.builder.cards import FURTHER, library_option
from bot.games.d6.facts import feat_choice, feat_name
from bot.games.d6.reading.feats import feat_line
from bot.ui.building import Choice, Step, group_steps, score_menu
from bot.ui.card import Option
from bot.ui.effects import describe_modifiers
from bot.ui.markup import Markup, join
from bot.ui.words import say, term
from mechanics.d6.creation import techniques
from mechanics.d6.feats import Dote, choices_of, variants
from mechanics.d6.modes import CHOICES
from mechanics.d6.scores import FUNDS
from mechanics.d6.sheet import D6Sheet


def steps(game: AnyGame, sheet: D6Sheet, further: str) -> list[Step]:
    """Return the steps for attributes, techniques, dotes, and Recursos with the way of rolling."""
    attributes, skills, funds = game.schema.groups(sheet)
    scores = group_steps(game, sheet, attributes) + group_steps(game, sheet, skills)
    if game.rules.personal_technique:
        scores[-1] = replace(scores[-1], forms=[(say("builder-form-personal"), "personal")])

    modes = [
        Option(term(mode), f"modo: {mode}", say(f"meaning-{mode.name.lower()}"), mode is sheet.mode)
        for mode in CHOICES
    ]
    menus = [score_menu(sheet, funds, FUNDS), Choice(say("builder-mode"), modes)]
    last = Step(say("builder-rest"), [say("builder-rest-help")], menus)
    return [*scores, _feats_step(game, sheet, further), last]


def _feats_step(game: AnyGame, sheet: D6Sheet, further: str) -> Step:
    left = game.schema.unspent(sheet)["feats"]
    held = [join(feat_name(f), say(f"meaning-{f.dote}"), by=": ") for f in sheet.feats]
    held += [join(f.name, *describe_modifiers(f.modifiers), by=" ") for f in sheet.house_feats]
    return Step(
        say("builder-feats"),
        [say("builder-feats-help", count=max(left, 0)), *[Markup(f"- {each}") for each in held]],
        _feat_menus(game, sheet, further) if left > 0 else [],
        edits=[(say("builder-drop", dote=f.dote), f"dote: -{f.dote}") for f in sheet.held_feats],
    )


def _feat_menus(game: AnyGame, sheet: D6Sheet, further: str) -> list[Choice]:
    """Return the menus of the book's dotes, of the table's, and of what `further` applies to."""
    offered = techniques(sheet, game.rules)
    options = []
    for dote in Dote:
        if not sheet.rank(dote):
            value = f"{FURTHER}{dote}" if choices_of(dote, offered) else f"dote: {dote}"
            options.append(Option(term(dote), value, say(f"meaning-{dote}"), dote == further))
    menus = [Choice(say("builder-feat"), options)]

    taken = [feat.name for feat in sheet.house_feats]
    entries = shelved(game.library, Shelf.FEAT)
    if options := [library_option(each, game) for each in entries if each.name not in taken]:
        menus.append(Choice(say("builder-house-feat"), options))

    if further:
        feats = variants(Dote(further), offered)
        options = [Option(feat_choice(feat), f"dote: {feat_line(feat)}") for feat in feats]
        menus.append(Choice(say("builder-feat-choice"), options))
    return menus
