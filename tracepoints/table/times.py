"""A column of times: numbers in any unit, times of day, or dates with times."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import polars as pl

from tracepoints.errors import InputError
from tracepoints.table import Table
from tracepoints.table.growing import Growing
from tracepoints.tracks import Floats

_UNITS = {
    1e-9: "ns nsec nanos nanosecond nanoseconds",
    1e-6: "us \u00b5s \u03bcs usec micros microsecond microseconds",
    1e-3: "ms msec msecs millis millisec millisecond milliseconds",
    1.0: "s sec secs second seconds",
    60.0: "min mins minute minutes",
    3600.0: "h hr hrs hour hours",
}
#: Seconds, by the name of the unit.
UNIT_S = {name: seconds for seconds, names in _UNITS.items() for name in names.split()}
#: What else a column of seconds may have in brackets.
_NO_UNIT = ("", "utc", "gmt", "local", "unix", "epoch", "posix")
#: Dates that cannot be misread, and then the pairs that can.
_DATES = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d.%m.%y", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y"),
    *("%b %d, %Y", "%d %B %Y", "%B %d, %Y"),
    *("%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d/%m/%y", "%m/%d/%y"),
)
_CLOCKS = ("T%H:%M:%S%.f", " %H:%M:%S%.f", " %I:%M:%S%.f %p", "T%H:%M", " %H:%M", " %I:%M %p")
_ZONES = ("", "%#z", " %#z")
#: %Y reads the 24 of 01/02/24 as a year of antiquity.
EARLIEST_YEAR = 1900
_TIME_OF_DAY = r"^(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)$"
#: Times of day that span more than this may have begun again at midnight.
LONGEST_UNDATED_S = 20 * 3600
_EXPECTED = "a number of seconds, or a date and time such as 2024-12-31 23:59:59"


@dataclass(frozen=True)
class Times:
    seconds: Floats
    kind: Literal["counted", "elapsed", "utc", "local"]
    """Counted: bare numbers, as written. Utc and local: since 1970, on that clock. Elapsed: any other seconds."""


class TimeColumn:
    """Reads a column chunk by chunk. 01/02/2024 is read only if one order of day and month fits every row."""

    def __init__(self, first: Table, key: str, date_key: str | None = None, unit: str | None = None) -> None:
        """`date_key` is a column of dates, used if this one has only times of day. `unit` overrides its name's."""
        self._path, self._key, self._name = first.path, key, first.names.get(key, key)
        column = first.frame[key]
        of_day = column.dtype == pl.Time or (len(column) > 0 and ":" in str(column[0])[:3])
        self._date_key = date_key if of_day and date_key != key else None
        self._of_day = of_day and not self._date_key and column.dtype != pl.Duration
        self._numeric = column.is_empty() or first.starts_with_number(key)
        self._unit_s = self._stated_unit_s(first, unit) if self._numeric else None
        self._zoned = "utc" in key or first.bracketed(key) in ("utc", "gmt")
        self._numbers = Growing(np.float64)
        self._by_date: dict[str, Growing] = {}
        self._written_zones: bool | None = None

    def add(self, table: Table) -> None:
        column = table.frame[self._key]
        if self._numeric:
            self._numbers.add(_scaled(table.numbers(self._key).to_numpy(), self._unit_s or 1))
        elif column.dtype == pl.Duration:
            table.require(self._key, column.is_not_null(), _EXPECTED)
            self._numbers.add(column.dt.total_microseconds().to_numpy() / 1e6)
        elif self._of_day:
            parts = _tidied(column).str.extract_groups(_TIME_OF_DAY).struct.unnest().cast(pl.Float64)
            table.require(self._key, parts.to_series().is_not_null(), "a time such as 23:59:59.5")
            self._numbers.add(parts.to_numpy() @ (3600, 60, 1))
        elif len(column):
            self._add_dated(table)

    def times(self) -> Times:
        if not self._by_date:
            seconds = self._numbers.take()
            if (
                self._of_day
                and len(seconds)
                and np.ptp(seconds) > LONGEST_UNDATED_S
                and seconds.max() < 86_400
            ):
                raise InputError(f"{self._path}: {self._name} may run past midnight; add a column of dates")
            return Times(seconds, "counted" if self._numeric and not self._unit_s else "elapsed")
        seconds, *others = (reading.take() for reading in self._by_date.values())
        if not all(np.array_equal(seconds, other) for other in others):
            raise InputError(
                f"{self._path}: the dates in {self._name} may have the day or the month first;"
                " write each date and time as 2024-12-31 23:59:59"
            )
        return Times(seconds, "utc" if self._zoned or self._written_zones else "local")

    def _stated_unit_s(self, table: Table, unit: str | None) -> float | None:
        bracketed = table.bracketed(self._key)
        words = [
            unit or "",
            *reversed(bracketed.replace(",", " ").split()),
            table.last_word(self._key),
            self._key,
        ]
        unit_s = next((UNIT_S[word] for word in words if word in UNIT_S), None)
        if (unit_s is None and bracketed not in _NO_UNIT) or (
            not unit and any(map(str.isdigit, bracketed)) and "1970" not in bracketed
        ):
            raise InputError(f"{self._path}: the unit of {self._name} is not known; use s, ms, min or h")
        return unit_s

    def _add_dated(self, table: Table) -> None:
        column = table.frame[self._key]
        if self._date_key:
            dates = table.frame[self._date_key].cast(pl.String).str.replace(r" 00:00:00(\.0*)?$", "")
            column = (dates + " " + _tidied(column)).alias(self._key)
            table = replace(table, frame=table.frame.with_columns(column))
        if column.dtype == pl.Datetime:
            self._written_zones = bool(getattr(column.dtype, "time_zone", None))
            readings = {"": column.dt.epoch("us")}
        else:
            text = _tidied(column)
            readings = {date: self._read(text, date) for date in self._by_date or _DATES}
        whole = {date: reading for date, reading in readings.items() if not reading.has_nulls()}
        if not whole:
            table.require(
                self._key, min(readings.values(), key=pl.Series.null_count).is_not_null(), _EXPECTED
            )
        self._by_date = {date: self._by_date.get(date) or Growing(np.float64) for date in whole}
        for date, reading in whole.items():
            self._by_date[date].add(reading.to_numpy() / 1e6)

    def _read(self, text: pl.Series, date: str) -> pl.Series:
        """Microseconds since 1970. Rows may differ in their clocks' layout, but all have a zone or none has."""
        read = pl.repeat(None, len(text), dtype=pl.Int64, eager=True)
        while read.has_nulls() and (layout := self._layout(text[read.is_null().arg_true()[:1]], date)):
            self._written_zones = layout.endswith("z")
            read = read.fill_null(text.str.to_datetime(layout, strict=False, time_unit="us").dt.epoch("us"))
        return read

    def _layout(self, cell: pl.Series, date: str) -> str | None:
        zones = [zone for zone in _ZONES if self._written_zones in (None, bool(zone))]
        for layout in (date + clock + zone for clock in _CLOCKS for zone in zones):
            if (
                cell.str.to_datetime(layout, strict=False, time_unit="us").dt.year()[0] or 0
            ) >= EARLIEST_YEAR:
                return layout
        return None


def _scaled(numbers: Floats, unit_s: float) -> Floats:
    """Dividing by 1000 gives the nearest float to 0.3 s, where multiplying by 0.001 does not."""
    return numbers * unit_s if unit_s >= 1 else numbers / round(1 / unit_s)


def _tidied(column: pl.Series) -> pl.Series:
    if column.dtype == pl.Time:
        return column.dt.to_string("%H:%M:%S%.f")
    if column.dtype.is_nested() or column.dtype == pl.Binary:
        return pl.repeat(None, len(column), dtype=pl.String, eager=True)
    text = column.cast(pl.String).str.replace(r" ?(Z|UTC|GMT)$", "+00:00")
    return text.str.replace(r"(:\d\d),(\d)", "$1.$2") if text.str.contains(",", literal=True).any() else text
