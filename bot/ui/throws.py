"""A roll's verdict, its dice and its modifiers, in words."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from bot.ui.faces import draw_faces, write_faces
from bot.ui.markup import Markup, bold, escape, join, number, signed
from bot.ui.pictures import MOST_PICTURED, Look, Pictures, row
from bot.ui.style import style_of
from bot.ui.words import say, score_label, score_name
from mechanics.dice.source import Faces
from mechanics.pools import LUCK_POINTS
from mechanics.rolls import BaseRoll
from mechanics.sheet import Modifiers
from mechanics.sums import Sum

_FACES_ROOM = 700
_BOLD_TOTALS_ROOM, _TOTALS_ROOM = 350, 850
# What the totals and the faces share, beside the longest name and comment.
_NUMBERS_ROOM = 980
_BETWEEN_REPEATS = " │ "
# Notation that other bots read otherwise, and whose faces do not say how it was read here.
_DISPUTED = {
    "keep": re.compile(r"^[0-9]+d.*k(?![hlm])"),
    "explode": re.compile(r"^[0-9]+d.*(?<!i)e[0-9]"),
    "divide": re.compile(r"^/$"),
}


def added(faces: Faces) -> Markup:
    shown = " + ".join(map(str, faces))
    return Markup(shown if len(shown) <= _FACES_ROOM else f"{shown[: _FACES_ROOM - 3]}…")


@lru_cache(maxsize=1024)
def modifiers(parts: Modifiers) -> Markup:
    return join(*[join(score_label(part.source), signed(part.value), by=" ") for part in parts])


def outcome(success: bool | None) -> Markup:
    return say("roll-result" if success is None else "roll-success" if success else "roll-failure")


def headline(roll: BaseRoll) -> Markup:
    if isinstance(roll, Sum) and len(roll.outcomes) > 1:
        return _repeats_headline(roll)
    return _headline(roll.success, roll.total, target(roll), natural(roll))


@lru_cache(maxsize=1024)
def _headline(success: bool | None, total: int, target: str | None, natural: str | None) -> Markup:
    return join(outcome(success), join(bold(number(total)), target, by=" "), natural)


def natural(roll: BaseRoll) -> Markup | None:
    return style_of(roll.game).natural(roll) if roll.game else None


def target(roll: BaseRoll) -> Markup | None:
    if roll.difficulty is None:
        return None
    if roll.game:
        return style_of(roll.game).target(roll.difficulty)
    return say("target-sum", difficulty=roll.difficulty)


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


def subject(roll: BaseRoll) -> Markup | None:
    return style_of(roll.game).subject(roll) if roll.game else None


def workings(roll: BaseRoll, pictures: Pictures | None = None) -> Markup:
    """Every die and every named modifier. With `pictures`, in those where it can be."""
    if not isinstance(roll, Sum):
        return style_of(str(roll.game)).workings(roll, pictures)
    notes = _readings(roll.notation, roll.outcomes[0].tokens, _has_d66(roll))
    drawn = draw_faces(roll.outcomes[0], pictures) if pictures and not roll.outcomes[1:] else None
    if drawn:
        return join(with_luck(drawn, roll, pictures), modifiers(roll.modifiers), notes)
    left = _NUMBERS_ROOM - len(headline(roll)) - len(notes)
    shared = min(_FACES_ROOM, left) + len(_BETWEEN_REPEATS)
    room = shared // len(roll.outcomes) - len(_BETWEEN_REPEATS)
    if room < 10:
        return join(say("roll-faces-omitted", notation=roll.notation), modifiers(roll.modifiers))
    faces = _BETWEEN_REPEATS.join([write_faces(each, room) for each in roll.outcomes])
    return join(with_luck(faces, roll, None), modifiers(roll.modifiers), notes)


def pictured(rolls: Iterable[BaseRoll | None], pictures: Pictures) -> dict[str, str]:
    """For a card's `pictured`. A long roll keeps its digits."""
    short = [each for each in rolls if each and 0 < len([*each.drawn()]) <= MOST_PICTURED]
    return {workings(each): workings(each, pictures) for each in short}


def _has_d66(roll: Sum) -> bool:
    """Its name does not tell: a d66 that was stored by 0.1.0 has 66 sides."""
    return "d66" in roll.notation and any(throw.die.paired for throw in roll.outcomes[0].throws)


@lru_cache(maxsize=1024)
def _readings(notation: str, tokens: tuple[str, ...], has_d66: bool) -> Markup:
    names = [name for name, pattern in _DISPUTED.items() if any(map(pattern.search, tokens))]
    names += ["percent"] * ("d%" in notation) + ["d66"] * has_d66
    return join(*[say(f"dice-reading-{name}") for name in names])


def with_luck(faces: str, roll: BaseRoll, pictures: Pictures | None) -> Markup:
    """A roll's own faces, and then those that Suerte bought."""
    bought = roll.bought(LUCK_POINTS)
    if pictures:
        return Markup(" ".join([faces, *row(pictures, Look.LUCK, bought)]))
    return Markup(f"🎲 {faces} · 🍀 {added(bought)}" if bought else f"🎲 {faces}")


def dice(roll: BaseRoll) -> Markup:
    return escape(roll.notation) if isinstance(roll, Sum) else style_of(str(roll.game)).dice(roll)


def planned(roll: BaseRoll) -> Markup:
    """What a roll that is not yet thrown will be."""
    return join(dice(roll), modifiers(roll.modifiers), target(roll))


def asked_for(roll: BaseRoll) -> Markup:
    """What is rolled, without the numbers of anyone's sheet."""
    if roll.game:
        names = [*map(score_name, style_of(roll.game).scores(roll))] or [dice(roll)]
    else:
        names = [dice(roll), *(score_name(part.source) for part in roll.named_modifiers)]
    return join(join(*names, by=" + "), signed(roll.bonus) if roll.bonus else None, by=" ")
