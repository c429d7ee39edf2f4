"""The entries of one card, as a campaign file lists them, from version 1 to 2, in place."""

from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from pydantic_core import to_jsonable_python

from bot.core.table import Table, sheet_of
from bot.store.upgrades.roll_lines import stored_intent
from bot.store.upgrades.sheets import Json, change_with_states, with_states
from bot.text.names import state_key

# By its field and its stored value, the id of each term that described an attack.
_TERMS = {
    "weapon": "desarmado unarmed, ligera light, mediana medium, pesada heavy, pistola pistol, "
    "escopeta shotgun, ametralladora machine-gun, rifle rifle",
    "range": "corta short, media medium, larga long",
    "hold": "agarre grapple, derribo trip, desarme disarm",
    "tactic": "remate finisher, oportunidad opportunity, dos armas two-weapons",
    "reach": "cuerpo a cuerpo melee, arrojadiza thrown, proyectil projectile, de fuego firearm, "
    "magica magic",
}
_CORRECTIONS = (
    "roll-corrected",
    "request-corrected",
    "attack-corrected",
    "blast-corrected",
    "readjusted",
)
# By kind of event, a field that only version 1 has.
_OLD_FIELDS = {
    **dict.fromkeys(("rolled", "countered", "challenged", "requested", "attacked"), "was"),
    "horrified": "was",
    "adjusted": "movements",
    "applied": "movement",
    "blasted": "npc_saves",
    "blast-applied": "movements",
}
# Events that are alike in both versions, but whose dice only version 2 lists beside them.
_ALIKE_WITH_DICE = ("boosted", "damage-boosted", "maddened")


def is_version_1(record: Json, table: Table) -> bool:
    """Return whether a stored entry has yet to be upgraded, going by its form alone."""
    if record["place"] or record["dice"] or record["children"]:
        return False
    kind, event, changes = record["kind"], record["event"], record["changes"]
    if kind in (*_CORRECTIONS, "marked") or _OLD_FIELDS.get(kind) in event:
        return True
    if kind in ("horror-redone", "horror-published"):
        return "was" in event["after"]
    if kind == "fight-entered":
        return any("roll" in entrant for entrant in event["entrants"])
    if kind == "session-closed":
        return any("madnesses" in tally for tally in event["tallies"])
    if kind in _ALIKE_WITH_DICE and any(_dice(event)):
        return True
    return with_states(event) != event or any(
        _is_unrecorded(change) or change_with_states(change, table) != change for change in changes
    )


def _is_unrecorded(change: Json) -> bool:
    return bool(change["key"][2:] == ["is_hidden"])


def to_version_2(records: list[Json], table: Table, only: Collection[int] | None = None) -> None:
    """Lines become intents, inner rolls children, and each correction one kind of entry.

    With `only`, the entries whose ids are not in it are of version 2 already.
    """
    old = {at: each for at, each in enumerate(records) if only is None or each["id"] in only}
    for record in old.values():
        record["event"] = with_states(record["event"])
        record["changes"] = [change_with_states(each, table) for each in record["changes"]]
    originals = {record["id"]: {**record["event"]} for record in records}
    saved: set[str] = set()
    for at, record in enumerate(records):
        if at not in old:
            rollers = (child["event"]["event"]["who"] for child in record["children"])
            saved.update(str(who["id"]) for who in rollers)
            continue
        kind, event = record["kind"], record["event"]
        record["changes"] = [each for each in record["changes"] if not _is_unrecorded(each)]
        is_correction = kind in _CORRECTIONS or (
            kind == "horror-redone" and not event["after"]["is_draft"]
        )
        thrown = [roll for roll in event.get("thrown", ()) if roll["kind"] == "sum"]
        record["dice"] = [*_dice({"rolls": thrown} if is_correction else event)]
        whole = event["after"] if "sheet" not in event.get("after", {"sheet": 0}) else event
        record["children"] = [*_children(whole, record["amends"] is None, saved, table)]
        if is_correction:
            _to_correction(records[: at + 1], originals, table)
        elif kind in ("horror-redone", "horror-published"):
            _upgrade("horrified", event["after"], table)
        else:
            _upgrade(kind, event, table)
            record["kind"] = "adjusted" if kind == "marked" else kind


def _dice(event: Json) -> Iterator[list[Any]]:
    rolls = [event.get(name) for name in ("roll", "damage", "boost", "sequel")]
    for roll in filter(
        None, [event, *rolls, *event.get("other_rolls", ()), *event.get("rolls", ())]
    ):
        yield from [[6, roll["faces"]]] if roll.get("faces") else []
        for throw in (throw for outcome in roll.get("outcomes", ()) for throw in outcome["throws"]):
            # A face was listed after the one that caused it, but drawn after its whole pool.
            caused = {at + 1 for at in throw["rerolled"] + throw["exploded"]}
            drawn = sorted(enumerate(throw["faces"]), key=lambda each: each[0] in caused)
            yield [throw["die"]["sides"], [face for _, face in drawn]]
        yield from ([6, boost["faces"]] for boost in roll.get("boosts", ()) if boost["faces"])
    yield from ([6, [step["face"]]] for step in event.get("steps", ()))


def _children(event: Json, is_first: bool, saved: set[str], table: Table) -> Iterator[Json]:
    rolls = [(each["who"], each["roll"]) for each in event.get("entrants", ())]
    targets = {str(who["id"]): who for who in event.get("targets", ())}
    for id_ in event.get("npc_saves", {}).keys() & targets.keys() - saved:
        rolls.append((targets[id_], event["npc_saves"][id_]))
        saved.add(id_)
    children = [
        ("rolled", {"who": who, "roll": roll, "intent": _intent(roll, table)})
        for who, roll in rolls
    ]
    if event.get("dodged") and is_first:
        sides = {"who": event["target"], "roll": event["dodged"]}
        sides["targets"] = [{"who": event["who"], "defence": event["dodged"]["difficulty"]}]
        bare = {"attack": None, "means": {}, "harm": {}, "defence": event["defence"]}
        children.append(("attacked", sides | bare))
    return (
        {"event": {"kind": k, "event": child}, "dice": [*_dice(child)]} for k, child in children
    )


def _to_correction(records: list[Json], originals: dict[int, Json], table: Table) -> None:
    """The last of these entries restated its action, so it now revises the action's own entry."""
    *earlier, record = records
    action = next(each for each in earlier if each["id"] == record["amends"])
    event = record["event"]
    changes, dropped = action["changes"], []
    if "after" in event:
        # It held all that had been added to the action, and its changes came on top of theirs.
        standing = [*_standing([each for each in earlier if each["amends"] == action["id"]])]
        changes = [c for each in (action, *standing, record) for c in each["changes"]]
        dropped = [
            {"entry": each["id"], "event": None} for each in standing if each["kind"] != "corrected"
        ]
        after = event["after"]
    elif "roll" in event:
        after = originals[action["id"]] | event
        after["roll"] = event["roll"] | {"boosts": action["event"]["roll"]["boosts"]}
    else:
        after = originals[action["id"]] | {"plan": action["event"]["plan"] | event}
    if action["kind"] == "requested" and "intent" in after:
        # The request was upgraded earlier, and no longer has a line to read again.
        after["intent"] = after["intent"] | event
    else:
        _upgrade(action["kind"], after, table)
    revision = {
        "entry": action["id"],
        "event": {"kind": action["kind"], "event": after},
        "changes": changes,
    }
    record["kind"], record["event"] = "corrected", {"revisions": [revision, *dropped]}


def _standing(amendments: list[Json]) -> Iterator[Json]:
    """Oldest first, without what was undone, nor the undoing of it."""
    taken_back = set()
    for each in reversed(amendments):
        if each["kind"] == "undone" and not each["event"]["share"] and each["id"] not in taken_back:
            taken_back.add(each["event"]["target"])
    is_whole_undo = [each["kind"] == "undone" and not each["event"]["share"] for each in amendments]
    return (
        e
        for e, undoes in zip(amendments, is_whole_undo, strict=True)
        if not undoes and e["id"] not in taken_back
    )


def _upgrade(kind: str, event: Json, table: Table) -> None:
    for gone in ("was", "former", "dodged", "npc_saves", "is_corrected", "command"):
        event.pop(gone, None)
    _upgrade_effects(kind, event)
    offers_modes = event.pop("offers_modes", False)
    if kind in ("rolled", "countered", "challenged"):
        event["intent"] = _intent(event["roll"], table, event["line"], event["who"])
    if kind == "challenged":
        event["rival_intent"] = _read(event.pop("rival_line"), event["rival"], table)
    elif kind == "requested":
        intent = _intent(event["plan"], table, event.pop("line"))
        if intent is None:
            # Nobody may answer it with a roll that is not the one asked for.
            intent, event["is_closed"] = {"game": table.rules.kind}, True
        event["intent"] = (
            intent
            | {"ignores_naturals": event["is_impossible"]}
            | ({"mode": ""} if offers_modes else {})
        )
    elif kind == "attacked":
        means = event["means"]
        sort = next((_term(f, means[f]) for f in ("weapon", "hold", "reach") if means[f]), "")
        details = [_term("range", means["range"]), *(_term("tactic", t) for t in means["tactics"])]
        event["means"] = {
            "name": means["name"],
            "sort": sort,
            "details": [*filter(None, details)],
            "cost": means["cost"],
        }
        event["attack"], event["foils"] = None, _term("hold", event["foils"])
    elif kind == "fight-entered":
        event["entrants"] = [each["who"] for each in event["entrants"]]
    for tally in event["tallies"] if kind == "session-closed" else ():
        held = [
            {"who": tally["who"], "steps": [], "madness": each} for each in tally.pop("madnesses")
        ]
        tally["notable"] = [{"kind": "maddened", "event": each} for each in held]


def _upgrade_effects(kind: str, event: Json) -> None:
    """One target becomes a list of them, and what befell each is one kind of record."""
    if kind == "attacked":
        who, applied = event.pop("target"), event.pop("applied")
        held = _upgrade_harm(event["harm"])
        target = {"who": who, "defence": event["roll"]["difficulty"]}
        event["targets"] = [target | {"felt": applied and _felt([applied], held)[0]}] if who else []
    elif kind == "blasted":
        _upgrade_harm(event["harm"])
        event["applied"] = _felt(event["applied"])
    elif kind == "applied":
        event["felt"] = _felt([event.pop("movement")])
    elif kind == "blast-applied":
        event["felt"] = _felt(event.pop("movements"))
    elif kind == "marked":
        name, is_gained = event.pop("condition"), event.pop("is_gained")
        field, done = ("gained", {"name": name}) if is_gained else ("lifted", name)
        event["effect"] = {"gains" if is_gained else "lifts": {state_key(name): done}}
        event["felt"] = [{"who": who, field: [done]} for who in event.pop("marked")]
    elif kind == "adjusted":
        reserves = dict.fromkeys(each["after"]["reserve"] for each in event["movements"])
        amounts, is_target = (event.pop("roll"), *event.pop("other_rolls")), event.pop("is_target")
        shifts = [
            {"reserve": reserve, "amount": amount, "is_target": is_target or amount is None}
            for reserve, amount in zip_longest(reserves or ["pv"], amounts)
            if reserve
        ]
        event["effect"], event["felt"] = {"shifts": shifts}, _felt(event.pop("movements"))


def _upgrade_harm(harm: Json) -> list[Json]:
    """Returns the states that it leaves."""
    if name := harm.pop("condition"):
        harm |= {"effect": {"gains": {name: {"name": name}}}, "moves_health": False}
    return [{"name": name}] if name else []


def _felt(movements: list[Json], gained: Sequence[Json] = ()) -> list[Json]:
    felt: dict[int, Json] = {}
    for each in movements:
        blank = {"who": each["who"], "movements": [], "gained": [*gained]}
        moved = {"before": each["before"], "after": each["after"]}
        felt.setdefault(each["who"]["id"], blank)["movements"].append(moved)
    return [*felt.values()]


def _term(field: str, value: str | None) -> str | None:
    names = dict(each.rsplit(" ", 1) for each in _TERMS[field].split(", "))
    return value and f"{field}-{names[value]}"


def _intent(roll: Json, table: Table, line: str = "", who: Json | None = None) -> Json | None:
    """None for plain dice with scores whose line is in doubt."""
    bonus = sum(part["value"] for part in roll["modifiers"] if part["source"] == "bonus")
    intent = {"game": table.rules.kind, "bonus": bonus, "difficulty": roll["difficulty"]}
    if roll["kind"] == "test":
        return (
            intent | {"game": "d6"} | {key: roll[key] for key in ("scores", "mode", "is_purchase")}
        )
    if roll["kind"] == "check":
        is_plain = getattr(table.rules, "naturals", False) and not roll["naturals"]
        return intent | {
            "game": "fantasia",
            "scores": [*filter(None, [roll["score"]])],
            "ignores_naturals": is_plain,
        }
    intent |= {key: roll[key] for key in ("notation", "is_damage")}
    if all(part["source"] == "bonus" for part in roll["modifiers"]):
        return intent
    read = _read(line, who, table)
    return read and intent | {key: read[key] for key in ("game", "scores")}


def _read(line: str, who: Json | None, table: Table) -> Json | None:
    character = table.characters.get(who["id"]) if who else None
    intent = stored_intent(line, table.rules, sheet_of(character))
    return dict(to_jsonable_python(intent)) if intent else None
