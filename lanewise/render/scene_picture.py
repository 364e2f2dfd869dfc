"""scene.png: what was learned, over the road it was learned from."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from lanewise.render import plot
from lanewise.render.lanes import Lanes, LaneStyle
from lanewise.render.legend import draw_legend
from lanewise.render.palette import INK, MUTED, Colour, pattern_colour
from lanewise.render.sprite import Image, stroke
from lanewise.render.view import Viewport, even_size
from patterns.scene.model import Scene
from tracepoints.tracks import Floats, Ints, Tracks
from vision.pictures import resized, size_of

#: The picture is scaled, up or down, to fit this.
LARGEST_PX = (1280, 900)
#: Upright pictures are padded to this width, for the legend's sake.
LEAST_WIDTH_PX = 720
#: More tracks than this add nothing but a blur.
MOST_TRACKS = 600
TRACK_OPACITY = 0.38
#: The road is dimmed to this share of its brightness, so that the lanes stand out.
ROAD_BRIGHTNESS = 0.78
#: The view leaves out this share of tracepoints at each side, so that a wild one cannot shrink the road.
STRAY_SHARE = 0.002
STYLE = LaneStyle(ribbon_opacity=0.22, line_px=2.5, badge_px=16)


def draw_scene(
    scene: Scene,
    tracks: Tracks,
    assignments: Ints,
    picture: Image | None,
    notices: Sequence[str] = (),
    counts: Counter[int] | None = None,
) -> Image:
    """The scene and a legend, as a BGR image.

    `assignments` holds a pattern id, or -1, for each of `tracks.ids`. `picture` is the camera's view at any
    resolution. Without one, the tracks are plotted on a grid in their own units. `counts` are the vehicles
    counted on each pattern, which the legend gives in place of those learned from.
    """
    colours = {pattern.id: pattern_colour(pattern) for pattern in scene.patterns}
    chosen = np.random.default_rng(0).permutation(len(assignments))[:MOST_TRACKS]
    chosen = chosen[np.argsort(assignments[chosen] >= 0, kind="stable")]  # unassigned tracks lie beneath
    lines = [tracks.xy[tracks.offsets[index] : tracks.offsets[index + 1]] for index in chosen]
    if picture is None:
        view = plot.fit_view(_extent(scene, lines), LARGEST_PX, y_up=scene.y_axis == "up")
        image, notices = plot.draw_grid(view), [*notices, *plot.stretch_notices(view)]
    else:
        size = size_of(picture)
        frame_size = scene.frame_size or tracks.frame_size or size
        view = Viewport.of_frame(frame_size, even_size(size, np.divide(LARGEST_PX, size).min()))
        image = cv2.convertScaleAbs(resized(picture, view.size), alpha=ROAD_BRIGHTNESS)
    _draw_tracks(image, [view(line) for line in lines], [colours.get(assignments[i], MUTED) for i in chosen])
    Lanes(scene, view, STYLE).draw(image)
    if picture is not None:
        plot.draw_axes(image, view)
    padding = max(LEAST_WIDTH_PX - view.size[0], 0) // 2
    image = cv2.copyMakeBorder(image, 0, 0, padding, padding, cv2.BORDER_CONSTANT, value=INK)
    return np.vstack([image, draw_legend(scene, assignments, notices, image.shape[1], counts)])


def _extent(scene: Scene, lines: list[Floats]) -> Floats:
    """The points that a plot must show."""
    parts = [pattern.line for pattern in scene.patterns] + [np.array(zone.polygon) for zone in scene.zones]
    if lines:
        parts.append(np.quantile(np.concatenate(lines), [STRAY_SHARE, 1 - STRAY_SHARE], axis=0))
    return np.concatenate([np.empty((0, 2)), *parts])


def _draw_tracks(image: Image, lines: list[Floats], colours: list[Colour]) -> None:
    solid = image.copy()
    for line, colour in zip(lines, colours, strict=True):
        stroke(solid, [line], colour)
    cv2.addWeighted(solid, TRACK_OPACITY, image, 1 - TRACK_OPACITY, 0, image)
