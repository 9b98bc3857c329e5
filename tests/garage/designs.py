def design(*equipment, weapons=(), armour=(10, 10, 10, 10), **changes):
    """An open Ork truck of 80 points. An item is its id, or (id, side) or (id, count)."""
    return {
        "chassis": "wheeled",
        "faction": "orks",
        "armour": dict(zip(("front", "left", "right", "rear"), armour, strict=True)),
        "equipment": [_fitting(each) for each in equipment],
        "weapons": [_mounting(each) for each in weapons],
        **changes,
    }


def _fitting(item):
    if isinstance(item, str):
        return {"item": item}
    return {"item": item[0], "side" if isinstance(item[1], str) else "count": item[1]}


def _mounting(weapon):
    return {"mount": "front", **({"weapon": weapon} if isinstance(weapon, str) else weapon)}


TRUKK = design(("ram", "front"), "force-field-6", weapons=["big-shoota"])  # 114 points.
WRECK = design(("ram", "front"), ("bumper", "rear"), ("gunner", 20), weapons=["lascannon"])
