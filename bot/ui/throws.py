"""A roll's verdict, its dice and its modifiers, in words."""

from bisect import bisect_right
from functools import singledispatch
from itertools import accumulate

from bot.ui.faces import write_faces
from bot.ui.markup import Markup, bold, join, number, signed
from bot.ui.words import say, score_label, score_name, term
from mechanics.d6.checks import D6Test
from mechanics.d6.modes import Mode
from mechanics.d6.scores import FORMULAS
from mechanics.dice.source import Faces
from mechanics.fantasia.checks import Check, Grade
from mechanics.pools import Reserve
from mechanics.rolls import BaseRoll
from mechanics.sheet import Modifiers
from mechanics.sums import Sum

_FACES_ROOM = 700
_BOLD_TOTALS_ROOM, _TOTALS_ROOM = 350, 850
# What the totals and the faces share, beside the longest name and comment.
_NUMBERS_ROOM = 980
_BETWEEN_REPEATS = " │ "
_GRADES = {grade.value: grade for grade in Grade}


def added(faces: Faces) -> Markup:
    shown = " + ".join(map(str, faces))
    return Markup(shown if len(shown) <= _FACES_ROOM else f"{shown[: _FACES_ROOM - 3]}…")


def modifiers(parts: Modifiers) -> Markup:
    return join(*[join(score_label(part.source), signed(part.value), by=" ") for part in parts])


def outcome(success: bool | None) -> Markup:
    return say("roll-result" if success is None else "roll-success" if success else "roll-failure")


def headline(roll: BaseRoll) -> Markup:
    if isinstance(roll, Sum) and len(roll.outcomes) > 1:
        return _repeats_headline(roll)
    total = join(bold(number(roll.total)), target(roll), by=" ")
    return join(outcome(roll.success), total, natural(roll))


def natural(roll: BaseRoll) -> Markup | None:
    if not isinstance(roll, Check) or roll.natural is None:
        return None
    return say("roll-natural", total=sum(roll.faces))


def target(roll: BaseRoll) -> Markup | None:
    if roll.difficulty is None:
        return None
    if isinstance(roll, Check) and (grade := _GRADES.get(roll.difficulty)):
        return say("target-grade", difficulty=roll.difficulty, grade=grade)
    return say(f"target-{roll.game or 'sum'}", difficulty=roll.difficulty)


def _repeats_headline(roll: Sum) -> Markup:
    repeats = list(roll.repeats())
    marks = {None: "", True: " ✓", False: " ✗"}
    totals = [Markup(bold(number(each.total)) + marks[each.success]) for each in repeats]
    if len(join(*totals)) > _BOLD_TOTALS_ROOM:
        totals = [Markup(number(each.total) + marks[each.success].strip()) for each in repeats]
    fitting = bisect_right([*accumulate(len(total) + 2 for total in totals)], _TOTALS_ROOM)
    if totals[fitting:]:
        totals[fitting:] = [say("and-more", count=len(totals) - fitting)]
    if roll.difficulty is None:
        return join(say("roll-results"), join(*totals, by=", "))
    passed = len([each for each in repeats if each.success])
    tally = say("roll-successes", count=passed, total=len(repeats), target=target(roll))
    return join(tally, join(*totals, by=", "))


@singledispatch
def subject(roll: BaseRoll) -> Markup | None:
    """What is being rolled, where the modifiers alone would not say it."""
    return None


@subject.register
def _(roll: Check) -> Markup | None:
    return score_name(roll.score) if roll.score else None


@subject.register
def _(roll: D6Test) -> Markup | None:
    return join(*[score_name(code) for code in roll.scores if code in FORMULAS])


@singledispatch
def workings(roll: BaseRoll) -> Markup:
    """Every die and every named modifier."""
    raise NotImplementedError(type(roll))


@workings.register
def _(roll: Check) -> Markup:
    return join(Markup(f"🎲 {added(roll.faces)}"), _luck(roll), modifiers(roll.modifiers))


@workings.register
def _(roll: D6Test) -> Markup:
    fortune = roll.bought(Reserve.FORTUNE)
    improved = roll.die > roll.mode.value_of(roll.faces)
    return join(
        mode_faces(roll.mode, roll.faces, counts=not improved),
        say("roll-fortune", faces=_marked(fortune, roll.die, improved)) if fortune else None,
        modifiers(roll.modifiers),
        say("roll-sacrifice", points=roll.sacrificed) if roll.sacrificed else None,
    )


@workings.register
def _(roll: Sum) -> Markup:
    shared = min(_FACES_ROOM, _NUMBERS_ROOM - len(headline(roll))) + len(_BETWEEN_REPEATS)
    room = shared // len(roll.outcomes) - len(_BETWEEN_REPEATS)
    if room < 10:
        return join(say("roll-faces-omitted", notation=roll.notation), modifiers(roll.modifiers))
    faces = _BETWEEN_REPEATS.join([write_faces(each, room) for each in roll.outcomes])
    return join(Markup(f"🎲 {faces}"), _luck(roll), modifiers(roll.modifiers))


def mode_faces(mode: Mode, faces: Faces, counts: bool = True) -> Markup:
    if mode is Mode.ONE and counts:
        return Markup(f"🎲 {faces[0]}")
    return say(f"faces-{mode.dice}", faces=_marked(faces, mode.value_of(faces), counts))


def _marked(faces: Faces, kept: int, counts: bool) -> Markup:
    """The faces as they fell: the one that counts in bold, the others struck out."""
    at = faces.index(kept) if counts and kept in faces else None
    return Markup(" ".join(f"**{f}**" if i == at else f"~~{f}~~" for i, f in enumerate(faces)))


def _luck(roll: BaseRoll) -> Markup | None:
    faces = roll.bought(Reserve.LUCK)
    return Markup(f"🍀 {added(faces)}") if faces else None


def planned(roll: BaseRoll) -> Markup:
    """What a roll that is not yet thrown will be."""
    dice = roll.notation if isinstance(roll, Sum) else "2d"
    return join(
        term(roll.mode) if isinstance(roll, D6Test) else dice,
        modifiers(roll.modifiers),
        target(roll),
    )
