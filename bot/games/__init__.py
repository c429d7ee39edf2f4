"""A folder for each game. Only `bot.core.games` imports them."""
