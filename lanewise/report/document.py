"""report.html: one file with no script, which opens offline and stays small enough to mail."""

import base64
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lanewise.render.blur import CAVEAT
from lanewise.report.counts import counts_of
from lanewise.report.drawing import drawing_of
from lanewise.report.false_alarms import false_alarms
from lanewise.report.html import render
from lanewise.report.incident import Incident, empty_road
from lanewise.report.stills import still
from lanewise.report.wording import Told, told, unmatched
from lanewise.run.camera_record import CameraRecord, camera_records
from lanewise.scenes.picture import encode_picture
from lanewise.store import Store
from lanewise.store.event_queries import Filter, event_page, tallies, time_axis

#: The gravest events are listed, and the first violations among them pictured. The rest are in events.csv.
MOST_LISTED, MOST_PICTURED = 200, 12
#: Only this many cameras have the picture of their road, at about 100 kB each.
MOST_ROADS = 24
PICTURE_PX, SCENE_PX = 480, 960


def report(store: Store, folder: Path) -> bytes:
    records = camera_records(store, folder)
    standing = Filter(time_axis(store), verdict=("open", "confirmed"))
    rows, _ = event_page(store, standing, "gravest", MOST_LISTED)
    events = [told(row, records[row["camera"]]) for row in rows]
    tallied = tallies(store, Filter())
    page = render(
        "report.html",
        name=folder.resolve().name,
        cameras=[_camera(record, number < MOST_ROADS) for number, record in enumerate(records.values())],
        events=events,
        pictured=_pictured(events, records),
        standing={
            severity: sum(t["open"] + t["confirmed"] for t in tallied if t["severity"] == severity)
            for severity in ("critical", "violation", "info")
        },
        dismissed=sum(tally["dismissed"] for tally in tallied),
        false_alarms=false_alarms(tallied),
        unmatched=unmatched(store),
        most_listed=MOST_LISTED,
        blur_caveat=CAVEAT,
    )
    return page.encode(errors="replace")


def _pictured(events: Sequence[Told], records: dict[str, CameraRecord]) -> list[tuple[Told, str]]:
    alarms = [event for event in events if event.severity != "info"][:MOST_PICTURED]
    return [(e, base64.b64encode(still(Incident(records[e.camera], e), PICTURE_PX)).decode()) for e in alarms]


def _camera(record: CameraRecord, with_picture: bool) -> dict[str, Any]:
    drawing, road = drawing_of(record), empty_road(record) if with_picture else None

    def points(line: Any) -> list[complex]:
        return [complex(*point) for point in drawing.placed(np.array(line), SCENE_PX)]

    return {
        "counts": counts_of(record),
        "detector": record.camera.detector,
        "began": record.sources and record.wall_clock(record.sources[0].start_s),
        "notices": record.notices,
        "picture": road is not None and encode_picture(road),
        "size": (SCENE_PX, round(SCENE_PX / drawing.aspect)),
        "lanes": [(lane, points(lane.outline), points(lane.line)) for lane in drawing.lanes],
        "zones": [(zone, points(zone.polygon)) for zone in drawing.zones],
    }
