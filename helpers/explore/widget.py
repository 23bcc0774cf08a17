"""Controls, and a view drawn ahead of time for each way of setting them."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import product
from pathlib import Path

from helpers.explore.panels import STYLE
from helpers.language import N_, _
from helpers.phrases import joined

SCRIPT = Path(__file__).with_name("explorer.js")


@dataclass
class Control:
    label: str
    options: Sequence[str]
    start: int = 0
    still: int | None = None  # for the still figure, if the start shows too little
    slider: bool = False

    def html(self, name: int) -> str:
        label = escape(self.label)
        if self.slider:
            return (
                f'<label class="slider"><span>{label}</span> <b aria-hidden="true"></b>'
                f'<input type="range" name="c{name}" max="{len(self.options) - 1}" '
                f'value="{self.start}"></label>'
            )
        buttons = "".join(
            f'<label><input type="radio" name="c{name}" value="{i}"'
            f"{' checked' * (i == self.start)}>{escape(option)}</label>"
            for i, option in enumerate(self.options)
        )
        return f"<fieldset><legend>{label}</legend>{buttons}</fieldset>"


class Explorer:
    """``view`` takes each control's position, and gives a sentence and some HTML."""

    def __init__(
        self,
        title: str,
        controls: list[Control],
        view: Callable[..., tuple[str, str]],
        note: str,
    ) -> None:
        self.title, self.controls, self.note = title, controls, note
        self.views = {}
        for setting in product(*(range(len(c.options)) for c in controls)):
            try:
                self.views[setting] = view(*setting)
            except Exception as error:
                error.add_note(self._describe(setting))
                raise

    def __repr__(self) -> str:
        return _("Explorer: {title}", title=self.title)

    def _repr_html_(self) -> str:
        # Views have most of their lines in common, so each line is sent once.
        lines: dict[str, int] = {}
        views = {
            ",".join(map(str, setting)): [
                lines.setdefault(line, len(lines))
                for line in self._html(setting).split("\n")
            ]
            for setting in self.views
        }
        chosen = tuple(c.start if c.still is None else c.still for c in self.controls)
        data = {
            "still": chosen,
            "form": "".join(c.html(i) for i, c in enumerate(self.controls)),
            "options": [list(map(escape, c.options)) for c in self.controls],
            "lines": list(lines),
            "views": views,
        }
        packed = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
        # Until JupyterLab trusts a notebook it removes scripts and SVG, but not images.
        still = re.sub(
            r'(?s)<svg.*?aria-label="(.*?)".*?</svg>', _image, self._html(chosen)
        )
        hint = _("The controls need JavaScript. In JupyterLab, run the cell.")
        return f"""<div class="explorer tex2jax_ignore mathjax_ignore">
<style>{STYLE.read_text("utf-8")}</style>
<p class="title"><strong>{escape(self.title)}</strong></p>
<p class="hint">{hint}</p>
<div class="view">{still}</div>
<p class="note">{escape(self.note)}</p>
<script>{{{SCRIPT.read_text("utf-8")}
explore(document.currentScript.parentElement, {packed});
}}</script>
</div>"""

    def _html(self, setting: tuple[int, ...]) -> str:
        gist, body = self.views[setting]
        where = f'<p class="setting">{escape(self._describe(setting))}</p>'
        return f'{where}\n<p class="gist">{escape(gist)}</p>\n{body}'

    def _describe(self, setting: tuple[int, ...]) -> str:
        chosen = [
            _("{label}: {option}", label=control.label, option=control.options[i])
            for control, i in zip(self.controls, setting, strict=True)
        ]
        return joined(N_("{first}; {second}"), chosen)


def _image(svg: re.Match[str]) -> str:
    drawing = svg[0].replace(">", ' font-family="sans-serif">', 1)
    source = f"data:image/svg+xml;base64,{b64encode(drawing.encode()).decode()}"
    return f'<img alt="{svg[1]}" src="{source}" style="background-color:white">'
