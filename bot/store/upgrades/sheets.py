"""Sheets from version 1 to 2, wherever they are stored: labels and stances become states.

A table's one fight becomes that of no scene.
"""

from typing import Any

from pydantic_core import to_jsonable_python

from bot.core.stored import adapter
from bot.core.table import Table
from mechanics.initiative import Fight
from mechanics.states import End, State

Json = dict[str, Any]

# By the mark that held it: a stance's name, and what each of its ranks adds.
_STANCES = {
    "apuntado": ("apuntando", {"atq": 1}),
    "esquivando": ("esquivando", {"def": 2}),
    "ofensivo": ("a la ofensiva", {"atq": 1, "def": -1}),
    "defensivo": ("a la defensiva", {"atq": -1, "def": 1}),
}


def table_to_version_2(table: Json) -> Json:
    fight = adapter(Fight).validate_python(table["fight"]) if table.get("fight") else None
    upgraded: Json = with_states(table)
    upgraded["fights"] = {"0": wide} if (wide := upgraded.pop("fight", None)) else {}
    for id_, character in table["characters"].items():
        after = upgraded["characters"][id_]
        for slot, mark in character["marks"].items():
            if _is_held(mark, fight, character["id"]):
                state = _stance(mark, character, fight)
                after["sheet"]["conditions"][state.name] = to_jsonable_python(state)
                del after["marks"][slot]
    return upgraded


def _is_held(mark: Json | None, fight: Fight | None, character_id: int) -> bool:
    """Marks were never cleared: they stopped counting. Aim counted until its fight ended."""
    if mark is None or mark["what"] not in _STANCES:
        return False
    if mark["what"] == "apuntado":
        return mark["fight"] in (0, fight and fight.id)
    now = (
        (fight.id, fight.turns_begun(character_id))
        if fight and character_id in fight.seats
        else (0, 0)
    )
    return (mark["fight"], mark["round"]) == now


def _stance(mark: Json, character: Json, fight: Fight | None) -> State:
    name, each_rank = _STANCES[mark["what"]]
    ranks = [feat["dote"] for feat in character["sheet"]["feats"]].count(mark["what"]) or 1
    counted = ["def"] if mark["is_spent"] else each_rank
    ends = End.FIGHT if mark["what"] == "apuntado" else End.NEXT_TURN
    state = State(name, {code: each_rank[code] * ranks for code in counted}, ends=ends)
    return state.given(fight is not None and fight.turn == character["id"])


def with_states(value: Any) -> Any:
    """A copy of some JSON, with every sheet and every mark in it upgraded."""
    if isinstance(value, list):
        return [*map(with_states, value)]
    if not isinstance(value, dict):
        return value
    if "conditions" not in value or "pools" not in value:
        kept = {name: with_states(each) for name, each in value.items() if name != "is_spent"}
        if "sheet" in value and "marks" in value:
            kept.setdefault("scenes", {})
        return kept
    listed = [field for field in ("conditions", "items") if field in value]
    return value | {f: {slot: _named(f, n) for slot, n in value[f].items()} for f in listed}


def _named(field: str, name: Any) -> Any:
    """Return the state or item that was once only a name. Anything else is returned as it is."""
    if not (name and isinstance(name, str)):
        return name
    return to_jsonable_python(State(name)) if field == "conditions" else {"name": name}


def change_with_states(change: Json, table: Table) -> Json:
    key, sides = change["key"], ("before", "after")
    if key[0] == "fight":
        return change | {"key": ["fights", "0", *key[1:]]}
    # Only version 2 has changes to a part of an item.
    if key[2:4] == ["sheet", "items"] and len(key) > 5:
        return change
    if key[2:4] == ["sheet", "items"] and all(isinstance(change[side], str) for side in sides):
        return change | {"key": [*key, "name"]}
    if key[2:4] in (["sheet", "conditions"], ["sheet", "items"]):
        return change | {side: _named(key[3], change[side]) for side in sides}
    mark = change["before"] or change["after"] if key[2:3] == ["marks"] and len(key) == 4 else None
    # Only version 1 has marks that are spent or not.
    character = table.characters.get(int(key[1])) if mark and "is_spent" in mark else None
    if mark and character and _is_held(mark, table.fights.get(0), character.id):
        name = _STANCES[mark["what"]][0]
        if state := to_jsonable_python(character.sheet.conditions.get(name)):
            key = [*key[:2], "sheet", "conditions", name]
            return {"key": key, **{side: change[side] and state for side in sides}}
    return change | {side: with_states(change[side]) for side in sides}
