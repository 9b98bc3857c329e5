"""The JSON that crosses the boundary. Names start with Kessel: games share one namespace."""

from pydantic import TypeAdapter

from rules.game import Schemas
from rules.kessel.schemas.actions import KesselAction, KesselOptions
from rules.kessel.schemas.events import KesselEvent
from rules.kessel.schemas.preview import KesselPreview
from rules.kessel.schemas.view import KesselView

SCHEMAS = Schemas(
    options=TypeAdapter(KesselOptions),
    action=TypeAdapter(KesselAction),
    event=TypeAdapter(KesselEvent),
    view=TypeAdapter(KesselView),
    preview=TypeAdapter(KesselPreview),
)
