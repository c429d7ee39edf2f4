"""What a game adds to the forms."""

from bot.core.registry import part_of
from bot.grammar.terms import Term
from mechanics.things import Thing


class GameForms:
    """What one game adds to the forms."""

    def thing_terms(self, thing: Thing) -> list[Term]:
        """Return the terms for what only this game's things have."""
        return []


def game_forms(game: str) -> GameForms:
    found: GameForms = part_of(game, "forms")
    return found
