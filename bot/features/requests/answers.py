"""Rolling for a character that a card is waiting for, whatever kind of card it is."""

from collections.abc import Sequence
from functools import singledispatch

from bot.core.context import Deed, Scene, Turn, UseCase
from bot.core.journal import Event
from bot.core.table import Character, Who
from bot.features.history import play as pending
from mechanics.refusal import Refusal


@singledispatch
def answer(event: Event, turn: Turn, character: Character, mode: str) -> Deed:
    """The deed that joins the card of `event`. `mode` is a D6 mode, or nothing."""
    raise Refusal("button-gone")


def by(who: Who, mode: str) -> UseCase:
    def use_case(turn: Turn) -> Deed:
        event, character = turn.action.event_as(Event), turn.controlled(who)
        if who.id not in [each.id for each in turn.thread.awaited]:
            raise Refusal("already-answered", name=who.name)
        return answer(event, turn, character, mode)

    return use_case


def due(scene: Scene, picked: Sequence[str] = ()) -> list[Who]:
    """Those that the actor may roll for now or, among them, the `picked` ids."""
    scene.action.event_as(Event)
    return [w for w in pending.awaited(scene, scene.thread) if not picked or str(w.id) in picked]


def given(scene: Scene) -> int:
    """The entry of the actor's latest answer to a card; for the GM with none, the card's own."""
    for action in reversed(scene.thread.joined):
        if any(who.owner == scene.actor.id for who in action.event.subjects):
            return action.id
    if scene.is_gm:
        return scene.action.id
    raise Refusal("not-asked")
