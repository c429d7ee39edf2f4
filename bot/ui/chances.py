"""Chances and averages, written as in Spanish."""

from fractions import Fraction

from bot.ui.markup import Markup


def decimal(value: Fraction | float) -> Markup:
    """To one decimal place, if it needs it."""
    whole, tenths = divmod(int(abs(Fraction(value)) * 10 + Fraction(1, 2)), 10)
    sign = "−" if value < 0 and (whole or tenths) else ""
    return Markup(f"{sign}{whole},{tenths}" if tenths else f"{sign}{whole}")


def percent(chance: Fraction) -> Markup:
    """Only what is certain reads 100 %, and only what cannot happen, 0 %."""
    if 0 < chance < Fraction(1, 1000):
        return Markup("<0,1 %")
    return Markup(">99,9 %" if Fraction(999, 1000) < chance < 1 else f"{decimal(chance * 100)} %")
