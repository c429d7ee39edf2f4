"""The three usual kinds of command and button, each declared in a line."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import EnumType
from inspect import Parameter, Signature, signature
from types import NoneType, new_class
from typing import Any, get_args

from bot.core.context import Context, Result
from bot.gateway.asking import load_context
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.showing import run_and_redraw, run_and_show
from bot.ui.card import Card
from bot.ui.presses import Press


def action(name: str, use_case: Callable[..., Result], *options: str, **declared: Any) -> None:
    """A command that runs a use case. Its `options` are that one's parameters, in their order."""
    first = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)
    parameters, enums = [first], {}
    for option, own in zip(options, [*signature(use_case).parameters.values()][1:], strict=False):
        kind, *rest = get_args(own.annotation) or [own.annotation]
        default = None if NoneType in rest else own.default
        if isinstance(kind, EnumType):
            enums[option], kind = kind, str
        parameters.append(first.replace(name=option, annotation=kind, default=default))

    async def run(interaction: Interaction, **given: Any) -> None:
        given = {each.name: given.get(each.name, each.default) for each in parameters[1:]}
        values = [enums[k](v) if k in enums and v else v for k, v in given.items()]
        await run_and_show(interaction, lambda ctx: use_case(ctx, *values))

    run.__dict__["__signature__"] = Signature(parameters)
    command(name, choices=enums, **declared)(run)


def amendment(kind: type[Press], use_case: Callable[..., Result]) -> None:
    """A button that amends its card. Its first field is the entry, and the rest are arguments."""

    @on_press(kind)
    async def pressed(interaction: Interaction, press: Press) -> None:
        entry_id, *values = vars(press).values()
        await run_and_redraw(interaction, lambda ctx: use_case(ctx, *values), entry_id)


def pages(code: str, draw: Callable[[Interaction], Awaitable[Card]]) -> Callable[..., Any]:
    """Shows a private card that may outgrow a message. `code` is that of its pages' buttons."""
    fields = {"__annotations__": {"page": int}}
    page = new_class("Page", (Press,), {"code": code}, lambda body: body.update(fields))

    async def drawn(interaction: Interaction) -> Card:
        return replace(await draw(interaction), turn_to=page)

    @on_press(page)
    async def turn(interaction: Interaction, press: Any) -> None:
        await turn_page(interaction, await drawn(interaction), press.page)

    async def first_page(interaction: Interaction) -> None:
        await reply(interaction, await drawn(interaction), private=True)

    return first_page


def listing(name: str, code: str, draw: Callable[[Context], Card]) -> None:
    """A command that lists something of the table."""

    async def at_table(interaction: Interaction) -> Card:
        return draw(await load_context(interaction))

    command(name)(pages(code, at_table))
