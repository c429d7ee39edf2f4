"""Add loot to a card: what there is or who got it, and the buttons that take it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.core.games import game_of
from bot.core.stored import adapter
from bot.core.table_rolls import Find
from bot.core.view import View
from bot.features.resources.loot.play import HasLoot
from bot.text.line import key
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.effects import describe_stack
from bot.ui.layout import render_fact
from bot.ui.markup import Markup, clip, join
from bot.ui.presses import Press
from bot.ui.style import sheet_facts
from bot.ui.words import say

_MOST_DETAILS = 800


class Loot(Press, code="loot"):
    """«Recoger». As a menu, its value is the character."""

    entry: int


class ShareLoot(Press, code="loot-share"):
    entry: int


class SearchBodies(Press, code="bodies"):
    """Shows the GM her own copy of a fight's end, with its loot."""

    entry: int


class OfferLoot(Press, code="loot-offer"):
    """«Ofrecer a la mesa». As a menu, its values are the places of the finds to offer."""

    entry: int
    is_menu: bool = False


def describe_finds(finds: Iterable[Find]) -> Markup:
    """Return «Daga ×5, gil ×50»."""
    return join(*[describe_stack(find.name, find.count) for find in finds], by=", ")


def _explain_finds(finds: Iterable[Find], view: View) -> Markup | None:
    """Return what the things of the fallen are, as a sheet says it: «Daga (cuerpo a cuerpo 1d)»."""
    game = game_of(view.rules)
    texts = []
    for find in finds:
        if find.built:
            sheet = game.put(game.blank, adapter(game.thing_type).validate_json(find.built))
            facts = [f for f in sheet_facts(sheet, view.rules) if f.total == key(find.name)]
            texts += [render_fact(fact) for fact in facts if fact.value]
    if not texts:
        return None
    return say("loot-details", things=clip(join(*texts), _MOST_DETAILS))


def with_loot(card: Card, event: HasLoot, view: View) -> Card:
    """Return a card with its event's loot."""
    things = describe_finds(event.loot)
    lines: list[Markup | None] = []
    buttons = []
    menus = []
    if event.hauls:
        lines += [
            say("loot-taken", name=haul.who.name, things=describe_finds(haul.finds))
            for haul in event.hauls
        ]
    elif event.loot and view.is_public:
        # A table's result has said what its loot is, and a fight's end has not.
        if event.loot[0].built:
            lines.append(say("loot-found", things=things))
            lines.append(_explain_finds(event.loot, view))
        label = say("loot-take-all") if lines else say("loot-take", things=things)
        buttons.append(Button(label, Loot(view.id), "success"))
        if sum(find.count for find in event.loot) > 1:
            buttons.append(Button(say("loot-share"), ShareLoot(view.id), "success"))

    if event.is_withheld:
        if event.doubtful:
            lines.append(say("loot-doubtful", things=describe_finds(event.doubtful)))
        lines.append(say("loot-withheld"))
        if event.loot:
            buttons.append(Button(say("loot-offer"), OfferLoot(view.id)))
        finds = enumerate(event.loot + event.doubtful)
        options = [Option(describe_finds([find]), str(at)) for at, find in finds]
        menus.append(Menu(say("loot-offer-some"), OfferLoot(view.id, True), options, True))
    return replace(
        card, lines=[*card.lines, *lines], buttons=[*buttons, *card.buttons], menus=menus
    )
