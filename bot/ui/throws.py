"""Write the parts of a roll for its card: its verdict, its dice and its modifiers."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate

from bot.ui.faces import draw_faces, write_faces
from bot.ui.markup import Markup, bold, escape, join, number, signed
from bot.ui.pictures import MOST_PICTURED, Look, Pictures, emojis_for
from bot.ui.style import style_of
from bot.ui.words import say, score_label, score_name
from mechanics.dice.source import Faces
from mechanics.pools import LUCK_POINTS
from mechanics.rolls import BaseRoll
from mechanics.sheet import Modifiers
from mechanics.sums import Sum

_FACES_ROOM = 700
_BOLD_TOTALS_ROOM = 350
_TOTALS_ROOM = 850
# What the totals and the faces share, beside the longest name and comment.
_NUMBERS_ROOM = 980
# With less room than this for each repeat, no faces are shown.
_LEAST_ROOM = 10
_BETWEEN_REPEATS = " │ "
_VERDICTS = {None: "roll-result", True: "roll-success", False: "roll-failure"}
# Notation that other bots read otherwise, and whose faces do not say how it was read here.
_DISPUTED = {
    "keep": re.compile(r"^[0-9]+d.*k(?![hlm])"),
    "explode": re.compile(r"^[0-9]+d.*(?<!i)e[0-9]"),
    "divide": re.compile(r"^/$"),
}


def sum_of_faces(faces: Faces) -> Markup:
    """Return faces as a sum: `3 + 5 + 1`."""
    text = " + ".join(map(str, faces))
    return Markup(text if len(text) <= _FACES_ROOM else f"{text[: _FACES_ROOM - 3]}…")


def faces_or_pictures(faces: Faces, pictures: Pictures | None) -> Markup:
    """Return the faces of six-sided dice in pictures or, with none or too many, as a sum."""
    if pictures and len(faces) <= MOST_PICTURED:
        return Markup(" ".join(emojis_for(pictures, Look.PLAIN, faces)))
    return sum_of_faces(faces)


def pictured_line(
    render: Callable[[Pictures | None], Markup],
) -> Callable[[Pictures], dict[str, str]]:
    """Return the `Card.pictured` of a card with one line of dice, which `render` writes."""
    return lambda pictures: {render(None): render(pictures)}


def dice_mark(pictures: Pictures | None) -> str | None:
    """Return what begins a line of dice. Pictures need nothing to say that they are dice."""
    return None if pictures else "🎲"


@lru_cache(maxsize=1024)
def modifiers(parts: Modifiers) -> Markup:
    """Return each modifier with its source: `FIS +2 · ATL +3`."""
    return join(*[join(score_label(part.source), signed(part.value), by=" ") for part in parts])


def outcome(success: bool | None) -> Markup:
    """Return «Éxito» or «Fallo» or, for a roll with no difficulty, «Resultado»."""
    return say(_VERDICTS[success])


def verdict(roll: BaseRoll) -> Markup:
    """Return how a roll went: its result's own name if it has one, or else success or failure."""
    return named_outcome(roll.label, roll.success)


def named_outcome(label: str, success: bool | None) -> Markup:
    if not label:
        return outcome(success)
    kind = {None: "result", True: "success", False: "failure"}[success]
    return say(f"roll-labelled-{kind}", label=label)


def headline(roll: BaseRoll) -> Markup:
    """Return a roll's first line: its verdict, its total and its difficulty."""
    if isinstance(roll, Sum) and len(roll.outcomes) > 1:
        return _repeats_headline(roll)
    return _headline(verdict(roll), roll.total, target(roll), natural(roll))


@lru_cache(maxsize=1024)
def _headline(how: Markup, total: int, target: str | None, natural: str | None) -> Markup:
    return join(how, join(bold(number(total)), target, by=" "), natural)


def _repeats_headline(roll: Sum) -> Markup:
    """Return as many totals as fit of a roll such as `6x 4d6`, and how many succeeded."""
    repeats = list(roll.repeats())
    marks = {None: "", True: " ✓", False: " ✗"}
    totals = [Markup(bold(number(repeat.total)) + marks[repeat.success]) for repeat in repeats]
    if len(join(*totals)) > _BOLD_TOTALS_ROOM:
        totals = [Markup(number(each.total) + marks[each.success].strip()) for each in repeats]

    fitting = bisect_right([*accumulate(len(total) + 2 for total in totals)], _TOTALS_ROOM)
    if fitting < len(totals):
        totals[fitting:] = [say("and-more", count=len(totals) - fitting)]

    if roll.difficulty is None:
        return join(say("roll-results"), join(*totals, by=", "))
    successes = len([repeat for repeat in repeats if repeat.success])
    tally = say("roll-successes", count=successes, total=len(repeats), target=target(roll))
    return join(tally, join(*totals, by=", "))


def natural(roll: BaseRoll) -> Markup | None:
    """Return the notice that the dice alone decided a roll, if they did."""
    return style_of(roll.game).natural(roll) if roll.game else None


def target(roll: BaseRoll) -> Markup | None:
    """Return a roll's difficulty as its game writes it, if it has one: `contra GD 9`."""
    if roll.game:
        return style_of(roll.game).target_of(roll)
    if roll.difficulty is None:
        return None
    return say("target-sum", difficulty=roll.difficulty)


def subject(roll: BaseRoll) -> Markup | None:
    """Return what is being rolled, where the modifiers alone would not say it."""
    return style_of(roll.game).subject(roll) if roll.game else None


def workings(roll: BaseRoll, pictures: Pictures | None = None) -> Markup:
    """Return every die and every named modifier. With `pictures`, faces use them if they can."""
    if not isinstance(roll, Sum):
        return style_of(str(roll.game)).workings(roll, pictures)

    notes = _notation_notes(roll.notation, roll.outcomes[0].tokens, _has_d66(roll))
    if pictures and len(roll.outcomes) == 1 and (faces := draw_faces(roll.outcomes[0], pictures)):
        return join(with_luck_dice(faces, roll, pictures), modifiers(roll.modifiers), notes)

    room_left = _NUMBERS_ROOM - len(headline(roll)) - len(notes)
    shared_room = min(_FACES_ROOM, room_left) + len(_BETWEEN_REPEATS)
    room = shared_room // len(roll.outcomes) - len(_BETWEEN_REPEATS)
    if room < _LEAST_ROOM:
        return join(say("roll-faces-omitted", notation=roll.notation), modifiers(roll.modifiers))
    faces = _BETWEEN_REPEATS.join([write_faces(repeat, room) for repeat in roll.outcomes])
    return join(with_luck_dice(faces, roll, None), modifiers(roll.modifiers), notes)


def pictured(rolls: Iterable[BaseRoll | None], pictures: Pictures) -> dict[str, str]:
    """Return each short roll's workings in pictures, by its workings in digits.

    `Card.pictured` takes this. A long roll is left out, and so keeps its digits.
    """
    short = [roll for roll in rolls if roll and 0 < len([*roll.drawn()]) <= MOST_PICTURED]
    return {workings(roll): workings(roll, pictures) for roll in short}


def _has_d66(roll: Sum) -> bool:
    # The notation alone does not tell: a d66 that was stored by 0.1.0 has 66 sides.
    return "d66" in roll.notation and any(throw.die.paired for throw in roll.outcomes[0].throws)


@lru_cache(maxsize=1024)
def _notation_notes(notation: str, tokens: tuple[str, ...], has_d66: bool) -> Markup:
    """Return a note on how each piece of notation was read, if it could be read otherwise."""
    names = [name for name, pattern in _DISPUTED.items() if any(map(pattern.search, tokens))]
    if "d%" in notation:
        names.append("percent")
    if has_d66:
        names.append("d66")
    return join(*[say(f"dice-reading-{name}") for name in names])


def with_luck_dice(faces: str, roll: BaseRoll, pictures: Pictures | None) -> Markup:
    """Return a roll's own faces, followed by those that Suerte bought."""
    bought = roll.bought(LUCK_POINTS)
    if pictures:
        return Markup(" ".join([faces, *emojis_for(pictures, Look.LUCK, bought)]))
    return Markup(f"🎲 {faces} · 🍀 {sum_of_faces(bought)}" if bought else f"🎲 {faces}")


def dice(roll: BaseRoll) -> Markup:
    """Return the dice that a roll will throw: `2d6`."""
    return escape(roll.notation) if isinstance(roll, Sum) else style_of(str(roll.game)).dice(roll)


def describe_plan(roll: BaseRoll) -> Markup:
    """Return the dice, the modifiers and the difficulty of a roll that is not yet thrown."""
    return join(dice(roll), modifiers_of(roll), target(roll))


def modifiers_of(roll: BaseRoll) -> Markup:
    """Return a roll's modifiers, as its game writes them."""
    own = style_of(roll.game).modifiers(roll) if roll.game else None
    return own or modifiers(roll.modifiers)


def describe_request(roll: BaseRoll) -> Markup:
    """Return what a request asks to roll, without the numbers of anyone's sheet."""
    if roll.game:
        names = [*map(score_name, style_of(roll.game).scores(roll))] or [dice(roll)]
    else:
        names = [dice(roll), *(score_name(part.source) for part in roll.named_modifiers)]
    what = join(join(*names, by=" + "), signed(roll.bonus) if roll.bonus else None, by=" ")
    return join(what, style_of(roll.game).manner(roll) if roll.game else None)
