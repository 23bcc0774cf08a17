"""Everything that a confusion matrix says, in one report."""

from collections.abc import Sequence
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any, Self

from helpers.confusion import ConfusionMatrix
from helpers.files.classes import Similar
from helpers.files.predictions import load_predictions
from helpers.language import _, in_language, language
from helpers.phrases import quoted, sentences
from helpers.report import sections
from helpers.report.findings import findings
from helpers.report.record import record
from helpers.tables import Table, visible
from helpers.text import wrap

COLUMNS = 79


class Report:
    """Plain findings, the matrix, every metric with its interval, and the worst errors.

    It prints as text, and displays as tables in a notebook. ``source`` says where the
    predictions came from, and ``notes`` are sentences to add to the findings. It
    stays in the language in which it was made.

    >>> cm = ConfusionMatrix([[39, 1, 0], [2, 38, 0], [3, 2, 3]], ["A", "B", "C"])
    >>> Report(cm).findings[2].split(" (")[0]
    "Class 'C' has 8 samples and 3 were found"
    """

    def __init__(
        self, cm: ConfusionMatrix, source: str = "", notes: Sequence[str] = ()
    ) -> None:
        if not isinstance(cm, ConfusionMatrix):
            raise TypeError("A Report needs a ConfusionMatrix.")
        self.language = language()
        self.cm = cm.renamed(map(visible, cm.names))
        self.source = visible(str(source))
        size = _(
            "Samples: {samples:,}. Classes: {classes}.",
            samples=cm.total,
            classes=len(cm.labels),
        )
        origin = _("From {source}.", source=self.source) if source else ""
        self.summary = sentences(size, origin)
        self.findings = [*findings(self.cm), *notes]
        self.caution = _caution(cm)

    @cached_property
    def tables(self) -> dict[str, Table]:
        """The report's tables, by heading."""
        with in_language(self.language):
            return sections.tables(self.cm)

    @classmethod
    def from_file(
        cls,
        path: str | PathLike[str],
        true: str | None = None,
        predicted: str | None = None,
        group: str | None = None,
        *,
        sheet: str | None = None,
        similar: Similar = "ask",
        encoding: str | None = None,
    ) -> Self:
        """The report on a file of predictions; its matrix is ``cm``.

        ``group`` names a column of patients or batches, for the intervals to allow
        for. The other arguments are those of ``read_predictions``.

        >>> Report.from_file("examples/predictions.csv").cm.support.tolist()
        [40, 40, 8]
        """
        found = load_predictions(path, true, predicted, group, sheet, similar, encoding)
        cm = ConfusionMatrix.from_predictions(
            found.y_true, found.y_pred, groups=found.groups
        )
        notes = [
            _(
                "The file has a column {name}. If several samples share a value there, "
                "name it with group= (or --group), or these intervals may be too "
                "narrow.",
                name=quoted(name),
            )
            for name in found.unused_groups[:1]
        ]
        return cls(cm, found.source, notes)

    def to_dict(self) -> dict[str, Any]:
        """The same results as plain data for JSON. An undefined value is None."""
        return {"source": self.source, **record(self.cm), "findings": self.findings}

    def save_html(self, path: str | PathLike[str]) -> None:
        """Write one web page, figures included, that needs no other file."""
        from helpers.report.page import page

        path = Path(path).expanduser()
        if path.suffix.lower() not in (".html", ".htm"):
            raise ValueError(
                _("The report's name must end in .html, unlike {file}.", file=path.name)
            )
        with in_language(self.language):
            html = page(self)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(html, encoding="utf-8")

    def __repr__(self) -> str:
        bullets = "\n".join(wrap(finding, COLUMNS, "- ") for finding in self.findings)
        caution = wrap(self.caution, COLUMNS)
        with in_language(self.language):
            parts = {_("Findings"): bullets, **self.tables, _("Caution"): caution}
            titled = [
                _("{heading}\n{body}", heading=title.upper(), body=body)
                for title, body in parts.items()
            ]
        return "\n\n".join([wrap(self.summary, COLUMNS), *titled])

    def html_sections(self) -> dict[str, str]:
        """The parts of the report as HTML, by heading."""
        items = "".join(f"<li>{escape(finding)}</li>" for finding in self.findings)
        with in_language(self.language):
            return {
                _("Findings"): f"<p>{escape(self.summary)}</p><ul>{items}</ul>",
                **{title: table._repr_html_() for title, table in self.tables.items()},
                _("Caution"): f"<p>{escape(self.caution)}</p>",
            }

    def _repr_html_(self) -> str:
        parts = (f"<p><b>{k}</b></p>{v}" for k, v in self.html_sections().items())
        return (
            f'<div class="report tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
        )


def _caution(cm: ConfusionMatrix) -> str:
    if cm.n_groups:
        basis = _(
            "The 95% intervals treat the {groups:,} groups as independent.",
            groups=cm.n_groups,
        )
    else:
        basis = _(
            "The 95% intervals treat the samples as independent, so they are too "
            "narrow if samples come in groups, such as cells from one patient."
        )
    limits = _(
        "They leave out the luck of the training set. No report can see what "
        "was done before the table was saved: if a sample helped to choose the "
        "features, or to train or tune the model that predicted it, the scores flatter."
    )
    return sentences(basis, limits)
