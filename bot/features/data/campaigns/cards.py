"""A campaign's file, and what the table is told when one arrives."""

from bot.core.table import Table
from bot.core.view import View
from bot.features.data.campaigns.play import Arrived
from bot.ui.actions import author_name, render_event
from bot.ui.card import Card, File
from bot.ui.markup import file_stem
from bot.ui.words import say


def export_card(table: Table, content: bytes) -> Card:
    """Return the private message that carries a campaign's file."""
    stem = file_stem(table.name) or "mesa"
    # An extension of its own, since browsers unpack a .gz as they download it.
    file = File(f"{stem}.cubilete", content)
    return Card([say("campaign-exported", name=table.name)], files=[file])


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
