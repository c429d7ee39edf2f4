"""What a shop pays for a thing, which is a house rule in every game."""

from enum import StrEnum


class Resale(StrEnum):
    """The part of its price that selling a thing brings."""

    QUARTER = "cuarto"
    HALF = "mitad"
    FULL = "entero"

    def paid_for(self, price: int, lot: int, count: int) -> int:
        """Return what `count` things bring, where `lot` of them cost `price`. It rounds down."""
        parts = {Resale.QUARTER: 4, Resale.HALF: 2, Resale.FULL: 1}[self]
        return price * count // (lot * parts)
