"""Finding the link by which Discord can show a character's portrait."""

from bot.core.table import Character
from bot.gateway.obstacles import Interaction
from bot.text.portraits import is_upload


async def portrait_url(interaction: Interaction, table_id: int, character: Character) -> str:
    """Return a link to a character's portrait that is fit for an avatar, or "" if there is none."""
    return "" if is_upload(character.portrait) else character.portrait
