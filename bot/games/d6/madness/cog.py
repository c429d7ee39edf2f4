"""`/locura`."""

from collections.abc import Iterator

from bot.core import names
from bot.core.context import Attempt, Result
from bot.games.d6.facts import madness_name
from bot.games.d6.madness import play as madness
from bot.games.d6.madness.cards import PickMadness
from bot.games.d6.madness.play import cause_of
from bot.games.d6.reading.shelves import afflictions_in
from bot.gateway.asking import load_context
from bot.gateway.declaring import action_command, amend_press
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import run_and_show
from bot.gateway.suggestions import Suggestion, Typing, with_preview
from bot.text.line import key, tidy
from bot.text.names import MAX_NAME
from bot.text.words import codes, spellings
from bot.ui.words import say, term
from mechanics.d6.madness import Madness, Tier, afflictions
from mechanics.d6.sheet import D6Sheet


def suggest_madness(typing: Typing) -> Iterator[Suggestion]:
    sheet = D6Sheet.of(names.find_own(typing.at_table, typing.given("personaje")).sheet)
    for held in dict.fromkeys(sheet.madnesses.values()):
        yield with_preview(held.options[0][:MAX_NAME], madness_name(held))
    if sheet.owed_madness:
        yield with_preview(madness.OWED, say("sheet-owed-madness"))


def suggest_affliction(typing: Typing) -> Iterator[Suggestion]:
    for tier in Tier:
        for affliction in afflictions(tier):
            if key(typing.text) in key(term(affliction)):
                yield with_preview(affliction.value, madness_name(Madness(tier, (affliction,))))


def _parse_affliction(text: str | None) -> str | None:
    """Return the code of one of the book's afflictions, or any other name as it is."""
    return text and codes("d6-sheet.affliction").get(key(text), text)


# Each of these runs about the entry that caused the madness, whose secrecy it follows.


@command("locura tirar", choices={"tabla": Tier})
async def roll_madness(
    interaction: Interaction, personaje: str | None = None, tabla: str = Tier.LIGHT.value
) -> None:
    debt = madness.oldest_debt(await load_context(interaction), personaje)
    await run_and_show(
        interaction,
        lambda ctx: madness.roll(ctx, personaje, Tier(tabla), debt, afflictions_in),
        cause_of(debt),
    )


@command("locura quitar", suggest={"locura": suggest_madness})
async def lift_madness(interaction: Interaction, personaje: str, locura: str | None = None) -> None:
    affliction = _parse_affliction(locura)
    slot = madness.slot_to_lift(await load_context(interaction), personaje, affliction)
    await run_and_show(
        interaction, lambda ctx: madness.lift(ctx, personaje, affliction), cause_of(slot)
    )


@command("locura anotar", suggest={"locura": suggest_madness})
async def annotate_madness(
    interaction: Interaction, nota: str, personaje: str | None = None, locura: str | None = None
) -> None:
    affliction = _parse_affliction(locura)
    slot = madness.slot_to_note(await load_context(interaction), personaje, affliction)
    await run_and_show(
        interaction, lambda ctx: madness.note(ctx, nota, personaje, affliction), cause_of(slot)
    )


def give_madness(
    ctx: Attempt, text: str, name: str, tier: Tier | None, is_secret: bool = False
) -> Result:
    """Give the madness that a text names. `fobia a las arañas` is the book's, with a note."""
    text = tidy(text)
    in_secret = f" {spellings('common.secret')['yes'][0]}"
    if text.lower().endswith(in_secret):
        text = text[: -len(in_secret)]
        is_secret = True
    book = codes("d6-sheet.affliction")
    first, _, about = text.partition(" ")
    if tier is None and key(text) not in book and key(first) in book:
        return madness.give(ctx, book[key(first)], name, tier, is_secret, about)
    return madness.give(ctx, _parse_affliction(text) or text, name, tier, is_secret)


action_command(
    "locura dar",
    give_madness,
    "locura",
    "personaje",
    "tabla",
    "secreto",
    suggest={"locura": suggest_affliction},
)
amend_press(PickMadness, lambda ctx, press: madness.choose(ctx, press.affliction))
