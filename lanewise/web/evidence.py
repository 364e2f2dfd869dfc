"""One event as a ZIP file to hand on: clean video, a marked snapshot, and the facts."""

import hashlib
import io
import json
import zipfile
from typing import Any

from lanewise.report.moment import still_time
from lanewise.report.stills import still
from lanewise.report.wording import Told
from lanewise.run.camera_record import CameraRecord
from lanewise.web.excerpts import excerpt
from tracepoints.errors import InputError

FORMAT_VERSION = 1
#: A clip runs from this long before the event until this long after, within the next figure of the alarm.
AROUND_S, REACH_S = 5.0, 30.0


def evidence_zip(record: CameraRecord, event: Told, facts: dict[str, Any]) -> bytes:
    files, stretch = {"snapshot.jpg": still(record, event)}, record.stretch_at(event.raised)
    from_s = max(event.start - AROUND_S, event.raised - REACH_S, stretch.start_s)
    to_s = min(event.end + AROUND_S, event.raised + REACH_S, stretch.end_s)
    try:
        files["clip.mp4"] = excerpt(stretch.video(), from_s - stretch.zero_s, to_s - stretch.zero_s)
        clip: dict[str, Any] = {"start": from_s, "end": to_s}
    except InputError as error:
        clip = {"missing": str(error)}
    source = record.source_at(event.start)
    facts = facts | {
        "version": FORMAT_VERSION,
        "detector": record.camera.detector or None,
        "source": source.path and source.path.name,
        "source_start": event.start - source.shift_s,
        "snapshot": {"time": still_time(record, event)},
        "clip": clip,
        "sha256": {name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
        "scene": record.scene.model_dump(mode="json", exclude={"picture"}),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in (files | {"event.json": json.dumps(facts, indent=1).encode()}).items():
            archive.writestr(name, content)
    return packed.getvalue()
