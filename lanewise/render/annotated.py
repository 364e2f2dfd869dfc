"""annotated.mp4: the footage with its lanes, traffic and events drawn on it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from detectors.core.events import Event
from lanewise.render import overlay
from lanewise.render.blur import Bystanders
from lanewise.render.captions import Captions
from lanewise.render.encoder import encode
from lanewise.render.lanes import Lanes, LaneStyle
from lanewise.render.playback import Playback
from lanewise.render.sprite import Image
from lanewise.render.view import Viewport, even_size
from patterns.scene.model import Scene
from tracepoints.tracks import Floats, Tracks
from vision import VideoFile
from vision.pictures import resized

#: The output's longer side. Below this text is cramped, and above it encoding is slow.
LONG_SIDE_PX = (768, 1280)
#: Lighter than on scene.png, because here the traffic is the subject.
STYLE = LaneStyle(ribbon_opacity=0.14, line_px=1.0, badge_px=13)


@dataclass(frozen=True)
class Clip:
    """One of a camera's files, placed on the timeline that its tracks and events use."""

    video: VideoFile
    start_s: float = 0.0
    offset: tuple[float, float] = (0.0, 0.0)
    """How far the picture has shifted from the scene, in the scene's pixels."""


def write_annotated(
    path: Path,
    clips: Sequence[Clip],
    scene: Scene,
    tracks: Tracks,
    events: Sequence[Event],
    notices: Sequence[str] = (),
    progress: Callable[[float, int], None] | None = None,
    speed_kmh: Floats | None = None,
    blur: bool = False,
) -> None:
    """Write the clips end to end as one annotated video, whose second 0 is the first clip's.

    The scene, tracks and events are in the first clip's pixels. Boxes include their clip's offset, and
    nothing else does. `speed_kmh` has a value for each tracepoint. After each frame, `progress` is given
    its seconds in the output and the number of frames so far. With `blur`, a road user is sharp only while an
    event marks it.
    """
    first = clips[0].video
    size = even_size(first.size, np.clip(max(first.size), *LONG_SIDE_PX) / max(first.size))
    view = Viewport.of_frame(first.size, size)
    captions = Captions(events, scene, tracks)
    playback = Playback(tracks, speed_kmh, captions.names)
    bystanders = Bystanders(tracks, first.size) if blur else None
    small_print = overlay.notice_lines(notices, size[0])

    def draw(clip: Clip) -> Iterator[tuple[float, Image]]:
        lanes = Lanes(scene, view.shifted(clip.offset), STYLE)
        for frame in clip.video.frames():
            # A copy, because a stream that is already BGR hands over the decoder's own reference picture.
            time_s, image = clip.start_s + frame.time, resized(frame.bgr(), size).copy()
            showing = captions.at(time_s)
            if bystanders:
                image = bystanders.blurred(image, time_s, [str(caption.offender) for caption in showing])
            overlay.draw_traffic(image, lanes, playback.at(time_s), showing, view)
            overlay.draw_captions(image, time_s, showing, small_print)
            yield time_s - clips[0].start_s, image

    def frames() -> Iterator[tuple[float, Image]]:
        for count, (time_s, image) in enumerate((frame for clip in clips for frame in draw(clip)), 1):
            yield time_s, image
            if progress:
                progress(time_s, count)

    encode(path, frames(), size, first.fps)
