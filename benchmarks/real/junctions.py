"""Six junctions of the INTERACTION data set: tracks in metres from drones, with Lanelet2 maps."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import polars as pl

import lanewise
from benchmarks.real.sheet import Alarm, alarms_of
from tracepoints.tracks import Floats, Units

TUNED_ON = ("USA_Intersection_GL", "USA_Intersection_EP0", "CHN_Roundabout_LN", "DEU_Merging_MT")
HELD_OUT = ("USA_Intersection_EP1", "USA_Roundabout_EP")
#: Ids and times restart in each file, so files are laid this far apart.
FILE_IDS, FILE_S = 10_000, 1000
#: Metres to a degree of the maps' longitude and latitude.
METRES = (111_429, 110_683)


def site_tracks(folder: Path, site: str) -> lanewise.Tracks:
    files = sorted(folder.glob(f"recorded_trackfiles/DR_{site}/vehicle_tracks_*.csv"))
    table = pl.concat(
        pl.read_csv(path, infer_schema_length=None).select(
            pl.col("track_id") + FILE_IDS * number, pl.col("timestamp_ms") / 1000 + FILE_S * number, "x", "y"
        )
        for number, path in enumerate(files)
    )
    return lanewise.Tracks.from_columns(
        table["track_id"], table["timestamp_ms"], table.select("x", "y").to_numpy()
    )


def markings(folder: Path, site: str) -> list[tuple[Floats, bool]]:
    root = ElementTree.parse(folder / f"maps/DR_{site}.osm").getroot()
    nodes = {node.get("id"): (float(node.get("lon")), float(node.get("lat"))) for node in root.iter("node")}
    lines = []
    for way in root.iter("way"):
        tags = {tag.get("k"): tag.get("v") for tag in way.iter("tag")}
        if tags.get("type") != "virtual" and (
            points := [nodes[point.get("ref")] for point in way.iter("nd")]
        ):
            lines.append((np.array(points) * METRES, tags.get("subtype") == "dashed"))
    return lines


def report(folder: Path, sites: tuple[str, ...], units: Units | None) -> list[Alarm]:
    shown = []
    for site in sites:
        tracks = replace(site_tracks(folder, site), units=units, y_axis="up")
        scene = lanewise.learn(tracks)
        events, lines = lanewise.detect(tracks, scene), markings(folder, site)
        alarms = alarms_of(events)
        on_pattern = (lanewise.assign(tracks, scene)["pattern"] >= 0).mean()
        print(
            f"{site} in {units or 'unknown units'}: {len(tracks.ids)} vehicles, "
            f"{len(scene.patterns)} patterns, {on_pattern:.1%} on one; "
            f"{len(alarms)} alarms {dict(Counter(event.kind for event in alarms))}; "
            f"info {dict(Counter(event.kind for event in events if event.severity == 'info'))}"
        )
        shown += [Alarm(site, event, tracks, scene, markings=lines) for event in alarms]
    return shown
