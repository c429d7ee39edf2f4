"""Write chances and averages as Spanish does, with a decimal comma."""

from fractions import Fraction

from bot.ui.markup import Markup


def decimal(value: Fraction | float) -> Markup:
    """Return a number rounded to one decimal place, if it needs one: `3,5` or `7`."""
    whole, tenths = divmod(int(abs(Fraction(value)) * 10 + Fraction(1, 2)), 10)
    sign = "−" if value < 0 and (whole or tenths) else ""
    return Markup(f"{sign}{whole},{tenths}" if tenths else f"{sign}{whole}")


def percent(chance: Fraction) -> Markup:
    """Return a chance as `58,3 %`. It is never rounded to 100 % or to 0 %."""
    if 0 < chance < Fraction(1, 1000):
        return Markup("<0,1 %")
    if Fraction(999, 1000) < chance < 1:
        return Markup(">99,9 %")
    return Markup(f"{decimal(chance * 100)} %")
