"""How Sistema D6 reads on a card."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from bot.core.stored import Roll
from bot.features.reference.odds.cards import describe_odds, ranking_value
from bot.games.d6 import builder, facts, rulebook
from bot.games.d6.advancement import cards as advancement
from bot.games.d6.manoeuvres import cards as manoeuvres
from bot.ui import throws
from bot.ui.markup import Markup, join
from bot.ui.pictures import Face, Look, Pictures
from bot.ui.style import Style
from bot.ui.words import say, score_name, term
from mechanics.d6.checks import D6Test
from mechanics.d6.feats import Dote
from mechanics.d6.modes import Mode
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import FORMULAS
from mechanics.d6.sheet import D6Sheet
from mechanics.dice.source import Faces
from mechanics.odds import Odds, Way
from mechanics.pools import FORTUNE


class D6Style(Style[D6Sheet, D6Rules, D6Test]):
    topics = rulebook.TOPICS
    figures = staticmethod(rulebook.figures)
    own_facts = staticmethod(facts.own_facts)
    pool_formula = staticmethod(facts.pool_formula)
    steps = staticmethod(builder.steps)
    upgrades = advancement.D6Upgrades()
    turn_buttons = staticmethod(manoeuvres.turn_buttons)

    def dice(self, roll: D6Test) -> Markup:
        return term(roll.mode)

    def scores(self, roll: D6Test) -> Sequence[str]:
        return roll.scores

    def subject(self, roll: D6Test) -> Markup | None:
        return join(*[score_name(code) for code in roll.scores if code in FORMULAS])

    def workings(self, roll: D6Test, pictures: Pictures | None) -> Markup:
        return join(
            _dice_in_pictures(roll, pictures)
            if pictures and roll.faces
            else _dice_in_digits(roll.mode, roll.faces, roll.bought(FORTUNE)),
            throws.modifiers(roll.modifiers),
            say("roll-sacrifice", points=roll.sacrificed) if roll.sacrificed else None,
        )

    def target(self, difficulty: int) -> Markup:
        return say("target-d6", difficulty=difficulty)

    def compared(
        self, roll: Roll, ways: Mapping[Way, Odds], sheet: D6Sheet | None
    ) -> Iterator[Markup]:
        plain = {test: odds for (test, stake), odds in ways.items() if not stake}
        fortunate = {test: odds for (test, stake), odds in ways.items() if stake}
        values = [*map(ranking_value, plain.values())]
        for test, odds in plain.items():
            row = join(throws.dice(test), describe_odds(odds), by=": ")
            value = ranking_value(odds)
            if min(values) < value == max(values):
                row = say("odds-best" if values.count(value) == 1 else "odds-tied", mode=row)
            if test in fortunate:
                row = join(row, say("odds-fortune", figure=describe_odds(fortunate[test])))
            yield Markup(f"- {row}")


# Three dice can fall in only so many ways.
@lru_cache(maxsize=512)
def _dice_in_digits(mode: Mode, thrown: Faces, fortune: Faces) -> Markup:
    own = mode.value_of(thrown)
    best = max((own, *fortune))
    is_improved = best > own
    faces = say(f"faces-{mode.dice}", faces=_marked_faces(thrown, own, not is_improved))
    return join(
        Markup(f"🎲 {own}") if mode is Mode.ONE and not is_improved else faces,
        say("roll-fortune", faces=_marked_faces(fortune, best, is_improved)) if fortune else None,
    )


def _dice_in_pictures(roll: D6Test, pictures: Pictures) -> Markup:
    fortune, own = roll.bought(FORTUNE), roll.mode.value_of(roll.faces)
    faces = [Face(Look.DROPPED, each) for each in (*roll.faces, *fortune)]
    if roll.die > own:
        faces[len(roll.faces) + fortune.index(roll.die)] = Face(Look.LUCK, roll.die)
    else:
        faces[roll.faces.index(own)] = Face(Look.PLAIN, own)
    return join(
        Markup(" ".join([pictures[face] for face in faces])),
        None if roll.mode is Mode.ONE else term(roll.mode),
        term(Dote.FORTUNATE) if fortune else None,
    )


def _marked_faces(faces: Faces, kept: int, counts: bool) -> Markup:
    """Return the faces as they fell: the one that counts in bold, the others struck out."""
    at = faces.index(kept) if counts and kept in faces else None
    return Markup(" ".join(f"**{f}**" if i == at else f"~~{f}~~" for i, f in enumerate(faces)))


STYLE = D6Style()
