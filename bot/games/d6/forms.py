"""What Sistema D6 adds to the forms."""

from bot.features.shortcuts.forms.commands import GameForms
from bot.grammar.terms import Term
from bot.reading.states import modifier_terms
from mechanics.d6.gear import Gear, Item
from mechanics.things import Thing


class D6Forms(GameForms):
    def thing_terms(self, thing: Thing) -> list[Term]:
        if isinstance(thing, Item):
            return modifier_terms(thing.modifiers)
        assert isinstance(thing, Gear)
        terms = [Term("type", thing.type.value)] if thing.name else []
        if thing.bonus:
            terms.append(Term("bonus", "signed", {"signed": thing.bonus}))
        return terms


FORMS = D6Forms()
