"""Which footage a run folder keeps: its events' clips, the whole videos, or none."""

import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lanewise.export.excerpts import write_excerpt
from lanewise.footage import Source
from lanewise.progress import Progress
from lanewise.run.camera_record import CameraRecord, camera_records
from lanewise.run.clean_video import keep_videos
from lanewise.run.confined import inside
from lanewise.run.event_clips import AROUND_S, EVENT_CLIPS, Span, clip_path, clip_span, kept_clips
from lanewise.store import opened
from lanewise.store.media import fingerprints, stored_fingerprint
from lanewise.times.wall_clock import clock
from tracepoints.errors import InputError

#: Events of severity `info` get no clips where those would cover more than this share of a camera's footage. On
#: a busy road, lane changes alone would keep all of it.
MOST_SHARE = 0.5
#: Their clips have only the margin that the page plays.
INFO_AROUND_S = 2.5


def keep_footage(folder: Path, clean_video: bool | None, progress: Progress) -> None:
    """In place of an earlier run's: the whole videos if `clean_video`, the events' clips if None, or nothing."""
    with opened(folder) as store:
        records, home = camera_records(store, folder).values(), inside(folder, EVENT_CLIPS)
        stored = (source for record in records for source in record.sources)
        sources = [replace(source, fps=stored_fingerprint(store, source.path)[1]) for source in stored]
        notices = keep_videos(folder, sources, bool(clean_video))
        wanted = set(fingerprints(store).values()) if clean_video is None else set()
        inputs = {source.path.parent for source in sources if source.path}
        for place in home.glob("*"):
            if re.fullmatch("[0-9a-f]{32}", place.name) and place.name not in wanted and place not in inputs:
                shutil.rmtree(place, ignore_errors=True)
        with suppress(OSError):
            home.rmdir()
        for record in records if clean_video is None else ():
            if any(source.is_video for source in record.sources):
                home.mkdir(exist_ok=True)
                with progress.stage(f"Keeping the events' clips of {record.name}"):
                    notices += cut_event_clips(record)
    for notice in notices:
        progress.notice(notice)


def cut_event_clips(record: CameraRecord, advance: Callable[[float], None] = lambda share: None) -> list[str]:
    """Bring a camera's clips into line with its events. Those whose original is gone stay. Returns notices."""
    watched_s = sum(source.end_s - source.start_s for source in record.sources)
    spans = _event_spans(record, with_info=True)
    if (
        crowded := sum(to_s - from_s for _, (from_s, to_s) in _in_files(record, spans))
        > MOST_SHARE * watched_s
    ):
        spans = _event_spans(record, with_info=False)
    cuts, notices = list(_in_files(record, spans)), []
    at_hand = {source: found for source in record.sources if (found := _at_hand(record, source))}
    stale = {path for fingerprint in at_hand.values() for path in kept_clips(record.folder, fingerprint)}
    for number, (source, (from_s, to_s)) in enumerate(cuts):
        if source in at_hand:
            path = clip_path(record.folder, at_hand[source], (from_s - source.shift_s, to_s - source.shift_s))
            stale.discard(path)
            try:
                if not path.exists():
                    write_excerpt(path, [record.stretch_at(from_s).between(from_s, to_s)])
            except (InputError, OSError) as error:
                notices.append(f"The clip at {clock(from_s)} of {record.name} is not kept: {error}.")
        advance((number + 1) / len(cuts))
    for path in stale:
        path.unlink()
    kept_s = sum(to_s - from_s for _, (from_s, to_s) in cuts)
    around = "violations" if crowded else "events"
    kept = f"{clock(kept_s)} of {record.name}'s {clock(watched_s)}"
    return [*notices, f"{EVENT_CLIPS}/ keeps {kept}, unblurred, around its {around}."] if cuts else notices


def _at_hand(record: CameraRecord, source: Source) -> str | None:
    """The source's fingerprint, if its video can be read."""
    with suppress(InputError):
        record.whole_video(source)
        return record.fingerprint(source)
    return None


def _event_spans(record: CameraRecord, with_info: bool) -> list[Span]:
    """In order, with those that overlap made one."""
    query = (
        "SELECT e.start, e.raised, e.end, severity != 'info' OR verdict IS 'confirmed' "
        "FROM events e LEFT JOIN verdicts USING (event_id) WHERE e.camera = ?"
    )
    wanted = (
        clip_span(start, raised, end, AROUND_S if grave else INFO_AROUND_S)
        for start, raised, end, grave in record.store.execute(query, (record.name,))
        if grave or with_info
    )
    spans: list[Span] = []
    for from_s, to_s in sorted(wanted):
        if spans and from_s <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(to_s, spans[-1][1])
        else:
            spans.append((from_s, to_s))
    return spans


def _in_files(record: CameraRecord, spans: list[Span]) -> Iterator[tuple[Source, Span]]:
    for source in record.sources:
        for from_s, to_s in spans if source.is_video else ():
            if from_s < source.end_s and to_s > source.start_s:
                yield source, (max(from_s, source.start_s), min(to_s, source.end_s))
