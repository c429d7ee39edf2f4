"""One card of each kind that the bot sends, for trying them on a real channel."""

from dataclasses import replace
from enum import StrEnum

from bot.core.registry import System
from bot.features.dice.rolls.cards import RepeatLine, unstored_roll_card
from bot.features.dice.rolls.play import roll_alone
from bot.reading.rollers import read_own_roll
from bot.ui.card import Button, Card, File, Menu, Option
from bot.ui.pictures import FACES, png
from bot.ui.words import say, say_plain
from mechanics.dice.source import FairDice


class Kind(StrEnum):
    """The forms of message that Discord handles differently."""

    EMBED = "embed"
    DICE = "dice"
    MENU = "menu"
    FRAMED = "framed"
    PORTRAIT = "portrait"
    FILE = "file"


def sample_card(kind: Kind, number: int, portrait: str) -> Card:
    """Return a real roll's card, in the given form. Cards with different numbers differ throughout.

    Each control only rolls a die, in case somebody presses it while the bot runs.
    """
    comment = say_plain("doctor-sample", number=number)
    order = read_own_roll(None, f"{number + 1}d6 # {comment}", System.D6).order
    card = unstored_roll_card(roll_alone(order, FairDice()), System.D6, secret=False)
    if kind is Kind.DICE:
        return card
    card = replace(card, pictured=None)
    options = [Option(str(face), str(face)) for face in (1, 2, 3)]
    menu = Menu(say("doctor-sample", number=number), _rolling(f"{number}d4"), options)
    match kind:
        case Kind.MENU:
            return replace(card, tone=None, menus=[replace(menu, takes_many=True)])
        case Kind.FRAMED:
            tab = Button(say("roll-repeat"), _rolling(f"{number}d8"))
            return replace(card, is_framed=True, portrait=portrait, tabs=[tab], menus=[menu])
        case Kind.PORTRAIT:
            return replace(card, portrait=portrait)
        case Kind.FILE:
            face = FACES[number]
            return replace(card, tone=None, files=[File(f"{face.name}.png", png(face))])
    return card


def _rolling(line: str) -> RepeatLine:
    return RepeatLine(System.D6, False, line)
