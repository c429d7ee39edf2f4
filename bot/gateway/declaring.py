"""The usual kinds of command and of press, each declared in a line.

    action_command("ficha retirar", sheets.retire, "personaje")
    action_command("pnj crear", create, "datos", syntax=npc_syntax, suggest={"datos": suggest_npc})
    amend_press(Stand, lambda ctx, _: boosts.stand(ctx))

A command's function takes a context and then the options, whose types and defaults come from its
signature. A press's function takes a context and the press. Neither knows anything of Discord.
What fits none of these shapes is written by hand, with `@command` or `@on_press`.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from enum import EnumType
from inspect import Parameter, Signature, signature
from types import NoneType, new_class
from typing import Any, TypeVar, get_args

from bot.core.context import Attempt, Context, Result
from bot.gateway.asking import load_context
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction
from bot.gateway.showing import run_and_redraw, run_and_show
from bot.ui.card import Card
from bot.ui.presses import Press

PressT = TypeVar("PressT", bound=Press)


def action_command(
    name: str, use_case: Callable[..., Result], *options: str, **settings: Any
) -> None:
    """Declare a command that runs a use case and shows its card. See `command` for `settings`."""

    async def handle(interaction: Interaction, values: list[Any]) -> None:
        await run_and_show(interaction, lambda ctx: use_case(ctx, *values))

    _declare(name, use_case, options, handle, settings)


def card_command(name: str, render: Callable[..., Card], *options: str, **settings: Any) -> None:
    """Declare a command that changes nothing, and answers with a private card."""

    async def handle(interaction: Interaction, values: list[Any]) -> Card:
        return render(await load_context(interaction), *values)

    _declare(name, render, options, handle, settings)


def list_command(name: str, render: Callable[[Context], Card], code: str) -> None:
    """Declare a command whose private card may need pages. `code` is that of their buttons."""

    async def load_card(interaction: Interaction) -> Card:
        return render(await load_context(interaction))

    paged_command(name, code)(load_card)


CardLoader = Callable[[Interaction], Awaitable[Card]]


def paged_command(name: str, code: str, anywhere: bool = False) -> Callable[[CardLoader], None]:
    """Declare a command like `list_command`, for a card that needs more than the table."""
    # The same as `class Page(Press, code=code): page: int`.
    body = {"__annotations__": {"page": int}}
    page_press = new_class("Page", (Press,), {"code": code}, lambda own: own.update(body))

    def declare(load_card: CardLoader) -> None:
        async def load_pages(interaction: Interaction) -> Card:
            return replace(await load_card(interaction), turn_to=page_press)

        command(name, anywhere=anywhere)(load_pages)
        on_press(page_press)(lambda interaction, _: load_pages(interaction))

    return declare


def action_press(kind: type[PressT], use_case: Callable[[Attempt, PressT], Result]) -> None:
    """Declare a press that runs a use case and shows a new card."""

    @on_press(kind)
    async def handle(interaction: Interaction, press: PressT) -> None:
        await run_and_show(interaction, lambda ctx: use_case(ctx, press), press.entry_id)


def amend_press(kind: type[PressT], use_case: Callable[[Attempt, PressT], Result]) -> None:
    """Declare a press that runs a use case about its own card, and redraws that card."""

    @on_press(kind)
    async def handle(interaction: Interaction, press: PressT) -> None:
        await run_and_redraw(interaction, lambda ctx: use_case(ctx, press), press.entry_id)


def card_press(kind: type[PressT], render: Callable[[Context, PressT], Card]) -> None:
    """Declare a press that changes nothing, and shows a private card."""

    @on_press(kind)
    async def handle(interaction: Interaction, press: PressT) -> Card:
        return render(await load_context(interaction, press.entry_id), press)


def _declare(
    name: str,
    function: Callable[..., object],
    options: Sequence[str],
    handle: Callable[[Interaction, list[Any]], Awaitable[Card | None]],
    settings: dict[str, Any],
) -> None:
    """Declare a command whose options stand for a function's parameters, after its context."""
    _, *own_parameters = signature(function).parameters.values()
    parameters, enums = [], {}
    for option, parameter in zip(options, own_parameters, strict=False):
        kind, *alternatives = get_args(parameter.annotation) or [parameter.annotation]
        default = None if NoneType in alternatives else parameter.default
        if isinstance(kind, EnumType):
            enums[option] = kind
            kind = str
        parameters.append(parameter.replace(name=option, annotation=kind, default=default))

    async def callback(interaction: Interaction, **given: Any) -> Card | None:
        values = []
        for parameter in parameters:
            value = given.get(parameter.name, parameter.default)
            enum = enums.get(parameter.name)
            values.append(enum(value) if enum and value else value)
        return await handle(interaction, values)

    # discord.py takes a command's options from the signature of its callback.
    first = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)
    vars(callback)["__signature__"] = Signature([first, *parameters])
    command(name, choices=enums, **settings)(callback)
