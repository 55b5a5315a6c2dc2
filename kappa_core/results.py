"""What the API returns."""

from functools import cached_property
from typing import Any

from .messages import language
from .notices import Notice
from .reporting import exports
from .reporting.blocks import Block
from .reporting.finding import Finding, Findings
from .reporting.paragraph import paragraph
from .reporting.report import document, headline_blocks, input_notices, result_notices
from .statistics.fit import Interval, Significance


class Result:
    """One variable's coefficient. If it is undefined, `estimate` is None and `cause` says why."""

    def __init__(self, finding: Finding) -> None:
        self._finding = finding
        self._say = say = language(finding.options.lang)
        fit = finding.fit
        self.variable: str | None = finding.origin.name
        self.measure: str = finding.analysis.measure
        self.estimate: float | None = fit.estimate
        self.observed: float | None = fit.observed
        self.expected: float | None = fit.expected
        self.units: int = fit.units
        self.label: str | None = say(finding.label) if finding.label else None
        self.cause: str | None = say(fit.cause) if fit.cause else None

    @property
    def interval(self) -> Interval | None:
        return self._finding.interval

    @property
    def wald(self) -> Interval | None:
        return self._finding.fit.wald(self._finding.options.confidence)

    @property
    def se(self) -> float | None:
        return self._finding.fit.se()

    @property
    def test(self) -> Significance | None:
        return self._finding.fit.test()

    @property
    def paragraph(self) -> str:
        return self._say(paragraph(self._finding))

    @cached_property
    def notices(self) -> list[str]:
        return [self._say(notice.text) for notice in result_notices(self._finding)]

    def _blocks(self) -> list[Block]:
        return [*headline_blocks(self._finding), *result_notices(self._finding)]

    def __repr__(self) -> str:
        fields = ("measure", "estimate", "interval", "label", "units")
        return f"Result({', '.join(f'{name}={getattr(self, name)!r}' for name in fields)})"

    def __str__(self) -> str:
        from .reporting.exports.text import plain_text

        return plain_text(self._blocks(), self._say)

    def _repr_html_(self) -> str:
        from .reporting.exports.html import fragment

        return fragment(self._blocks(), self._say)


class Report:
    """Everything about one input, with one `Result` per coded variable."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._say = language(findings.options.lang)
        self.layout: str = findings.layout
        self.read_as: str = self._say(findings.read_as)
        self.results: list[Result] = list(map(Result, findings.results))

    @cached_property
    def notices(self) -> list[str]:
        """Those about the input as a whole. Each result has its own, too."""
        notices: list[Notice] = input_notices(self._findings, self._findings.results[0])
        return [self._say(notice.text) for notice in notices]

    def to_dict(self) -> dict[str, Any]:
        """What the JSON export holds."""
        from .reporting.exports.data import as_dict

        return as_dict(self._findings)

    def export(self, format: str) -> str | bytes:  # noqa: A002 - the command's name for it
        """The report in one of the command's formats. Workbooks are bytes."""
        return exports.export(self._findings, format)

    def __repr__(self) -> str:
        return f"Report(layout={self.layout!r}, results={self.results!r})"

    def __str__(self) -> str:
        return str(self.export("text"))

    def _repr_html_(self) -> str:
        from .reporting.exports.html import fragment

        return fragment(document(self._findings), self._say)
