"""The working for an ICC: the analysis of variance, and the formula with its numbers."""

import re
from collections.abc import Iterator
from math import floor, log10

from ..messages import Fixed, Message, Value
from ..statistics.icc import Icc
from .blocks import Block, Formula, Table
from .equations import equation

_DIGITS, _MOST_DECIMALS = 5, 20
_SYMBOL = re.compile(r"(MS[RCEW]|[nk])")
# By model, and whether it is for the average. k is the number of raters, and n of units.
_DENOMINATORS = {
    (1, False): "(MSR + (k − 1) × MSW)",
    (2, False): "(MSR + (k − 1) × MSE + k × (MSC − MSE) ÷ n)",
    (3, False): "(MSR + (k − 1) × MSE)",
    (1, True): "MSR",
    (2, True): "(MSR + (MSC − MSE) ÷ n)",
    (3, True): "MSR",
}


def icc_steps(fit: Icc) -> Iterator[Block]:
    table = fit.table
    n, k = table.units, table.raters
    sources = [
        ("MSR", Message("Between units"), n - 1, table.between_units),
        ("MSC", Message("Between raters"), k - 1, table.between_raters),
        ("MSE", Message("Residual"), (n - 1) * (k - 1), table.residual),
        ("MSW", Message("Within units"), n * (k - 1), table.within_units),
    ]
    squares = {symbol: square * table.span**2 for symbol, _, _, square in sources}
    yield Table(
        Message("Analysis of variance of the {units} units that every rater scored", units=n),
        [
            Message("Source"),
            Message("Symbol"),
            Message("Sum of squares"),
            Message("df"),
            Message("Mean square"),
        ],
        [
            [name, symbol, _number(df * squares[symbol]), df, _number(squares[symbol])]
            for symbol, name, df, _ in sources
        ],
    )
    error = "MSW" if fit.model == 1 else "MSE"
    formula = f"(MSR − {error}) ÷ {_DENOMINATORS[fit.model, fit.average]}"
    values: dict[str, Value] = {"n": n, "k": k} | {s: _number(v) for s, v in squares.items()}
    pieces = _SYMBOL.split(formula)
    filled = "_".join(pieces[::2])
    yield Formula(
        Message(
            "The ICC: the variance between units, as a share of that variance and the error "
            "together. There are n units and k raters."
        ),
        equation(f"ICC = {formula} = {filled} = _", *map(values.get, pieces[1::2]), fit.estimate),
    )


def _number(value: float) -> Value:
    """Enough digits for a reader to get the ICC's three decimals."""
    decimals = _DIGITS - 1 - floor(log10(value)) if value else 0
    return Fixed(value, min(_MOST_DECIMALS, max(0, decimals)), fewest=0)
