"""The page's one entry: a request comes in as JSON, and what to show goes out as JSON."""

import gc
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from .lists import split_list, split_shares
from .messages import language
from .notices import KappaError
from .options import Options
from .reading.formats.files import NO_DATA, cannot_open, check_size, sheets_of
from .reading.one_sheet import UnclearTableError
from .reading.sheet import File, Progress
from .reporting.exports import FORMATS, export
from .screen.card import card
from .screen.controls import Controls
from .screen.grid import Grid, grid_of, grid_text, resized
from .screen.view import Outcome, view
from .sources import study_of_sheets
from .study import Study, collector_paused


class Session:
    """Holds the input between requests, so that a new option never reads it again.

    A request has `lang`, `open` (the ids of open panels) and `options`, then one of `text`,
    `grid` (with `resize`) or `files`. `export` asks for a download, and `glance` for the result
    card alone, which is all that must follow a keystroke within a frame.
    """

    def __init__(self, progress: Progress = lambda _: None) -> None:
        self._progress = progress
        self._input: object = None
        self._contents: list[bytes] = []
        self._loaded: tuple[Study, list[str]] | None = None
        self._download = b""

    def hold(self, buffer: Any) -> None:
        """Take the content of the next request's files, one JavaScript buffer at a time."""
        if self._input is not None:
            self._input, self._loaded, self._contents = None, None, []
            gc.collect()  # the last file's study refers to itself, and may be large
        self._contents.append(buffer.to_bytes())

    def take_download(self) -> bytes:
        """The file that the last request asked for."""
        content, self._download = self._download, b""
        return content

    @collector_paused()
    def answer(self, request: str) -> str:
        return json.dumps(self._answer(json.loads(request)), separators=(",", ":"))

    def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        draw = Controls(language(request["lang"]), request.get("open", ()))
        given = dict(request.get("options", {}), lang=request["lang"])
        variable, cell = given.pop("variable", None), given.pop("cell", None)
        grid: Grid | None = request.get("grid")
        if grid is not None:
            grid = resized(grid, request.get("resize") or len(grid))
            request["text"] = grid_text(grid)
        outcome = self._outcome(request, given, variable)
        if "export" in request:
            return self._export(outcome, request["export"], draw)
        if request.get("glance") and outcome.shown:
            return {"glance": card(outcome.shown, draw)}
        if grid is not None:
            if outcome.error:
                outcome.error.unfinished = True
            return view(outcome, grid, None, draw) | {"text": request["text"]}
        empty = outcome.error is None and outcome.reading is None
        grid = (
            resized([], 2) if empty else grid_of(outcome.reading) if "grid" in draw.opened else None
        )
        return view(outcome, grid, tuple(cell) if cell else None, draw)

    def _outcome(
        self, request: Mapping[str, Any], given: dict[str, Any], variable: str | None
    ) -> Outcome:
        planned = {name: given.pop(name) for name in list(given) if name.startswith("plan_")}
        outcome = Outcome(Options(lang=request["lang"]), plan_typed=planned)
        source = request.get("files") or request.get("text", "")
        if source != self._input:
            self._input, self._loaded = source, None
        try:
            outcome = outcome._replace(options=_changed(outcome.options, given))
            for name, value in planned.items():
                try:
                    outcome = outcome._replace(options=_changed(outcome.options, {name: value}))
                except KappaError as error:
                    outcome = outcome._replace(plan_error=error)
            if not isinstance(source, str) or source.strip():
                study, sheets = self._load(source)
                outcome = outcome._replace(sheets=sheets)
                return _carried_out(study, outcome, variable)
        except KappaError as error:
            return outcome._replace(error=error)
        return outcome

    def _load(self, source: str | list[dict[str, Any]]) -> tuple[Study, list[str]]:
        if self._loaded is None:
            files = [File("", source)] if isinstance(source, str) else self._files(source)
            sheets = sheets_of(files, self._progress)
            self._loaded = study_of_sheets(sheets, files), [sheet.name for sheet in sheets]
        return self._loaded

    def _files(self, described: list[dict[str, Any]]) -> list[File]:
        check_size(sum(file["size"] for file in described))
        for file in described:
            if file.get("unreadable"):
                raise cannot_open(file["name"])
        return [File(f["name"], c) for f, c in zip(described, self._contents, strict=True)]

    def _export(self, outcome: Outcome, name: str, draw: Controls) -> dict[str, Any]:
        try:
            if outcome.findings is None or outcome.shown is None:
                raise outcome.error or KappaError(NO_DATA)
            findings = outcome.findings
            if name.endswith("-svg"):
                findings = findings._replace(results=[outcome.shown])
            content = export(findings, name)
        except KappaError as error:
            return {"problem": draw.say(error.message)}
        self._download = content.encode(errors="replace") if isinstance(content, str) else content
        return {"fileName": FORMATS[name].file_name}


def _changed(options: Options, given: Mapping[str, Any]) -> Options:
    return options.changed({name: _from_field(name, value) for name, value in given.items()})


def _from_field(name: str, value: Any) -> object:
    """An option as the page's fields give it: a list is text, and an empty field is the default."""
    if name == "order_of":
        return {variable: _from_field("order", order) or () for variable, order in value.items()}
    if not isinstance(value, str):
        return value
    if name == "gaps":
        return split_list(value)
    if name == "order":
        return split_list(value) or None
    if name == "plan_shares":
        return split_shares(value) or None
    return value or None


def _carried_out(study: Study, outcome: Outcome, variable: str | None) -> Outcome:
    options = outcome.options
    try:
        outcome = outcome._replace(reading=study.reading(options))
        findings = study.findings(options)
        shown = next(
            (f for f in findings.results if f.origin.name == variable), findings.results[0]
        )
        outcome = outcome._replace(findings=findings, shown=shown)
        variable = shown.origin.name
    except UnclearTableError as error:
        return outcome._replace(reading=error.preview, error=error)
    except KappaError as error:
        outcome = outcome._replace(error=error)
    if outcome.reading:
        # A faulty order must not take away the controls that can mend it.
        with suppress(KappaError):
            labellings = study.labellings(
                options._replace(order=None, order_of=()) if outcome.error else options
            )
            named = (each for each in labellings if each.variable.name == variable)
            outcome = outcome._replace(labelling=next(named, labellings[0]))
    return outcome
