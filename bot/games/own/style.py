"""How a table's own game reads on a card."""

from collections.abc import Sequence

from bot.games.own.gear_facts import gear_facts
from bot.games.own.system.reading import write_rule
from bot.ui import throws
from bot.ui.faces import draw_faces, write_faces
from bot.ui.markup import Markup, escape, join, number, signed
from bot.ui.pictures import Pictures
from bot.ui.style import Style
from bot.ui.words import say, score_label
from mechanics.own.rolls import OwnRoll
from mechanics.own.rules import OwnRules
from mechanics.own.sheet import OwnSheet
from mechanics.sheet import Modifier

_FACES_ROOM = 600


class OwnStyle(Style[OwnSheet, OwnRules, OwnRoll]):
    own_facts = staticmethod(gear_facts)

    def table_rules(self, rules: OwnRules) -> Sequence[str]:
        return [write_rule(rule) for rule in rules.lines]

    def dice(self, roll: OwnRoll) -> Markup:
        return escape(roll.notation.replace("df", "dF"))

    def scores(self, roll: OwnRoll) -> Sequence[str]:
        return roll.scores

    def subject(self, roll: OwnRoll) -> Markup | None:
        return join(join(*map(score_label, roll.scores), by=" + "), roll.name, roll.grade) or None

    def manner(self, roll: OwnRoll) -> Markup | None:
        return join(roll.name, roll.grade) or None

    def workings(self, roll: OwnRoll, pictures: Pictures | None) -> Markup:
        assert roll.outcome is not None
        if not roll.outcome.throws:
            return join(say("roll-no-dice"), self.modifiers(roll))
        drawn = draw_faces(roll.outcome, pictures) if pictures else None
        faces = drawn or f"🎲 {write_faces(roll.outcome, _FACES_ROOM)}"
        return join(Markup(faces), self.modifiers(roll))

    def modifiers(self, roll: OwnRoll) -> Markup:
        if roll.adds == "all":
            return throws.modifiers(roll.modifiers)
        # A score that is not added has no sign, so that nobody adds it.
        return join(*[_part(each, each.source in roll.scores) for each in roll.modifiers])

    def target(self, difficulty: int) -> Markup:
        return say("target-own", difficulty=difficulty)

    def target_of(self, roll: OwnRoll) -> Markup | None:
        if roll.target is None:
            return None
        return say("target-under" if roll.is_under else "target-own", difficulty=roll.target)


def _part(part: Modifier, is_score: bool) -> Markup:
    value = number(part.value) if is_score else signed(part.value)
    return join(score_label(part.source), value, by=" ")


STYLE = OwnStyle()
