"""The pools of a game in which only what stands was played, worked out from its events alone."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from mechanics.own.formulas import name_key
from mechanics.pools import EXPERIENCE, HEALTH, LUCK_POINTS, MAGIC_POINTS, SANITY

FULL, SET = "full", "set"


class Shifted(NamedTuple):
    """Points that an effect moves, and the scales that bear on them if they are health."""

    points: int
    scales: tuple


def expected_pools(stories, health):
    """By character and reserve, the points left. One whose maximum was ever edited is left out.

    `health` is the name of the pool that attacks move.
    """
    moves = sorted(
        [
            (entry.sequence, *move)
            for story in stories
            for entry, move in _standing_moves(story, health)
        ],
        key=lambda move: move[0],
    )
    left, sizes, refills = {}, {}, {}
    for _, id_, reserve, points in moves:
        if reserve is None:
            for each in points.pool_specs:
                left[id_, each], sizes[id_, each] = points.left(each), points.size(each)
                refills[id_, each] = points.refilled(each).left(each)
            continue
        name = name_key(reserve)
        for key in [key for key in left if name_key(key[1]) == name and id_ in (None, key[0])]:
            wanted = left[key] + points if isinstance(points, int) else points[1]
            wanted = (
                refills[key] if points == (FULL, None) else sizes[key] if wanted is None else wanted
            )
            left[key] = max(0, wanted if sizes[key] is None else min(wanted, sizes[key]))
    edited = {key for story in stories for entry in story.entries for key in _resized(entry.event)}
    # An NPC whose removal is undone comes back as it left, whatever the table refilled meanwhile.
    removals = [e.event for s in stories for e in s.entries if e.event.kind == "npcs-removed"]
    refilled = {reserve for _, id_, reserve, _ in moves if id_ is None}
    edited |= {(who.id, each) for event in removals for who in event.removed for each in refilled}
    return {key: points for key, points in left.items() if key not in edited}


def _resized(event):
    event = getattr(event, "proposed", event)
    for edit in getattr(event, "edits", [event]):
        before, after = getattr(edit, "before", None), getattr(edit, "after", None)
        for reserve in before.sheet.pool_specs if hasattr(before, "sheet") else ():
            if (
                len(
                    {
                        (c.sheet.size(reserve), c.sheet.refilled(reserve).left(reserve))
                        for c in (before, after)
                    }
                )
                > 1
                and reserve != EXPERIENCE
            ):
                yield before.id, reserve


def _standing_moves(story, health):
    for action in story.actions.values():
        for entry in () if action.is_undone else action.effective_entries:
            asked = _asked(entry.event, action.event, story.joined)
            yield from ((entry, move) for move in _moves(asked, health))
            # Who rested is a matter of rules that other tests hold; what it gives them is not.
            for change in entry.changes if entry.event.kind == "rested" else ():
                if change.key[3:4] == ("pools",):
                    yield entry, (int(change.key[1]), change.key[4], (FULL, None))


def _asked(event, final, joined):
    """What an entry asks of pools. A trap or a group's attack goes by the rolls on its card."""
    if event.kind == "applied" and final.kind == "trapped":
        return _sprung(event, final, joined)
    if event.kind == "applied" and final.kind == "group-attacked":
        return _landed_together(event, joined)
    if event.kind == "reviewed" and event.verdict == "approved":
        event = final = final.proposed
    return MOVES.get(event.kind, lambda *_: ())(event, final)


def _sprung(event, request, answers):
    passed = {each.event.who.id: each.event.roll.success for each in answers}
    for felt in [each for each in event.felt if passed.get(each.who.id) is not None]:
        if harm := request.trap.success if passed[felt.who.id] else request.trap.failure:
            yield from _shifted(felt.who, harm.effect, harm.scale, felt.taken and felt.taken.scale)


def _landed_together(event, attacks):
    yield from _drained(event.felt)
    once_each = {felt.who.id: replace(felt, drainer=None) for felt in event.felt}
    for action in attacks:
        # One that was applied by itself has been counted with its own entries.
        is_own = any(e.event.kind == "applied" for e in action.effective_entries)
        [target] = action.event.targets
        if action.event.hits(target) and not (is_own or action.entry.event.applied):
            yield from _landed(action.event, once_each.values())


def _moves(asked, health):
    """(character or None for all, reserve or None for a new sheet, points)."""
    moves = []
    for id_, reserve, points in asked:
        pool = health if reserve == HEALTH else reserve
        if isinstance(points, Shifted):
            scales = points.scales if name_key(pool) == name_key(health) else ()
            moves.append((id_, pool, _scaled(points.points, *scales)))
        else:
            moves.append((id_, pool, points))
    # What one action asks of a pool is added up first.
    totals = Counter()
    for id_, reserve, points in [move for move in moves if isinstance(move[2], int)]:
        totals[id_, reserve] += points
    others = [move for move in moves if not isinstance(move[2], int)]
    return [*((*pool, points) for pool, points in totals.items()), *others]


def _spent(event, _):
    cost = event.means.cost if hasattr(event, "means") else None
    paid = [
        (each.reserve, each.points) for each in getattr(getattr(event, "roll", ()), "boosts", ())
    ]
    paid += [(MAGIC_POINTS, cost)] if cost else []
    return [(event.who.id, reserve, -points) for reserve, points in paid if event.who]


def _scaled(points, *scales):
    size = (
        0 if "x0" in scales else abs(points) * 2 ** scales.count("x2") // 2 ** scales.count("1/2")
    )
    return size if points > 0 else -size


def _shifted(who, effect, *scales):
    for shift in effect.shifts if effect else ():
        total = shift.amount.total if shift.amount else None
        if shift.is_target:
            yield who.id, shift.reserve, (SET, total)
        else:
            yield who.id, shift.reserve, Shifted(total, scales)


def _drained(felts):
    for felt in [each for each in felts if each.drainer]:
        for move in felt.movements:
            yield felt.drainer.id, move.after.reserve, max(0, move.before - move.after.left)


def _landed(attack, felts):
    yield from _drained(felts)
    for target in [t for t in attack.targets if t.who in [felt.who for felt in felts]]:
        amount = attack.amount(target) or 0
        if amount and target.armour:
            amount = max(0, amount - target.armour.points)
        yield target.who.id, HEALTH, amount if attack.harm.heals else -amount
        yield from _shifted(target.who, attack.harm.effect, attack.harm.scale, target.scale)


def _applied(event, final):
    if final.kind != "blasted":
        return _landed(final, event.felt)
    hit = [each.who for each in event.felt if each.who in final.targets]
    return [(who.id, HEALTH, -final.amount) for who in hit]


def _aimed(event, final):
    return [*_spent(event, final), *_landed(event, [t.felt for t in event.targets if t.felt])]


def _ticked(event, _):
    return [move for tick in event.ticks for move in _shifted(tick.felt.who, tick.effect)]


def _adjusted(event, final):
    taken = {felt.who.id: felt.taken and felt.taken.scale for felt in event.felt}
    return [
        move
        for who in final.subjects
        for move in _shifted(who, event.effect, event.scale, taken.get(who.id))
    ]


def _horrified(event, final):
    victims = () if getattr(event, "after", event).is_draft else final.victims
    return [(each.who.id, SANITY, -each.shock.loss) for each in victims]


# By the kind of an entry's event, given that and its action's event as it finally stands.
MOVES = {
    **dict.fromkeys(("created", "imported"), lambda e, _: [(e.who.id, None, e.character.sheet)]),
    **dict.fromkeys(("rolled", "challenged", "countered"), _spent),
    **dict.fromkeys(("horrified", "horror-published"), _horrified),
    **dict.fromkeys(
        ("boosted", "damage-boosted"), lambda e, _: [(e.who.id, e.boost.reserve, -e.boost.points)]
    ),
    "npcs-created": lambda e, final: [(who.id, None, e.first.sheet) for who in final.made],
    "adjusted": _adjusted,
    **dict.fromkeys(("attacked", "used"), _aimed),
    **dict.fromkeys(("turn-passed", "fight-entered", "fight-reordered"), _ticked),
    "applied": _applied,
    "session-started": lambda *_: [(None, LUCK_POINTS, (FULL, None))],
    "time-passed": lambda e, _: [(None, e.restored, (FULL, None))],
    "awarded": lambda e, _: [(e.who.id, LUCK_POINTS, 1)],
    "improved": lambda e, _: [(e.who.id, EXPERIENCE, -e.price)],
}
