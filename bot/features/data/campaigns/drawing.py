"""Drawing an imported card before it is let in, which finds what no field's own check does."""

from bot.core.journal import Action, Story
from bot.core.secrets import is_public
from bot.core.table import Member, Table
from bot.core.view import View
from bot.features.dice.rolls.play import Rolled
from bot.features.story.recap.beats import beats_of
from bot.features.story.sessions.tally import Ledger
from bot.ui.actions import render_action

# How many of a card's earlier states are drawn too, since an undo may bring one back.
_EARLIER_STATES = 12


def check_drawable(table: Table, story: Story, gm: Member) -> None:
    """Raise whatever would make a card fail later, in a history, a recap or a session's tally."""
    for count, entry in enumerate(story.entries[:-1][:_EARLIER_STATES], 1):
        earlier = Story(story.entries[:count])
        _draw_for_everyone(table, earlier, earlier.action(entry.id), gm)
    for action in story.actions.values():
        _draw_for_everyone(table, story, action, gm)
    for entry in story.entries:
        Ledger(table).add_entry(story, entry)


def _draw_for_everyone(table: Table, story: Story, action: Action, gm: Member) -> None:
    """Draw an action for the GM, for the table, and for each player in on its secret."""
    viewers = [gm, None]
    if not is_public(action.secrecy):
        involved = {action.entry.actor, *(who.owner for who in action.event.subjects)}
        viewers += filter(None, map(table.member, involved - {gm.id}))
    views = [View.at(table, story, action.id, viewer) for viewer in viewers]
    is_lone_roll = len(story.entries) == 1 and type(action.event) is Rolled
    if is_lone_roll:
        # Whoever sees as much of a lone roll as an earlier viewer reads nothing new on its card.
        views = list({view.sight: view for view in reversed(views)}.values())
    for view in views:
        render_action(view)
        if action.event.is_notable or not is_lone_roll:
            beats_of(view)
