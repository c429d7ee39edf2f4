"""An encounter with the horrible."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.core.view import View
from bot.features.reference.odds.cards import answer_card, question_preview
from bot.games.d6.horror.play import Horrified, HorrorQuestion, Victim, candidates, is_owed
from bot.games.d6.horror.terror import Terror
from bot.ui.actions import Open, render_event, reveal_buttons
from bot.ui.card import MENU_ROOM, Button, Card, Menu, Option, Tone
from bot.ui.chances import decimal, percent
from bot.ui.markup import Markup, escape, join, number, signed
from bot.ui.people import name_rows, some_names
from bot.ui.pools import SHORT_BAR, bar, reading
from bot.ui.presses import Press
from bot.ui.throws import added
from bot.ui.words import quoted, say, term
from mechanics.d6.odds import Peril
from mechanics.odds import Odds


class RollOwed(Press, code="owed"):
    """As a menu, its value is the character; as a button, it is whoever the presser runs."""

    entry: int


class Retarget(Press, code="horror-on"):
    entry: int
    revision: int


class Unleash(Press, code="horror-go"):
    entry: int
    revision: int


@render_event.register
def render_horrified(event: Horrified, view: View) -> Card:
    return replace(_horror_card(event, view), tone=Tone.HORROR, is_framed=True)


def _horror_card(event: Horrified, view: View) -> Card:
    victims = [*map(victim_line, event.victims)]
    roll = (
        [Button(say("horror-roll-madness"), RollOwed(view.id), "danger")] if is_owed(view) else []
    )
    if not event.faces:
        return Card([say("horror-unseen"), *victims], roll) if victims else _notice(event, view)
    situation = say("horror-situation", modifier=signed(event.modifier)) if event.modifier else None
    lines = [
        say("horror-title", level=horror_name(event), total=event.total),
        quoted(event.comment),
        join(
            Markup(f"🎲 {added(event.faces)}"),
            signed(event.power) if event.power else None,
            situation,
            None if event.is_draft else _before(event, view),
        ),
        *victims,
        _mood(event),
    ]
    return (
        _preview(event, view, lines) if event.is_draft else Card(lines, roll + reveal_buttons(view))
    )


def _before(event: Horrified, view: View) -> Markup | None:
    if not isinstance(was := view.event_before_correction, Horrified):
        return None
    names = some_names(was.subjects) if was.subjects != event.subjects else None
    former = join(number(was.total) if was.total != event.total else None, names, by=", ")
    return say("corrected-from", was=former) if former else None


def _mood(event: Horrified) -> Markup:
    shocks = [each.shock for each in event.victims]
    worst = any(each.loss for each in shocks) + any(each.maddens for each in shocks)
    return say(("horror-mood-calm", "horror-mood-shaken", "horror-mood-broken")[worst])


def horror_name(horror: Horrified | Terror) -> Markup:
    if horror.name:
        return escape(horror.name)
    return term(horror.level) if horror.level else say("horror-unnamed")


def strength(terror: Terror) -> Markup:
    modifier = signed(terror.modifier) if terror.modifier else None
    return join(horror_name(terror), join(f"{terror.dice}d6", modifier, by=" "))


def _notice(event: Horrified, view: View) -> Card:
    present = event.subjects
    mine = Button(say("horror-my-share"), Open(view.id), "primary")
    return Card(
        [say("horror-unseen"), *name_rows(present)], [mine], pings=view.users_to_notify(present)
    )


def _preview(event: Horrified, view: View, lines: Sequence[str | None]) -> Card:
    options = [
        Option(escape(w.name), str(w.id), None if w.owner else say("npc"), w in event.subjects)
        for w in candidates(view)
    ]
    menu = Menu(say("horror-whom"), Retarget(view.id, view.revision), options, takes_many=True)
    # A menu too short for those already chosen would drop some of them unseen.
    fits = len(event.victims) <= MENU_ROOM
    return Card(
        [*lines, say("horror-draft")],
        [Button(say("publish"), Unleash(view.id, view.revision), "danger")],
        [menu] if fits else [],
    )


def victim_line(victim: Victim) -> Markup:
    shock = victim.shock
    occult = f" {'+' if shock.occult > 0 else '−'} {say('score-ocu')} {abs(shock.occult)}"
    defence = Markup(f"{say('score-vol')} {number(shock.will)}{occult if shock.occult else ''}")
    outcome = join(
        say("horror-loss", name=victim.who.name, count=shock.loss),
        say("horror-maddens") if shock.maddens else None,
        say("insane") if victim.is_insane else None,
    )
    sanity = None
    if left := victim.sanity:
        # Undoing an earlier loss changes the sheet and not this card, so it says when it was true.
        sanity = join(bar(left, SHORT_BAR), say("horror-sanity", reading=reading(left)), by=" ")
    return say("row-detailed", row=outcome, details=join(sanity, defence))


class PerilPage(Press, code="perils"):
    horror: str
    modifier: int
    page: int


@question_preview.register
def preview_horror_question(question: HorrorQuestion) -> Markup:
    return strength(question.terror)


@answer_card.register(HorrorQuestion)
def horror_odds_card(
    question: HorrorQuestion, answer: tuple[Odds, list[Peril]]
) -> tuple[Card, Odds]:
    (odds, perils), terror = answer, question.terror
    title = join(
        say("odds-horror", level=horror_name(terror), dice=terror.dice),
        signed(terror.own) if terror.own else None,
        say("horror-situation", modifier=signed(terror.added)) if terror.added else None,
    )
    names = [each.name for each in question.characters] or [say("odds-blank-sheet")]
    rows = [
        join(
            say("odds-peril", name=name, loss=decimal(each.loss), chance=percent(each.madness)),
            say("odds-loses-all", chance=percent(each.loses_all)) if each.loses_all else None,
        )
        for name, each in zip(names, perils, strict=True)
    ]
    anyone = say("odds-anyone", chance=percent(odds.success or Fraction()))
    return Card(
        [title, anyone if len(rows) > 1 else None, *rows, say("odds-legend-horror")],
        turn_to=partial(PerilPage, terror.line, terror.added),
    ), odds
