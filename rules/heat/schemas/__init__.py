"""The JSON that crosses the boundary. Names start with Heat: games share one OpenAPI namespace."""

from pydantic import TypeAdapter

from rules.game import Schemas
from rules.heat.schemas.actions import HeatAction
from rules.heat.schemas.events import HeatEvent
from rules.heat.schemas.options import HeatOptions
from rules.heat.schemas.preview import HeatPreview
from rules.heat.schemas.view import HeatView

SCHEMAS = Schemas(
    options=TypeAdapter(HeatOptions),
    action=TypeAdapter(HeatAction),
    event=TypeAdapter(HeatEvent),
    view=TypeAdapter(HeatView),
    preview=TypeAdapter(HeatPreview),
)
