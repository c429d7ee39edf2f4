"""What Sistema D6 adds to the forms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.context import Context
from bot.core.table import Character, sheet_of
from bot.features.shortcuts.forms.commands import GameForms, attack_syntax, equipment_syntax
from bot.games.d6.reading.horror import HORROR, horror_names
from bot.gateway.syntax import Syntax
from bot.grammar.terms import Term
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading.states import modifier_terms
from bot.reading.thing_names import KNOWN
from bot.reading.things import names_for
from bot.text.words import spellings
from mechanics.d6.gear import Gear, Item
from mechanics.things import Thing


def _things(ctx: Context, character: Character | None) -> Names:
    """Return the names to suggest for a thing: the table's own, and then the book's types."""
    own = names_for(ctx.game, sheet_of(character))[KNOWN]
    types = [(texts[0], code) for code, texts in spellings("d6-thing.type").items()]
    return {"thing.name": Vocabulary(lambda: [*own.entries, *types])}


class D6Forms(GameForms):
    def syntaxes(self) -> Mapping[str, Sequence[Syntax]]:
        horror = Syntax([HORROR], is_gms=True, names=lambda ctx, _: horror_names(ctx.table.library))
        return {
            "horror": [horror],
            "area": [attack_syntax("d6")],
            "equipo poner": [replace(equipment_syntax("d6"), names=_things)],
        }

    def thing_terms(self, thing: Thing) -> list[Term]:
        if isinstance(thing, Item):
            return modifier_terms(thing.modifiers)
        assert isinstance(thing, Gear)
        terms = [Term("type", thing.type.value)] if thing.name else []
        if thing.bonus:
            terms.append(Term("bonus", "signed", {"signed": thing.bonus}))
        return terms


FORMS = D6Forms()
