"""What La Fantasía Final adds to the forms."""

from bot.features.shortcuts.forms.commands import GameForms
from bot.grammar.terms import Term
from bot.reading.states import modifier_terms
from mechanics.fantasia.traits import Role, Spell, Trait
from mechanics.things import Thing


class FantasiaForms(GameForms):
    def thing_terms(self, thing: Thing) -> list[Term]:
        if isinstance(thing, Spell):
            terms = [Term("cost", "points", {"value": thing.cost}), *_damage(thing.dice)]
            if thing.heals or not thing.is_sure:
                terms.append(Term("school", "heal" if thing.heals else "harm"))
            return terms
        assert isinstance(thing, Trait)
        terms = modifier_terms(thing.modifiers)
        if thing.role is Role.ABILITY:
            terms.append(Term("role", "ability"))
        if arm := thing.arm:
            terms += [Term("reach", arm.reach.value), *_damage(arm.dice, arm.damage_bonus)]
        if thing.is_heavy:
            terms.append(Term("heavy", "yes"))
        return terms


def _damage(dice: int, bonus: int = 0) -> list[Term]:
    notation = f"{dice}d{bonus:+}" if bonus else f"{dice}d"
    return [Term("damage", "dice", {"damage": notation})] if dice else []


FORMS = FantasiaForms()
