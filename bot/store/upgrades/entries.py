"""Upgrading the entries of one card from version 1 to 2, in place and as plain JSON.

In version 2 a roll has an intent besides its line, an entry lists its dice, the rolls inside an
action are its children, every correction is one kind of entry, and every harm or cure is an effect.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from pydantic_core import to_jsonable_python

from bot.core.table import Table, sheet_of
from bot.store.upgrades.roll_lines import stored_intent
from bot.store.upgrades.sheets import Json, change_with_states, with_states
from bot.text.names import state_key

# For each Spanish word that described an attack, the end of the id of its term.
_TERMS = {
    "desarmado": "unarmed",
    "ligera": "light",
    "mediana": "medium",
    "pesada": "heavy",
    "pistola": "pistol",
    "escopeta": "shotgun",
    "ametralladora": "machine-gun",
    "rifle": "rifle",
    "corta": "short",
    "media": "medium",
    "larga": "long",
    "agarre": "grapple",
    "derribo": "trip",
    "desarme": "disarm",
    "remate": "finisher",
    "oportunidad": "opportunity",
    "dos armas": "two-weapons",
    "cuerpo a cuerpo": "melee",
    "arrojadiza": "thrown",
    "proyectil": "projectile",
    "de fuego": "firearm",
    "magica": "magic",
}
_CORRECTIONS = (
    "roll-corrected",
    "request-corrected",
    "attack-corrected",
    "blast-corrected",
    "readjusted",
)
# The kinds whose `after` field is a whole horror.
_RESTATED_HORRORS = ("horror-redone", "horror-published")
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
    kind, event = record["kind"], record["event"]
    if kind in _CORRECTIONS or kind == "marked" or _OLD_FIELDS.get(kind) in event:
        return True
    if kind in _RESTATED_HORRORS:
        return "was" in event["after"]
    if kind == "fight-entered":
        return any("roll" in entrant for entrant in event["entrants"])
    if kind == "session-closed":
        return any("madnesses" in tally for tally in event["tallies"])
    if kind in _ALIKE_WITH_DICE and _dice_of(event):
        return True
    has_old_changes: bool = _upgraded_changes(record, table) != record["changes"]
    return has_old_changes or with_states(event) != event


def to_version_2(records: list[Json], table: Table, only: Collection[int] | None = None) -> None:
    """Upgrade the entries of one card, given oldest first.

    With `only`, the entries whose ids are not in it are of version 2 already.
    """
    # The events as version 1 had them, since its corrections gave only what they changed.
    originals: dict[int, Json] = {}
    # The NPCs whose save is a child of some entry already.
    saved: set[str] = set()
    for index, record in enumerate(records):
        if only is not None and record["id"] not in only:
            originals[record["id"]] = dict(record["event"])
            saved.update(str(each["event"]["event"]["who"]["id"]) for each in record["children"])
            continue

        kind = record["kind"]
        record["event"] = event = with_states(record["event"])
        record["changes"] = _upgraded_changes(record, table)
        originals[record["id"]] = dict(event)
        # An `after` is either the action stated anew or, if it has a sheet, a character.
        is_restated = "after" in event and "sheet" not in event["after"]
        action = event["after"] if is_restated else event
        record["children"] = _children_of(action, record["amends"] is None, saved, table)

        if kind in _CORRECTIONS or (kind == "horror-redone" and not action["is_draft"]):
            new_rolls = [roll for roll in event.get("thrown", ()) if roll["kind"] == "sum"]
            record["dice"] = _dice_of({"rolls": new_rolls})
            _upgrade_correction(record, records[:index], originals, table)
            continue
        record["dice"] = _dice_of(event)
        if kind in _RESTATED_HORRORS:
            _upgrade_event("horrified", action, table)
        else:
            _upgrade_event(kind, event, table)
        if kind == "marked":
            record["kind"] = "adjusted"


def _upgraded_changes(record: Json, table: Table) -> list[Json]:
    # No entry of version 2 records that an NPC has appeared.
    kept = [change for change in record["changes"] if change["key"][2:] != ["is_hidden"]]
    return [change_with_states(change, table) for change in kept]


def _dice_of(event: Json) -> list[list[Any]]:
    """Return the sides and the faces of each throw in an event, in the order they were drawn."""
    rolls = [event, *map(event.get, ("roll", "damage", "boost", "sequel"))]
    rolls += [*event.get("other_rolls", ()), *event.get("rolls", ())]
    dice = [throw for roll in rolls if roll for throw in _throws_of(roll)]
    return dice + [[6, [step["face"]]] for step in event.get("steps", ())]


def _throws_of(roll: Json) -> Iterator[list[Any]]:
    if roll.get("faces"):
        yield [6, roll["faces"]]
    for outcome in roll.get("outcomes", ()):
        for throw in outcome["throws"]:
            # A face was listed after the one that caused it, but drawn after its whole pool.
            causes = throw["rerolled"] + throw["exploded"]
            drawn = sorted(enumerate(throw["faces"]), key=lambda each: each[0] - 1 in causes)
            yield [throw["die"]["sides"], [face for _, face in drawn]]
    for boost in roll.get("boosts", ()):
        if boost["faces"]:
            yield [6, boost["faces"]]


def _children_of(event: Json, is_first: bool, saved: set[str], table: Table) -> list[Json]:
    """Return as children the initiatives, the NPCs' new saves and the dodged attack in an event."""
    rolls = [(each["who"], each["roll"]) for each in event.get("entrants", ())]
    targets = {str(who["id"]): who for who in event.get("targets", ())}
    for id_ in event.get("npc_saves", {}).keys() & targets.keys() - saved:
        rolls.append((targets[id_], event["npc_saves"][id_]))
        saved.add(id_)
    children = [
        _child("rolled", {"who": who, "roll": roll, "intent": _intent_of(roll, table)})
        for who, roll in rolls
    ]
    if event.get("dodged") and is_first:
        attack = {
            "who": event["target"],
            "roll": event["dodged"],
            "targets": [{"who": event["who"], "defence": event["dodged"]["difficulty"]}],
            "attack": None,
            "means": {},
            "harm": {},
            "defence": event["defence"],
        }
        children.append(_child("attacked", attack))
    return children


def _child(kind: str, event: Json) -> Json:
    return {"event": {"kind": kind, "event": event}, "dice": _dice_of(event)}


def _upgrade_correction(
    record: Json, earlier: list[Json], originals: dict[int, Json], table: Table
) -> None:
    """Turn an entry that restated its action into one that revises the action's own entry."""
    action = next(each for each in earlier if each["id"] == record["amends"])
    event, changes = record["event"], action["changes"]
    dropped = []
    if "after" in event:
        # It held all that had been added to the action, and its changes came on top of theirs.
        standing = _standing([each for each in earlier if each["amends"] == action["id"]])
        changes = [change for each in (action, *standing, record) for change in each["changes"]]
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
        _upgrade_event(action["kind"], after, table)
    revised = {"kind": action["kind"], "event": after}
    revision = {"entry": action["id"], "event": revised, "changes": changes}
    record.update(kind="corrected", event={"revisions": [revision, *dropped]})


def _standing(amendments: list[Json]) -> list[Json]:
    """Return the amendments, oldest first, without those that were undone or that undid them."""
    standing: list[Json] = []
    undone_ids = set()
    for each in reversed(amendments):
        if each["id"] in undone_ids:
            continue
        if each["kind"] == "undone" and not each["event"]["share"]:
            undone_ids.add(each["event"]["target"])
        else:
            standing.insert(0, each)
    return standing


def _upgrade_event(kind: str, event: Json, table: Table) -> None:
    for gone in ("was", "former", "dodged", "npc_saves", "is_corrected", "command"):
        event.pop(gone, None)
    offers_modes = event.pop("offers_modes", False)
    match kind:
        case "rolled" | "countered" | "challenged":
            event["intent"] = _intent_of(event["roll"], table, event["line"], event["who"])
            if kind == "challenged":
                event["rival_intent"] = _read_intent(event.pop("rival_line"), event["rival"], table)
        case "requested":
            _upgrade_request(event, offers_modes, table)
        case "fight-entered":
            event["entrants"] = [each["who"] for each in event["entrants"]]
        case "session-closed":
            for tally in event["tallies"]:
                tally["notable"] = [
                    {"kind": "maddened", "event": {"who": tally["who"], "steps": [], "madness": m}}
                    for m in tally.pop("madnesses")
                ]
        case _:
            _upgrade_effects(kind, event)


def _upgrade_effects(kind: str, event: Json) -> None:
    """Turn whatever an event did to its characters into effects."""
    match kind:
        case "attacked":
            _upgrade_attack(event)
        case "adjusted":
            _upgrade_adjustment(event)
        case "marked":
            _upgrade_mark(event)
        case "blasted":
            _upgrade_harm(event["harm"])
            event["applied"] = _applied_effects(event["applied"])
        case "applied":
            event["felt"] = _applied_effects([event.pop("movement")])
        case "blast-applied":
            event["felt"] = _applied_effects(event.pop("movements"))


def _upgrade_request(event: Json, offers_modes: bool, table: Table) -> None:
    intent = _intent_of(event["plan"], table, event.pop("line"))
    if intent is None:
        # Nobody may answer it with a roll that is not the one asked for.
        event["is_closed"] = True
        intent = {"game": table.rules.kind}
    if offers_modes:
        intent["mode"] = ""
    event["intent"] = intent | {"ignores_naturals": event["is_impossible"]}


def _upgrade_attack(event: Json) -> None:
    """Turn an attack's one target into a list, and the words that described it into terms."""
    who, applied = event.pop("target"), event.pop("applied")
    states = _upgrade_harm(event["harm"])
    felt = _applied_effects([applied], states)[0] if applied else None
    target = {"who": who, "defence": event["roll"]["difficulty"], "felt": felt}
    event["targets"] = [target] if who else []

    means = event["means"]
    sorts = [_term(field, means[field]) for field in ("weapon", "hold", "reach") if means[field]]
    details = [_term("range", means["range"]), *(_term("tactic", t) for t in means["tactics"])]
    event["means"] = {
        "name": means["name"],
        "sort": sorts[0] if sorts else "",
        "details": list(filter(None, details)),
        "cost": means["cost"],
    }
    event.update(attack=None, foils=_term("hold", event["foils"]))


def _term(field: str, word: str | None) -> str | None:
    """Return a term's id: `weapon-light` for the weapon `ligera`."""
    return f"{field}-{_TERMS[word]}" if word else word


def _upgrade_adjustment(event: Json) -> None:
    movements, is_target = event.pop("movements"), event.pop("is_target")
    reserves = dict.fromkeys(movement["after"]["reserve"] for movement in movements) or ["pv"]
    amounts = event.pop("roll"), *event.pop("other_rolls")
    shifts = [
        {"reserve": reserve, "amount": amount, "is_target": is_target or amount is None}
        for reserve, amount in zip_longest(reserves, amounts)
        if reserve
    ]
    event.update(effect={"shifts": shifts}, felt=_applied_effects(movements))


def _upgrade_mark(event: Json) -> None:
    """Turn the putting on or taking off of a label into an adjustment of that state."""
    name, marked = event.pop("condition"), event.pop("marked")
    if event.pop("is_gained"):
        event["effect"] = {"gains": {state_key(name): {"name": name}}}
        event["felt"] = [{"who": who, "gained": [{"name": name}]} for who in marked]
    else:
        event["effect"] = {"lifts": {state_key(name): name}}
        event["felt"] = [{"who": who, "lifted": [name]} for who in marked]


def _upgrade_harm(harm: Json) -> list[Json]:
    """Turn a harm's condition into an effect, and return the states that it leaves."""
    name = harm.pop("condition")
    if not name:
        return []
    harm.update(effect={"gains": {name: {"name": name}}}, moves_health=False)
    return [{"name": name}]


def _applied_effects(movements: list[Json], gained: Sequence[Json] = ()) -> list[Json]:
    """Return what happened to each character, given the movements of all their pools."""
    by_character: dict[int, Json] = {}
    for movement in movements:
        blank = {"who": movement["who"], "movements": [], "gained": list(gained)}
        applied = by_character.setdefault(movement["who"]["id"], blank)
        applied["movements"].append({"before": movement["before"], "after": movement["after"]})
    return list(by_character.values())


def _intent_of(roll: Json, table: Table, line: str = "", who: Json | None = None) -> Json | None:
    """Return what a roll asked for, or None for plain dice with scores whose line is in doubt."""
    bonuses = [part["value"] for part in roll["modifiers"] if part["source"] == "bonus"]
    intent = {"game": table.rules.kind, "bonus": sum(bonuses), "difficulty": roll["difficulty"]}
    if roll["kind"] == "test":
        return intent | {"game": "d6"} | _picked(roll, "scores", "mode", "is_purchase")
    if roll["kind"] == "check":
        table_has_naturals = to_jsonable_python(table.rules).get("naturals", False)
        return intent | {
            "game": "fantasia",
            "scores": [roll["score"]] if roll["score"] else [],
            "ignores_naturals": table_has_naturals and not roll["naturals"],
        }
    intent |= _picked(roll, "notation", "is_damage")
    if len(bonuses) == len(roll["modifiers"]):
        return intent
    read = _read_intent(line, who, table)
    return intent | _picked(read, "game", "scores") if read else None


def _picked(document: Json, *names: str) -> Json:
    return {name: document[name] for name in names}


def _read_intent(line: str, who: Json | None, table: Table) -> Json | None:
    character = table.characters.get(who["id"]) if who else None
    intent: Json | None = to_jsonable_python(stored_intent(line, table.rules, sheet_of(character)))
    return intent
