"""What a person has chosen for every table and server: whether to get direct messages."""

from sqlalchemy import select

from bot.store.database import Database
from bot.store.schema import quiet_users


async def is_quiet(database: Database, user_id: int) -> bool:
    """Return whether someone has turned off the bot's direct messages."""
    async with database.reader.connect() as connection:
        return bool(await connection.scalar(select(quiet_users.c.id).filter_by(id=user_id)))


async def set_quiet(database: Database, user_id: int, is_quiet: bool) -> None:
    """Turn someone's direct messages off, or on again, which leaves nothing stored."""
    async with database.writer.begin() as connection:
        await connection.execute(quiet_users.delete().filter_by(id=user_id))
        if is_quiet:
            await connection.execute(quiet_users.insert().values(id=user_id))
