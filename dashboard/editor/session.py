"""One sitting at the editor: the draft, its undo list, and the clicks that come from the browser."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import euchre_records as er
from dashboard.editor.answers import answered
from dashboard.editor.draft import Draft, Place
from dashboard.editor.questions import question


@dataclass
class Session:
    draft: Draft
    id: str = field(default_factory=lambda: uuid4().hex[:8])
    source: str = field(default_factory=lambda: f"entered-hand-{uuid4().hex[:8]}")  # Its name in the library.
    earlier: list[Draft] = field(default_factory=list)
    advising: bool = False
    advice: dict[er.View | None, er.Decision | str] = field(default_factory=dict)  # Or the reason for none.
    clicks_done: int = 0

    def take(self, clicks: Iterable[Mapping[str, Any]]) -> None:
        """The browser numbers its clicks, and sends each until it hears that it is done. So none is lost or doubled."""
        for click in clicks:
            if click["session"] == self.id and click["number"] > self.clicks_done:
                self.clicks_done = click["number"]
                self.do(click["verb"], click.get("value"))

    def do(self, verb: str, value: Any = None) -> None:
        match verb:
            case "answer" if asked := question(self.draft):
                self.change(answered(self.draft, asked, value))
            case "pick":
                self.draft = replace(self.draft, picked=value and Place(*value), player=None)
            case "undo" if self.earlier:
                self.draft = replace(self.earlier.pop(), setting=self.draft.setting)
            case "advise":
                self.advising = bool(value)

    def change(self, draft: Draft) -> None:
        if replace(draft, picked=None) != replace(self.draft, picked=None):
            self.earlier.append(self.draft)
        self.draft = draft
