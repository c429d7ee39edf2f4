"""Render the card of a horror, and that of its odds."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.core.view import View
from bot.features.reference.odds.cards import preview_question, render_answer
from bot.games.d6.horror.play import Horrified, Victim, is_madness_owed, possible_victims
from bot.games.d6.horror.question import HorrorQuestion
from bot.games.d6.horror.terror import Terror
from bot.ui import throws
from bot.ui.actions import LINES_OF, Lines, Open, render_event, reveal_buttons
from bot.ui.beats import Beat, tell_event
from bot.ui.card import MENU_ROOM, Button, Card, Menu, Option, Tone
from bot.ui.chances import decimal, percent
from bot.ui.markup import Markup, escape, join, number, signed
from bot.ui.people import name_rows, some_names
from bot.ui.pictures import Pictures
from bot.ui.pools import SHORT_BAR, render_bar, render_gauge
from bot.ui.presses import Press
from bot.ui.words import quoted, say, term
from mechanics.d6.odds import Peril
from mechanics.odds import Odds


class RollOwed(Press, code="owed"):
    """Roll Locura. As a menu, its value is the character; as a button, it is the presser's."""

    entry: int


class Retarget(Press, code="horror-on"):
    """The menu of a draft, whose values are the characters that are to face it."""

    entry: int
    revision: int


class Unleash(Press, code="horror-go"):
    """«Publicar», on a draft."""

    entry: int
    revision: int


class PerilPage(Press, code="perils"):
    """A page of a horror's odds."""

    horror: str
    modifier: int
    page: int


@render_event.register
def render_horrified(event: Horrified, view: View) -> Card:
    buttons = []
    if is_madness_owed(view):
        buttons.append(Button(say("horror-roll-madness"), RollOwed(view.id), "danger"))

    correction = None if event.is_draft else _before_correction(event, view)
    if event.is_draft:
        card = _draft_card(event, view)
    elif event.faces:
        card = Card(list(_lines(event, correction)), buttons + reveal_buttons(view))
    elif event.victims:
        # A player's copy of a secret horror: their own share, and nothing of the roll.
        card = Card([say("horror-unseen"), *_victim_rows(event)], buttons)
    else:
        # The table's notice of a secret horror.
        card = Card(
            [say("horror-unseen"), *name_rows(event.subjects)],
            [Button(say("horror-my-share"), Open(view.id), "primary")],
            pings=view.users_to_notify(event.subjects),
        )
    pictured = throws.pictured_line(partial(_dice_line, event, correction)) if event.faces else None
    return replace(card, tone=Tone.HORROR, pictured=pictured, is_framed=True)


def _dice_line(event: Horrified, correction: Markup | None, pictures: Pictures | None) -> Markup:
    dice = join(throws.dice_mark(pictures), throws.faces_or_pictures(event.faces, pictures), by=" ")
    return join(dice, _modifiers(event.power, event.modifier), correction)


def _lines(event: Horrified, correction: Markup | None = None) -> Iterator[Markup | None]:
    yield say("horror-title", level=_name(event), total=event.total)
    yield quoted(event.comment)
    yield _dice_line(event, correction, None)
    yield from _victim_rows(event)
    yield _mood(event)


def _horror_lines(event: Horrified, view: View) -> Lines:
    if event.is_draft or not event.faces:
        return render_horrified(event, view).lines
    return _lines(event, _before_correction(event, view))


LINES_OF[Horrified] = _horror_lines


def _draft_card(event: Horrified, view: View) -> Card:
    options = [
        Option(escape(w.name), str(w.id), None if w.owner else say("npc"), w in event.subjects)
        for w in possible_victims(view)
    ]
    menu = Menu(say("horror-whom"), Retarget(view.id, view.revision), options, takes_many=True)
    # A menu too short for those already chosen would drop some of them unseen.
    fits = len(event.victims) <= MENU_ROOM
    return Card(
        [*_lines(event), say("horror-draft")],
        [Button(say("publish"), Unleash(view.id, view.revision), "danger")],
        [menu] if fits else [],
    )


def _name(horror: Horrified | Terror) -> Markup:
    if horror.name:
        return escape(horror.name)
    return term(horror.level) if horror.level else say("horror-unnamed")


def _modifiers(own: int, situation: int) -> Markup:
    return join(
        signed(own) if own else None,
        say("horror-situation", modifier=signed(situation)) if situation else None,
    )


def _before_correction(event: Horrified, view: View) -> Markup | None:
    """Return the total and the victims that a corrected horror had, where they differ."""
    was = view.event_before_correction
    if not isinstance(was, Horrified):
        return None
    names = some_names(was.subjects) if was.subjects != event.subjects else None
    former = join(number(was.total) if was.total != event.total else None, names, by=", ")
    return say("corrected-from", was=former) if former else None


def _mood(event: Horrified) -> Markup:
    """Return a closing sentence that suits the worst that happened to anyone."""
    if any(victim.shock.maddens for victim in event.victims):
        return say("horror-mood-broken")
    if any(victim.shock.loss for victim in event.victims):
        return say("horror-mood-shaken")
    return say("horror-mood-calm")


def _victim_rows(event: Horrified) -> Iterator[Markup]:
    yield from map(_victim_row, event.victims)
    if any(victim.sanity for victim in event.victims):
        # Undoing an earlier loss changes the sheet and not this card, so it says when it was true.
        yield say("horror-sanity")


def _victim_row(victim: Victim) -> Markup:
    """Return what one character lost and, in small print, their Cordura and their defence."""
    shock = victim.shock
    outcome = join(
        say("horror-loss", name=victim.who.name, count=shock.loss),
        say("horror-maddens") if shock.maddens else None,
        say("insane") if victim.is_insane else None,
    )
    defence = f"{say('score-vol')} {number(shock.will)}"
    if shock.occult:
        defence += f" {'+' if shock.occult > 0 else '−'} {say('score-ocu')} {abs(shock.occult)}"
    sanity = None
    if left := victim.sanity:
        sanity = join(render_bar(left, SHORT_BAR), render_gauge(left), by=" ")
    return say("row-detailed", row=outcome, details=join(sanity, Markup(defence)))


def describe_horror(terror: Terror) -> Markup:
    """Return what autocomplete shows of a horror: its name and its dice."""
    modifier = signed(terror.modifier) if terror.modifier else None
    return join(_name(terror), join(f"{terror.dice}d6", modifier, by=" "))


@preview_question.register
def preview_horror_question(question: HorrorQuestion) -> Markup:
    return describe_horror(question.terror)


@render_answer.register(HorrorQuestion)
def horror_odds_card(
    question: HorrorQuestion, answer: tuple[Odds, list[Peril]]
) -> tuple[Card, Odds]:
    """Return the card of a horror's odds, with a row for each character, and what to chart."""
    odds, perils = answer
    terror = question.terror
    title = say("odds-horror", level=_name(terror), dice=terror.dice)
    names = [character.name for character in question.characters] or [say("odds-blank-sheet")]
    rows = [
        join(
            say("odds-peril", name=name, loss=decimal(peril.loss), chance=percent(peril.madness)),
            say("odds-loses-all", chance=percent(peril.loses_all)) if peril.loses_all else None,
        )
        for name, peril in zip(names, perils, strict=True)
    ]
    lines = [
        join(title, _modifiers(terror.own, terror.added)),
        say("odds-anyone", chance=percent(odds.success or Fraction())) if len(rows) > 1 else None,
        *rows,
        say("odds-legend-horror"),
    ]
    return Card(lines, turn_to=partial(PerilPage, terror.line, terror.added)), odds


@tell_event.register
def tell_horrified(event: Horrified, view: View) -> Iterator[Beat]:
    if event.is_draft:
        return
    for who in event.subjects:
        yield Beat("named-horror" if event.name else "horror", who, event.name)
    for victim in event.victims:
        if victim.went_insane:
            yield Beat("insane", victim.who)
