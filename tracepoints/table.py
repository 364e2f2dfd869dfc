"""Tables as people really save them: any usual separator, a title above the header, blank rows."""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from tracepoints.errors import InputError

SEPARATORS = (",", ";", "\t", "|", " ")
#: A header further down than this is not under a title: the file is something else.
HEADER_WITHIN_LINES = 50
#: Dates that cannot be misread. A zone may follow any of them.
_DATE_FORMATS = (
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%d.%m.%Y",
    "%d %b %Y",
    "%d-%b-%Y",
    "%b %d, %Y",
    "%d %B %Y",
    "%B %d, %Y",
)
_CLOCK_FORMATS = ("T%H:%M:%S%.f", " %H:%M:%S%.f", " %I:%M:%S%.f %p")
_LINE = "__line"


def column_key(name: str) -> str:
    """A column's name without its case, spacing or bracketed unit.

    >>> column_key(" Track ID "), column_key("Time (s)")
    ('trackid', 'time')
    """
    return re.sub(r"[\W_]+", "", re.sub(r"[(\[].*?[)\]]", "", name)).lower()


@dataclass(frozen=True)
class Table:
    """Columns by their `column_key`, with typed access that names the row at fault."""

    path: Path
    frame: pl.DataFrame
    decimal_comma: bool = False
    """Whether a comma inside a number is its decimal mark, as it is where commas do not part the cells."""

    def find(self, *keys: str) -> str | None:
        """The first of these columns that the table has."""
        return next((key for key in keys if key in self.frame.columns), None)

    def numbers(self, key: str) -> pl.Series:
        """A column of finite numbers."""
        values = self.as_numbers(key)
        self.require(key, values.is_finite().fill_null(False), "a number")
        return values

    def as_numbers(self, key: str) -> pl.Series:
        """A column as floats, with nulls where it has none."""
        column = self.frame[key]
        if (
            column.dtype == pl.String
            and self.decimal_comma
            and not column.str.contains(".", literal=True).any()
        ):
            column = column.str.replace(",", ".", literal=True)
        if not (column.dtype.is_numeric() or column.dtype == pl.String):
            column = pl.Series([None] * len(column))
        return column.cast(pl.Float64, strict=False)

    def instants(self, key: str) -> pl.Series:
        """A column of dates with times: in UTC if it gives a zone, and without a zone otherwise."""
        column = self.frame[key]
        if column.dtype == pl.String:
            column = self._parse_instants(column.str.replace(r" ?(Z|UTC)$", "+00:00"))
        expected = "a number of seconds, or a date and time such as 2024-12-31 23:59:59"
        self.require(key, column.is_not_null() & (column.dtype == pl.Datetime), expected)
        return column.dt.convert_time_zone("UTC") if getattr(column.dtype, "time_zone", None) else column

    def require(self, key: str, good: pl.Series, expected: str) -> None:
        """Stop at the first row that is not `good`."""
        if not good.all():
            row = int((~good).arg_true()[0])
            place = f"line {self.frame[_LINE][row]}" if _LINE in self.frame.columns else f"row {row + 1}"
            value = self.frame[key][row]
            found = "is empty" if value is None else f"is {str(value)[:40]!r}"
            raise InputError(f"{self.path}, {place}: {key} {found}; expected {expected}")

    @staticmethod
    def _parse_instants(text: pl.Series) -> pl.Series:
        """By the format that reads the first row. 01/02/2024 is read only if one order fits every row."""

        def readings(dates: Sequence[str]) -> list[pl.Series]:
            layouts = [d + c + zone for d in dates for c in _CLOCK_FORMATS for zone in ("", "%#z", " %#z")]
            fitting = [f for f in layouts if text[:1].str.to_datetime(f, strict=False)[0] is not None]
            return [text.str.to_datetime(layout, strict=False, time_unit="us") for layout in fitting[:1]]

        either = [r for date in ("%d/%m/%Y", "%m/%d/%Y") for r in readings([date]) if not r.has_nulls()]
        if len(either) == 1 or (either and either[0].equals(either[1])):
            return either[0]
        return text if either else next(iter(readings(_DATE_FORMATS)), text)


def read_table(path: Path, is_header: Callable[[set[str]], bool], unnamed: Sequence[str] = ()) -> Table:
    """Read Parquet or delimited text.

    The header is the first line whose column keys satisfy `is_header`. Text with no header, whose rows have
    numbers in at least `len(unnamed)` columns, gets those names.
    """
    try:
        if path.suffix.lower() == ".parquet":
            frame = pl.read_parquet(path, glob=False)
            return Table(path, _keyed(path, frame, frame.columns))
        return _read_text(path, path.read_text(encoding="utf-8-sig"), is_header, unnamed)
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as CSV UTF-8") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    except (pl.exceptions.PolarsError, csv.Error) as error:
        raise InputError(f"cannot read {path} as a table: {str(error).splitlines()[0]}") from None


def _read_text(path: Path, text: str, is_header: Callable[[set[str]], bool], unnamed: Sequence[str]) -> Table:
    lines = text.split("\n", HEADER_WITHIN_LINES)[:HEADER_WITHIN_LINES]
    for number, line in enumerate(lines):
        for separator in SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            named = is_header({column_key(cell) for cell in cells})
            numeric = [bool(re.fullmatch(r"\s*[-+]?[\d.,]+(e[-+]?\d+)?\s*", cell, re.I)) for cell in cells]
            if not named and not (
                unnamed and len(cells) >= len(unnamed) and sum(numeric[: len(unnamed)]) >= len(unnamed) - 1
            ):
                continue
            if not named and any(
                sum(bool(cell.strip()) for cell in earlier.split(separator)) >= len(unnamed)
                for earlier in lines[:number]
            ):
                return Table(path, pl.DataFrame())  # these rows have a header, and it is not the one wanted
            skipped = number + named
            body = text.split("\n", skipped)[skipped:]
            names = cells if named else [*unnamed, *[""] * (len(cells) - len(unnamed))]
            return Table(path, _read_rows(path, "".join(body), separator, names, skipped), separator != ",")
    return Table(path, pl.DataFrame())


def _read_rows(path: Path, body: str, separator: str, names: list[str], skipped: int) -> pl.DataFrame:
    if separator == " ":
        body = re.sub(r"(?m)^ +| +$|(?<= ) +", "", body)
    spare = len(names)  # a cell past the header's last means that a row's cells have slipped
    frame = pl.read_csv(
        (separator * spare + "\n" + body).encode(),
        separator=separator,
        has_header=False,
        infer_schema=False,
        truncate_ragged_lines=True,
    ).select(pl.all().str.strip_chars().replace("", None))
    filled = frame.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    line = pl.int_range(skipped, skipped + len(frame), eager=True).alias(_LINE)
    if (extra := frame[:, spare].is_not_null()).any():
        raise InputError(
            f"{path}, line {line.filter(extra)[0]}: more cells than the {spare} columns of the first"
        )
    return _keyed(path, frame[:, :spare], names).with_columns(line).filter(filled)


def _keyed(path: Path, frame: pl.DataFrame, names: Sequence[str]) -> pl.DataFrame:
    keys = [column_key(name) for name in names]
    if twice := next((key for key in keys if key and keys.count(key) > 1), None):
        raise InputError(f"{path} has two columns named {twice}")
    return frame.select(frame[:, i].alias(key) for i, key in enumerate(keys) if key)
