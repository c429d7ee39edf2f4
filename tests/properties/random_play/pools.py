"""The pools of a game in which only what stands was played, worked out from its events alone."""

from mechanics.pools import Reserve

FULL, SET = "full", "set"


def expected_pools(stories):
    """By character and reserve, the points left. One whose maximum was ever edited is left out."""
    moves = sorted(
        [(entry.sequence, *move) for story in stories for entry, move in _standing_moves(story)],
        key=lambda move: move[0],
    )
    left, sizes, refills = {}, {}, {}
    for _, id_, reserve, points in moves:
        if reserve is None:
            for each in points.RESERVES:
                left[id_, each], sizes[id_, each] = points.left(each), points.size(each)
                refills[id_, each] = points.refilled(each).left(each)
            continue
        for key in [key for key in left if key[1] is reserve and id_ in (None, key[0])]:
            wanted = left[key] + points if isinstance(points, int) else points[1]
            wanted = (
                refills[key] if points == (FULL, None) else sizes[key] if wanted is None else wanted
            )
            left[key] = max(0, wanted if sizes[key] is None else min(wanted, sizes[key]))
    edited = {key for story in stories for entry in story.entries for key in _resized(entry.event)}
    return {key: points for key, points in left.items() if key not in edited}


def _resized(event):
    for edit in getattr(event, "edits", [event]):
        before, after = getattr(edit, "before", None), getattr(edit, "after", None)
        for reserve in before.sheet.RESERVES if hasattr(before, "sheet") else ():
            if (
                len(
                    {
                        (c.sheet.size(reserve), c.sheet.refilled(reserve).left(reserve))
                        for c in (before, after)
                    }
                )
                > 1
                and reserve is not Reserve.EXPERIENCE
            ):
                yield before.id, reserve


def _standing_moves(story):
    for action in story.actions.values():
        for entry in () if action.is_undone else action.current:
            yield from ((entry, move) for move in _moves(entry.event, action.event))


def _moves(event, final):
    """(character or None for all, reserve or None for a new sheet, points)."""
    return MOVES.get(event.kind, lambda *_: ())(event, final)


def _spent(event, _):
    cost = event.means.cost if event.kind == "attacked" else None
    paid = [(each.reserve, each.points) for each in event.roll.boosts]
    paid += [(Reserve.MAGIC, cost)] if cost else []
    return [(event.who.id, reserve, -points) for reserve, points in paid if event.who]


def _adjusted(event, final):
    for shift in event.shifts:
        total = shift.amount.total if shift.amount else None
        for who in final.subjects:
            yield who.id, shift.reserve, (SET, total) if shift.is_target else total


def _horrified(event, final):
    victims = () if getattr(event, "after", event).is_draft else final.victims
    return [(each.who.id, Reserve.SANITY, -each.shock.loss) for each in victims]


# By the kind of an entry's event, given that and its action's event as it finally stands.
MOVES = {
    **dict.fromkeys(("created", "imported"), lambda e, _: [(e.who.id, None, e.character.sheet)]),
    **dict.fromkeys(("rolled", "attacked", "challenged", "countered"), _spent),
    **dict.fromkeys(("horrified", "horror-published"), _horrified),
    **dict.fromkeys(
        ("boosted", "damage-boosted"), lambda e, _: [(e.who.id, e.boost.reserve, -e.boost.points)]
    ),
    "npcs-created": lambda e, final: [(who.id, None, e.first.sheet) for who in final.made],
    "adjusted": _adjusted,
    "applied": lambda _, a: [
        (a.target.id, Reserve.HEALTH, (a.amount or 0) * (1 if a.harm.heals else -1))
    ],
    "blast-applied": lambda e, blast: [
        (each.who.id, Reserve.HEALTH, -blast.amount)
        for each in e.movements
        if each.who in blast.targets
    ],
    "session-started": lambda *_: [(None, Reserve.LUCK, (FULL, None))],
    "time-passed": lambda e, _: [(None, e.restored, (FULL, None))],
    "awarded": lambda e, _: [(e.who.id, Reserve.LUCK, 1)],
    "improved": lambda e, _: [(e.who.id, Reserve.EXPERIENCE, -e.price)],
}
