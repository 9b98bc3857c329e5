"""Every page in tests/routes/table.txt, so that a new one is audited without being named here."""

from string import Template

from tests.routes.table import ROWS
from tests.routes.world import World

WHO_SEES_MOST = ["organiser", "owner", "rival", "judge"]
PERSONAL = {
    "anonymous": ["/leagues/club/", "/leagues/club/join/$invitation/", "/claim/$claim/"],
    "outsider": ["/leagues/club/join/$invitation/", "/seasons/$season/enter/", "/claim/$claim/"],
    "owner": [
        "/",
        "/inbox/",
        "/leagues/club/garage/",
        "/seasons/$kessel_season/",
        "/vehicles/$vehicle/",
        "/entries/$entry/purse/",
        "/races/$lobby/",
        "/races/$refereed/",
        "/races/$finished/",
    ],
    "rival": ["/races/$table/"],
    "organiser": ["/"],
}
"""Pages that differ by who looks or by the game, beyond the one look that a row gets."""


def test_every_page_in_the_table(visit, pages, audit):
    world = World()
    world.organiser.is_staff = True
    world.organiser.save()
    for role, addresses in itinerary(world, pages).items():
        page = visit(world.people.get(role))
        for address in addresses:
            audit.open(page, address)
    audit.passes()


def itinerary(world, pages):
    """Each role's addresses: those that answer with a whole page, once each."""
    looks = [
        (viewer_of(row), row.address) for row in ROWS if row.method == "GET" and not row.is_api
    ]
    looks += [(role, address) for role, addresses in PERSONAL.items() for address in addresses]
    clients = {role: pages(world.people.get(role)) for role, _address in looks}
    found = {role: [] for role in clients}
    for role, address in dict.fromkeys(looks):
        url = Template(address).substitute(world.names)
        response = clients[role].get(url)
        if response.status_code == 200 and response.getvalue().lstrip().startswith(b"<!doctype"):
            found[role].append(url)
    return found


def viewer_of(row):
    if row.who == "anyone":
        return "anonymous"
    allowed = row.allowed(is_public=True)
    return next((role for role in WHO_SEES_MOST if role in allowed), "organiser")
