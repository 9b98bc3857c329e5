"""What a game must supply to be shown: its drawing, its controls and its words.

A game's templates live in `templates/races/<key>/`:

- `head.html`: its stylesheet and scripts.
- `play.html`: the whole playing area, rendered once with `Board.stage` as its context, plus
  `race` and `regions`. Each part that changes is placed as
  `<div data-region="NAME">{{ regions.NAME }}</div>`: the game's own regions, and the site's
  `status` (whom the race is waiting for) and `log`.
- `rules.html`: the rules for players, as the inside of an article.
- `editor.html`, if a league can lay out its own tracks: see `CourseEditor`.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from django import forms

from rules.game import Event, Json

if TYPE_CHECKING:
    from races.models import Course

KEPT = "kept"
"""The choice for a stored track that the league has since changed or deleted."""


@dataclass(frozen=True)
class Scene:
    """A race as one viewer may know it."""

    view: Json
    """The rules' view for `seat`."""
    seat: int | None
    """None for a spectator, and `REFEREE` for the Game Master at a table."""
    names: Sequence[str]
    """The drivers' names, by seat. Seat n has the number n + 1 and the CSS class `car-<n + 1>`."""


class OptionsForm(forms.Form):
    """A game's own part of the form that sets up a race."""

    def __init__(self, *args: Any, courses: Sequence["Course"] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.courses = courses  # The league's own tracks, each with a `name` and a `layout`.

    def own_layouts(self, field: str) -> dict[str, Json]:
        """The league's tracks by choice. One that `field` was stored with starts as chosen."""
        layouts = {f"course-{course.pk}": course.layout for course in self.courses}
        if isinstance(stored := self.initial.get(field), dict):
            key = next((key for key, layout in layouts.items() if layout == stored), KEPT)
            layouts[key] = stored
            self.initial = {**self.initial, field: key}
        return layouts

    @classmethod
    def initial_for(cls, options: Json) -> dict[str, Any]:
        """The form's initial data for options that were stored, whole or in part."""
        return dict(options)

    def options(self) -> Json:
        """The cleaned data as the rules' options."""
        return dict(self.cleaned_data)


class Board(Hashable, Protocol):
    @property
    def options_form(self) -> type[OptionsForm]: ...

    def summary(self, options: Json) -> str:
        """A race's options in a few translated words, such as "Italy, 3 laps"."""

    def stage(self, scene: Scene) -> dict[str, Any]:
        """The context of `play.html`."""

    def regions(self, scene: Scene) -> dict[str, str]:
        """Safe HTML by region name. The page replaces a region only when its HTML has changed."""

    def preview(self, scene: Scene, action: Json, preview: Json) -> str:
        """Safe HTML that says what the rules' preview of an action means."""

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        """An event as a translated sentence of plain text, or None to leave it out of the log.

        The log groups its lines under their round, and marks each with its seat's number.
        """


class CourseEditor(Protocol):
    """The `EDITOR` of a board's `editor` module.

    `editor.html` is included inside a form, after its name field (`#id_name`) and before its
    save button, with `context` as its context. It loads its own script and styles, and keeps the
    layout as JSON in the hidden `#id_layout`, which is `null` for a new track. To redraw, it posts
    `{"layout": ...}` to the form's `data-draw-url` with the form's CSRF token, and gets
    `{"html": ...}` from `inspect`, or the API's error shape. The site sets the layout's `name`.
    """

    def context(self) -> dict[str, Any]: ...

    def picture(self, layout: Json) -> str:
        """Safe HTML: a drawing of a checked layout, with a link to any styles that it needs."""

    def inspect(self, layout: Json) -> str:
        """Safe HTML: any layout drawn with its faults. Raises `Refusal` if it is malformed."""


class KitForm(forms.Form):
    """Records a kit that was won at a real table. Its `initial` is the kit as it stands."""

    def kit(self) -> Json:
        return dict(self.cleaned_data)


class KitBoard(Protocol):
    """The `KITS` of a board's `kits` module, for a game whose drivers keep a kit."""

    @property
    def form(self) -> type[KitForm]: ...

    def picture(self, kit: Json) -> str:
        """Safe HTML: a kit's cards, with a link to any styles and scripts that they need."""


class DebriefBoard(Protocol):
    """The `DEBRIEFS` of a board's `debrief` module, for a game that has a `Coach`."""

    def picture(self, findings: Json) -> str:
        """Safe HTML: what the coach found, with a link to any styles that it needs."""
