"""Numbers as text, with either decimal mark and with thousands separators."""

import polars as pl

#: Most columns show their decimal mark within this many rows, which spares a search of the rest.
FIRST_ROWS = 200
_OTHER = {".": ",", ",": "."}
#: Separators that are never a decimal mark.
_SPACES = " \u00a0\u202f'\u2019"
_SIGN = "^[-+\u2212]?"


def in_doubt(text: pl.Series, mark: str) -> pl.Series:
    """Which cells are numbers like 2,408, whose one mark may be decimal or may part thousands."""
    return text.str.contains(rf"{_SIGN}[1-9]\d{{0,2}}[{mark}]\d{{3}}$").fill_null(False)


def decimal_marks(text: pl.Series) -> list[str]:
    """The marks that some cell proves to be decimal, the one that is proved first in front.

    >>> [decimal_marks(pl.Series([cell])) for cell in ("0,408", "1,234.5", "1.234.567", "2,408", "950")]
    [[','], ['.'], [','], [], []]
    """
    for cells in text[:FIRST_ROWS], text:
        proofs = {mark: _proves(cells, mark).arg_true() for mark in _OTHER}
        if marks := [mark for mark, rows in proofs.items() if len(rows)]:
            return sorted(marks, key=lambda mark: proofs[mark][0])
    return []


def _proves(text: pl.Series, mark: str) -> pl.Series:
    other = _OTHER[mark]
    fraction = text.str.contains(
        rf"{_SIGN}(\d*|\d{{1,3}}([{other}{_SPACES}]\d{{3}})+)[{mark}]\d+([eE][-+]?\d+)?$"
    )
    millions = text.str.contains(rf"{_SIGN}\d{{1,3}}([{other}]\d{{3}}){{2,}}$")
    return fraction & ~in_doubt(text, mark) | millions


def with_decimal_mark(text: pl.Series, mark: str) -> pl.Series:
    """Floats, with nulls where a cell is no number.

    >>> with_decimal_mark(pl.Series(["1.234,5", "950", "1.5"]), ",").to_list()
    [1234.5, 950.0, None]
    """
    if mark == "." and (plain := text.cast(pl.Float64, strict=False)).null_count() == text.null_count():
        return plain
    separator, cell = f"[{_OTHER[mark]}{_SPACES}]", pl.first()
    grouped = cell.str.contains(rf"{_SIGN}\d{{1,3}}({separator}\d{{2,3}})*{separator}\d{{3}}([{mark}]\d*)?$")
    digits = (
        pl.when(grouped)
        .then(cell.str.replace_all(separator, ""))
        .when(~cell.str.contains(separator))
        .then(cell)
    )
    number = digits.str.replace_many([mark, "\u2212"], [".", "-"]).cast(pl.Float64, strict=False)
    return text.to_frame().select(number).to_series()
