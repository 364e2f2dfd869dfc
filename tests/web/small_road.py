"""A three-lane road with known offenders, as tracks, video and run folders. Nothing is detected or learned."""

import time
from datetime import UTC, datetime

import av
import numpy as np
import polars as pl

from detectors.core.events import Event
from lanewise import Pattern, Result, Scene, Tracks
from lanewise.export.run_folder import camera_folders, store_results
from lanewise.footage import Footage, Source
from lanewise.store import opened
from lanewise.store.cameras import sources
from lanewise.store.findings import put_events
from lanewise.store.health import Health, put_health
from lanewise.tables.events import EVENT_COLUMNS, event_id, event_table

SIZE, FPS, LENGTH_S, CROSSING_S = (320, 180), 10, 40, 4
LANES_Y = {1: 60, 2: 80, 3: 130}
WRONG_WAY_S, LANE_CHANGES_S = 20, (6, 30)
MORNING = datetime(2020, 5, 4, 7, 30, tzinfo=UTC)


def scene():
    def lane(number, name, xs):
        centre = [(x, LANES_Y[number]) for x in xs]
        return Pattern(id=number, name=name, count=20, centre=centre, width=20, lanes_per_s=4)

    lanes = [lane(1, "fast", (0, 320)), lane(2, "slow", (0, 320)), lane(3, "oncoming", (320, 0))]
    return Scene(units="pixels", frame_size=SIZE, patterns=lanes)


def tracks(first_id=1):
    """Three vehicles keep to each lane, two change lane, and the last drives against lane 2."""
    trips = [(start, lane, lane, lane == 3) for lane in LANES_Y for start in (1, 12, 35)]
    trips += [*((start, 1, 2, False) for start in LANE_CHANGES_S), (WRONG_WAY_S, 2, 2, True)]
    share, parts = np.linspace(0, 1, CROSSING_S * FPS + 1), []
    for number, (start, origin, target, leftwards) in enumerate(trips, first_id):
        x = SIZE[0] * (1 - share if leftwards else share)
        y = np.interp(share, (0.35, 0.6), (LANES_Y[origin], LANES_Y[target]))
        box = np.c_[x - 12, y - 12, np.full((len(x), 2), (24, 14))]
        columns = [number] * len(x), start + share * CROSSING_S, np.c_[x, y], box, ["car"] * len(x)
        parts.append(Tracks.from_columns(*columns, SIZE))
    return Tracks.concatenate(parts)


def write_video(path, codec="libx264", seconds=LENGTH_S, first=0):
    """Each frame shows its number in binary, for `frame_number`."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, FPS, {"g": "15", "bf": "2"})
        stream.width, stream.height, stream.pix_fmt = *SIZE, "yuv420p"
        for number in range(first, first + seconds * FPS):
            picture = np.full((SIZE[1], SIZE[0], 3), 90, np.uint8)
            picture[:32] = np.repeat(number >> np.arange(10) & 1, 32)[:, None] * 255
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "bgr24")))
        container.mux(stream.encode())
    return path


def frame_number(picture):
    return int((picture[16, 16::32, 1] > 128) @ (1 << np.arange(10)))


def make_run(folder, sources, names=("road",), first_id=1):
    results = [Result.of(Footage(name, tracks(first_id), sources), scene()) for name in names]
    store_results(folder, results, camera_folders(names), 900, None)
    return folder


def video_source(path):
    return Source(0, LENGTH_S, path, True)


def make_live(folder, clock=MORNING):
    """As `watch` leaves it between alerts."""
    make_run(folder, [Source(0, LENGTH_S, clock=clock)])
    with opened(folder) as store:
        store.execute("DELETE FROM events")
    report_health(folder, "watching")
    return folder


def report_health(folder, state):
    with opened(folder) as store:
        put_health(store, Health("road", state, learned=1, updated_unix=time.time() + 3600))


def raise_alert(folder, track_id=12, start=WRONG_WAY_S):
    event = Event("wrong_way", "critical", track_id, start, start + 1, start + 4, 240, 80, 2)
    with opened(folder) as store:
        footage = Footage("road", tracks(), sources(store, "road"))
        put_events(store, event_table([event], footage, scene()))
    return event_id("road", event)


def add_events(folder, count):
    """With many ties in time and severity."""
    random = np.random.default_rng(0)
    columns = {
        "event_id": [f"e{number}" for number in range(count)],
        "severity": random.choice(["info", "violation", "critical"], count),
        **dict.fromkeys(("start", "raised", "end", "x", "y"), random.integers(0, LENGTH_S, count)),
        **{"camera": "road", "track_id": "1", "kind": "plugin_kind", "sequence": "", "probabilities": "[]"},
    }
    with opened(folder) as store:
        put_events(store, pl.DataFrame(dict.fromkeys(EVENT_COLUMNS) | columns))
