"""Upgrading sheets from version 1 to 2, wherever they are stored.

Labels and stances become states, and a table's one fight becomes the fight of no scene.
"""

from typing import Any

from pydantic_core import to_jsonable_python

from bot.core.stored import adapter
from bot.core.table import Table
from mechanics.initiative import Fight
from mechanics.states import End, State

Json = dict[str, Any]
_SIDES = ("before", "after")

# By the mark that held it: a stance's name, and what each of its ranks adds.
_STANCES = {
    "apuntado": ("apuntando", {"atq": 1}),
    "esquivando": ("esquivando", {"def": 2}),
    "ofensivo": ("a la ofensiva", {"atq": 1, "def": -1}),
    "defensivo": ("a la defensiva", {"atq": -1, "def": 1}),
}


def table_to_version_2(table: Json) -> Json:
    """Return a copy of a table's JSON, upgraded with its characters."""
    fight = adapter(Fight).validate_python(table["fight"]) if table.get("fight") else None
    upgraded: Json = with_states(table)
    only_fight = upgraded.pop("fight", None)
    upgraded["fights"] = {"0": only_fight} if only_fight else {}
    for id_, character in table["characters"].items():
        after = upgraded["characters"][id_]
        for slot, mark in character["marks"].items():
            if _is_active_stance(mark, fight, character["id"]):
                state = _stance_state(mark, character, fight)
                after["sheet"]["conditions"][state.name] = to_jsonable_python(state)
                del after["marks"][slot]
    return upgraded


def _is_active_stance(mark: Json | None, fight: Fight | None, character_id: int) -> bool:
    """Return whether a mark is a stance that still counts.

    Version 1 never cleared marks: they stopped counting with their turn, and aim with its fight.
    """
    if mark is None or mark["what"] not in _STANCES:
        return False
    if mark["what"] == "apuntado":
        return mark["fight"] in (0, fight and fight.id)
    now = 0, 0
    if fight and character_id in fight.seats:
        now = fight.id, fight.turns_begun(character_id)
    return (mark["fight"], mark["round"]) == now


def _stance_state(mark: Json, character: Json, fight: Fight | None) -> State:
    """Return the state that does what a stance's mark did."""
    name, each_rank = _STANCES[mark["what"]]
    ranks = [feat["dote"] for feat in character["sheet"]["feats"]].count(mark["what"]) or 1
    counted = ["def"] if mark["is_spent"] else each_rank
    ends = End.FIGHT if mark["what"] == "apuntado" else End.NEXT_TURN
    state = State(name, {code: each_rank[code] * ranks for code in counted}, ends=ends)
    return state.given(fight is not None and fight.turn == character["id"])


def with_states(value: Any) -> Any:
    """Return a copy of some JSON, with every sheet and every mark in it upgraded."""
    if isinstance(value, list):
        return list(map(with_states, value))
    if not isinstance(value, dict):
        return value

    is_sheet = "conditions" in value and "pools" in value
    if is_sheet:
        sheet = dict(value)
        for field in value.keys() & {"conditions", "items"}:
            sheet[field] = {slot: _from_name(field, name) for slot, name in value[field].items()}
        return sheet
    upgraded = {name: with_states(each) for name, each in value.items() if name != "is_spent"}
    is_character = "sheet" in value and "marks" in value
    if is_character:
        upgraded.setdefault("scenes", {})
    return upgraded


def _from_name(field: str, name: Any) -> Any:
    """Return the state or item that was once only a name. Anything else is returned as it is."""
    if not (name and isinstance(name, str)):
        return name
    return to_jsonable_python(State(name)) if field == "conditions" else {"name": name}


def change_with_states(change: Json, table: Table) -> Json:
    """Return a change as version 2 would have recorded it."""
    key = change["key"]
    if key[0] == "fight":
        return change | {"key": ["fights", "0", *key[1:]]}
    # Only version 2 has changes to a part of an item.
    if key[2:4] == ["sheet", "items"] and len(key) > 5:
        return change
    if key[2:4] == ["sheet", "items"] and all(isinstance(change[side], str) for side in _SIDES):
        return change | {"key": [*key, "name"]}
    if key[2:4] in (["sheet", "conditions"], ["sheet", "items"]):
        return change | {side: _from_name(key[3], change[side]) for side in _SIDES}

    is_of_mark = len(key) == 4 and key[2] == "marks"
    mark = (change["before"] or change["after"]) if is_of_mark else None
    # Only version 1 has marks that are spent or not.
    character = table.characters.get(int(key[1])) if mark and "is_spent" in mark else None
    if mark and character and _is_active_stance(mark, table.fights.get(0), character.id):
        name = _STANCES[mark["what"]][0]
        if state := to_jsonable_python(character.sheet.conditions.get(name)):
            key = [*key[:2], "sheet", "conditions", name]
            return {"key": key, **{side: change[side] and state for side in _SIDES}}
    return change | {side: with_states(change[side]) for side in _SIDES}
