"""From sheets to a reading: which of them to take, and whether they belong together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..messages import Message, Quoted
from ..notices import KappaError, Notice
from ..options import Options
from . import hints
from .cells import fold
from .dataset import Reading, read_alone
from .formats.files import NO_DATA, blaming
from .layouts import long, multi_label, per_rater_files
from .one_sheet import UnclearTableError, check_roles, read_sheet
from .sheet import Sheet, is_filled
from .tables.grouping import cover
from .tables.table import Table


def recognise(sheets: Sequence[Sheet], options: Options) -> Reading:
    splitting = options.layout in (None, "multi_label")
    base = options._replace(layout=None) if splitting else options
    filled = [sheet for sheet in sheets if any(map(is_filled, sheet.rows()))]
    if not filled:
        raise KappaError(NO_DATA)
    if options.sheet is not None:
        reading = _one_of(filled, [_named_sheet(filled, options.sheet)], base)
    elif len(filled) > 1:
        reading = _several_sheets(filled, base)
    else:
        reading = read_sheet(filled[0], base)
    if splitting:
        reading = multi_label.split_labels(reading, forced=options.layout is not None)
    notices = [*reading.notices, *(notice for sheet in sheets for notice in sheet.notices)]
    return reading._replace(notices=list({str(n.message): n for n in notices}.values()))


def _named_sheet(sheets: Sequence[Sheet], name: str) -> Sheet:
    for sheet in sheets:
        if fold(sheet.name) == fold(name):
            return sheet
    raise KappaError(
        Message(
            "There is no sheet {name}. The sheets are {sheets}.",
            name=Quoted(name),
            sheets=Quoted(sheet.name for sheet in sheets),
        )
    )


def _several_sheets(sheets: Sequence[Sheet], options: Options) -> Reading:
    separate_files = len({sheet.file for sheet in sheets}) == len(sheets)
    if options.layout in (None, "per_rater_files", "several_variables", "long"):
        tables = list(_tables(sheets, options, all_needed=separate_files))
        check_roles(tables, options)
        # Every file was chosen on purpose, but a workbook may also hold a codebook or notes.
        tables = tables if separate_files else _alike_tables(tables)
        if len(tables) > 1 and (reading := _together(tables, options)):
            return _noting_others(reading, sheets, [table.sheet for table in tables])
    if separate_files and options.layout != "per_rater_files":
        raise KappaError(
            Message(
                "These files do not fit together as one file per rater, each with the same "
                "columns. Open one at a time, or give them the same headers."
            ),
            [read_alone(sheet) for sheet in sheets[:6]],
        )
    return _one_of(sheets, sheets, options)


def _tables(sheets: Sequence[Sheet], options: Options, *, all_needed: bool) -> Iterator[Table]:
    for sheet in sheets:
        try:
            with blaming(sheet.name):
                yield Table(sheet, options)
        except KappaError:
            if all_needed:
                raise


def _alike_tables(tables: Sequence[Table]) -> list[Table]:
    """The largest set of tables with the same headers, or with the same first column."""
    groups: defaultdict[object, list[Table]] = defaultdict(list)
    for table in (table for table in tables if table.sample):
        filled = [column for column in table.columns if column.filled]
        groups[frozenset(fold(c.header) for c in filled if "note" not in c.hints)].append(table)
    best = max(groups.values(), key=lambda group: (len(group), len(group[0].sample)), default=[])
    if not best:
        return []
    alike = [table for table in tables if table in best or _rates_same_units(table, best[0])]
    return [table for table in alike if not _is_derived_sheet(table)]


def _rates_same_units(table: Table, model: Table) -> bool:
    """Whether the table has the model's ids and as many ratings, under other headers."""

    def rating_columns(of: Table) -> int:
        return sum(column.may_hold_ratings and not column.unique for column in of.columns)

    ids = next((column for column in model.columns if column.unique), None)
    if ids is None or not rating_columns(table) == rating_columns(model) > 0:
        return False
    return any(c.unique and cover(c.values, ids.values) > 0.8 for c in table.columns)


def _is_derived_sheet(table: Table) -> bool:
    return bool(hints.kinds(table.sheet.name) & {"consensus", "summary"})


def _together(tables: Sequence[Table], options: Options) -> Reading | None:
    def names_several_raters(table: Table) -> bool:
        return any(
            c.distinct > 1 and (c.role == "rater" or "rater" in c.hints) for c in table.columns
        )

    if options.layout == "long" or any(map(names_several_raters, tables)):
        forced = options.layout == "long"
        sources = [long.find_source(t, forced=forced or bool(t.sheet.roles)) for t in tables]
        found = [source for source in sources if source]
        if len(found) == len(tables) and len({tuple(s.ratings) for s in found}) == 1:
            return long.read_sources(found)
    return per_rater_files.read(tables, forced=options.layout == "per_rater_files")


def _one_of(sheets: Sequence[Sheet], choices: Sequence[Sheet], options: Options) -> Reading:
    """The first of the `choices` that can be read."""
    errors: dict[Sheet, KappaError] = {}
    for sheet in choices:
        try:
            reading = read_sheet(sheet, options)
        except KappaError as error:
            errors[sheet] = error
        else:
            return _noting_others(reading._replace(sheet=sheet.name), sheets, [sheet])

    def likeness_to_data(sheet: Sheet) -> tuple[bool, int]:
        has_a_layout = not isinstance(errors[sheet], UnclearTableError)
        return has_a_layout, len(sheet.later_rows(50))

    likeliest = max(errors, key=likeness_to_data)
    with blaming(likeliest.name):
        raise errors[likeliest]


def _noting_others(reading: Reading, sheets: Sequence[Sheet], used: Sequence[Sheet]) -> Reading:
    others = [sheet for sheet in sheets if sheet not in used]
    message = Message(
        "Sheets read: {used}. Left out: {others}.",
        used=Quoted(sheet.name for sheet in used),
        others=Quoted(sheet.name for sheet in others),
    )
    notices = [Notice("sheets_left_out", message)] if others else []
    return reading._replace(notices=[*reading.notices, *notices])
