"""Reads a page's forms as a browser would send them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class PageForm:
    action: str
    values: dict = field(default_factory=dict)
    """What it would send, by name. Each is a list."""
    kinds: dict = field(default_factory=dict)
    """The type of each control that a person can change."""


class _Reader(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.forms = url, []
        self.form = self.select = self.textarea = None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form" and attrs.get("method") == "post":
            self.form = PageForm(attrs.get("action") or self.url)
            self.forms.append(self.form)
        elif self.form and tag == "option" and self.select:
            if "selected" in attrs or self.select not in self.form.values:
                self.form.values[self.select] = [attrs.get("value", "")]
        elif self.form and tag in ("input", "select", "textarea") and "name" in attrs:
            self._control(
                attrs["name"], attrs.get("type", "text") if tag == "input" else tag, attrs
            )

    def _control(self, name, kind, attrs):
        if kind == "file" or "disabled" in attrs:
            return
        if kind != "hidden":
            self.form.kinds[name] = kind
        if kind == "select":
            self.select = name
        elif kind == "textarea":
            self.textarea, self.form.values[name] = name, [""]
        elif kind not in ("checkbox", "radio"):
            self.form.values.setdefault(name, []).append(attrs.get("value") or "")
        elif "checked" in attrs:
            self.form.values.setdefault(name, []).append(attrs.get("value", "on"))

    def handle_data(self, data):
        if self.textarea:
            self.form.values[self.textarea] = [data.strip()]

    def handle_endtag(self, tag):
        if tag in ("form", "select", "textarea"):
            setattr(self, tag, None)


def forms_of(response, url):
    reader = _Reader(url)
    reader.feed(response.text)
    return reader.forms
