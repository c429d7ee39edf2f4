"""A campaign's file, and what the table is told when one arrives."""

from collections.abc import Sequence

from bot.core.table import Table
from bot.core.view import View
from bot.features.data.campaigns.play import Arrived
from bot.ui.actions import author_name, render_event
from bot.ui.card import Card, File
from bot.ui.markup import file_stem
from bot.ui.words import say


def export_cards(table: Table, parts: Sequence[bytes]) -> list[Card]:
    """Return the private messages that carry a campaign's file, one for each of its parts."""
    stem = file_stem(table.name) or "mesa"
    title, total = say("campaign-exported", name=table.name), len(parts)
    if total == 1:
        # An extension of its own, since browsers unpack a .gz as they download it.
        return [Card([title], files=[File(f"{stem}.cubilete", parts[0])])]

    cards = [Card([title, say("campaign-in-parts", total=total)])]
    for number, part in enumerate(parts, 1):
        file = File(f"{stem}-{number}-de-{total}.cubilete", part)
        cards.append(Card([say("campaign-part", number=number, total=total)], files=[file]))
    return cards


@render_event.register
def render_arrived(event: Arrived, view: View) -> Card:
    return Card(
        [
            say("campaign-arrived", name=event.name, system=event.system),
            say(
                "campaign-resumes",
                name=author_name(view),
                game=event.system.value,
                session=view.session,
            ),
            say("campaign-next"),
        ]
    )
