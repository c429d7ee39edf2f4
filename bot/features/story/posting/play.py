"""Posting orders: whose turn it is to write in a channel or a thread.

Setting an order and passing a turn are actions. A post is none: it only updates `Table.posts`, so
it is in no history and no undo depends on it. The turn is worked out from both.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.events import Event
from bot.core.games import game_of
from bot.core.owed import OWING, Owed, kept_in_time
from bot.core.table import Character, Member, Post, PostingOrder, Table, Who
from bot.features.table.scenes.play import BRINGERS
from bot.text.words import spellings
from mechanics.refusal import Refusal
from mechanics.sheet import without

MAX_ORDERS = MAX_SEATS = 50
# The id of the seat from which the GM narrates, which is no character's.
GM_SEAT = 0


class OrderSet(Event, kind="order-set"):
    """A posting order begins. With no seats, it is for whichever of the party are there."""

    seats: tuple[Who, ...]
    is_free: bool

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(who for who in self.seats if who.id != GM_SEAT)


class OrderEnded(Event, kind="order-ended"):
    scene: int


class PostPassed(Event, kind="post-passed"):
    is_own_move = True

    passers: tuple[Who, ...]

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(who for who in self.passers if who.id != GM_SEAT)


class Turn(NamedTuple):
    """Where a posting order stands."""

    round: int
    # Those who are to post now, who are several only in a free order.
    owing: list[Character]


def orders_in_force(table: Table) -> dict[int, PostingOrder]:
    """Return the orders by place, less those of channels that are no longer the table's."""
    return {place: each for place, each in table.orders.items() if each.channel in table.channels}


def gm_seat(table: Table) -> Character:
    """Return a stand-in for the GM in an order. It has no player, so her posts count for it."""
    name = spellings("posting.narrator")["gm"][0]
    return Character(id=GM_SEAT, name=name, sheet=game_of(table.rules).blank)


def seated(table: Table, place: int) -> list[Character]:
    """Return the characters in play that are in a place's order, even the absent."""
    if seats := table.orders[place].seats:
        filled = [id_ for id_ in seats if id_ == GM_SEAT or table.is_in_play(id_)]
        return [table.characters.get(id_) or gm_seat(table) for id_ in filled]
    if here := table.in_scene(place):
        return [each for each in here if each.owner is not None]
    return [each for each in table.in_scene(0) if each.id in table.playing.values()]


def _latest_posts(table: Table, place: int) -> dict[int, Post]:
    """Return each character's latest post or pass in a place."""
    latest = dict(table.posts.get(place, {}))
    if order := table.orders.get(place):
        for id_, passed in order.passes.items():
            if id_ not in latest or latest[id_].round < passed.round:
                latest[id_] = passed
    return latest


def turn_in(table: Table, place: int) -> Turn:
    """Return whose turn it is in a place that has an order."""
    order, characters = table.orders[place], seated(table, place)
    posts = _latest_posts(table, place)
    round_ = max([order.first_round, *(post.round for post in posts.values())])
    done = {id_: post for id_, post in posts.items() if post.round == round_}

    able = [each for each in characters if each.takes_part]
    if done:
        # Someone who comes back does not take the turn from whoever was already given it.
        skipped = max(done.values(), key=lambda post: post.at).skipped
        able = [each for each in able if each.id not in skipped] or able

    if order.is_free:
        owing = [each for each in able if each.id not in done]
        return Turn(round_, owing) if owing else Turn(round_ + 1, able)

    last = max((at for at, each in enumerate(characters) if each.id in done), default=-1)
    owing = [each for each in characters[last + 1 :] if each in able]
    return Turn(round_, owing[:1]) if owing else Turn(round_ + 1, able[:1])


def places_with_new_turn(before: Table, after: Table) -> Iterator[int]:
    """Yield each place in which someone is to post who was not already, in that same round."""
    for place, order in orders_in_force(after).items():
        turn = turn_in(after, place)
        told = []
        if place in before.orders and before.orders[place].is_free == order.is_free:
            earlier = turn_in(before, place)
            if earlier.round == turn.round:
                told = [each.id for each in earlier.owing]
        if any(each.id not in told for each in turn.owing):
            yield place


def writers_of(table: Table, character: Character | Who) -> list[Member]:
    """Return who posts for a character: its player or, if it has none, each GM."""
    if player := table.member(character.owner):
        return [player]
    return list(filter(None, map(table.member, table.gms)))


def _own(table: Table, turn: Turn, member: Member) -> list[Character]:
    return [each for each in turn.owing if member in writers_of(table, each)]


def _posts_by(
    characters: Sequence[Character], table: Table, place: int, at: int
) -> dict[int, Post]:
    """Return the record of a post by each of these characters, in the current round."""
    skipped = tuple(each.id for each in seated(table, place) if not each.takes_part)
    post = Post(turn_in(table, place).round, at, skipped)
    return {character.id: post for character in characters}


def after_post(table: Table, place: int, author: Member, at: int) -> Table | None:
    """Return the table once a member has written in a place, or None if no post of hers was due."""
    if place not in orders_in_force(table):
        return None
    own = _own(table, turn_in(table, place), author)
    if not own:
        return None
    # Those of an order that has ended were kept so far in case that was undone.
    posts = {each: table.posts[each] for each in table.posts if each in table.orders}
    posts[place] = {**posts.get(place, {}), **_posts_by(own, table, place, at)}
    return kept_in_time(replace(table, posts=posts), at)


def _table_channel(ctx: Attempt) -> int:
    return ctx.parent if ctx.parent and ctx.place not in ctx.table.channels else ctx.place


def _last_round(table: Table, place: int) -> int:
    return max((post.round for post in _latest_posts(table, place).values()), default=0)


def set_order(ctx: Attempt, characters: Sequence[Character], is_free: bool) -> Result:
    """Begin an order here, in place of any other. It is public, and so reveals an NPC."""
    ctx.require_gm()
    table, place = ctx.table, ctx.place
    if len(characters) > MAX_SEATS:
        raise Refusal("order-seats-limit", limit=MAX_SEATS)
    if place not in table.orders and len(table.orders) >= MAX_ORDERS:
        raise Refusal("orders-limit", limit=MAX_ORDERS)

    order = PostingOrder(
        channel=_table_channel(ctx),
        seats=tuple(each.id for each in characters),
        is_free=is_free,
        first_round=_last_round(table, place) + 1,
    )
    if order == table.orders.get(place):
        raise Refusal("nothing-changes")

    table = replace(table, orders={**table.orders, place: order})
    if not seated(table, place):
        raise names.nobody_here(ctx)
    return Result(table, OrderSet(seats=tuple(each.who for each in characters), is_free=is_free))


def _bring_order(ctx: Attempt, origin: int) -> Table:
    """Return the table with another place's order moved here, at the same turn.

    An order that is already here stays.
    """
    table, order = ctx.table, ctx.table.orders.get(origin)
    if order is None or ctx.place in table.orders:
        return table
    # Posts belong to their place and to no action, so they come along as passes.
    shift = _last_round(table, ctx.place)
    passes = {
        id_: replace(post, round=post.round + shift, at=ctx.at)
        for id_, post in _latest_posts(table, origin).items()
    }
    order = replace(
        order, channel=_table_channel(ctx), first_round=order.first_round + shift, passes=passes
    )
    return replace(table, orders={**without(table.orders, origin), ctx.place: order})


def end_order(ctx: Attempt, place: int) -> Result:
    ctx.require_gm()
    if place not in ctx.table.orders:
        raise Refusal("no-order")
    table = replace(ctx.table, orders=without(ctx.table.orders, place))
    return Result(table, OrderEnded(scene=place))


def current_turn(ctx: Attempt) -> Turn:
    """Return the turn of the order that is here, or refuse if there is none."""
    if ctx.place not in orders_in_force(ctx.table):
        raise Refusal("no-order")
    return turn_in(ctx.table, ctx.place)


def pass_turn(ctx: Attempt, name: str | None) -> Result:
    """Skip the named character's turn or else the actor's own, which for a GM may be anyone's."""
    turn = current_turn(ctx)
    owing = [each.name for each in turn.owing]
    if not owing:
        raise Refusal("order-all-absent")

    if name:
        named = names.find_own(ctx, name)
        passers = [each for each in turn.owing if each.id == named.id]
    else:
        passers = _own(ctx.table, turn, ctx.actor)
        if ctx.is_gm and not passers:
            if len(owing) > 1:
                raise Refusal("order-pass-whom", names=owing, fixes=owing)
            passers = turn.owing
    if not passers:
        raise Refusal("order-not-owed", names=owing)

    order = ctx.table.orders[ctx.place]
    passes = {**order.passes, **_posts_by(passers, ctx.table, ctx.place, ctx.at)}
    table = replace(
        ctx.table, orders={**ctx.table.orders, ctx.place: replace(order, passes=passes)}
    )
    return Result(table, PostPassed(passers=tuple(each.who for each in passers)))


def _owed_posts(table: Table) -> Iterator[Owed]:
    for place in orders_in_force(table):
        turn = turn_in(table, place)
        for character in turn.owing:
            yield Owed(character.who, "post", (place, turn.round), place=place, is_public=True)


OWING.append(_owed_posts)
BRINGERS.append(_bring_order)
