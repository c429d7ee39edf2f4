from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.schema import FantasiaSchema
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Arm, Reach, Role, Trait
from tests.mechanics.scripted import exactly


def character(*traits, **scores):
    """A new character, with the first of its weapons in hand."""
    in_hand = next((trait.name for trait in traits if trait.arm), None)
    sheet = FantasiaSheet(scores=scores, traits={t.name: t for t in traits}, in_hand=in_hand)
    with exactly() as dice:
        return FantasiaSchema(FantasiaRules()).roll_new_sheet(sheet, "", dice)[0]


def trait(name, role="objeto", is_heavy=False, **modifiers):
    return Trait(Role(role), name, modifiers, is_heavy=is_heavy)


def weapon(reach, **modifiers):
    return Trait(Role("objeto"), reach, modifiers, Arm(Reach(reach), 2))
