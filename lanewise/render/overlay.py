"""What changes from frame to frame: boxes, trails, offenders' marks, captions and the clock."""

from collections.abc import Sequence

import cv2
import numpy as np

from lanewise.render.captions import Caption
from lanewise.render.lanes import Lanes
from lanewise.render.palette import INK, WHITE, YELLOW, Colour
from lanewise.render.playback import RoadUsers
from lanewise.render.sprite import Image, Sprite, stroke
from lanewise.render.text import label, wrap
from lanewise.render.view import Viewport
from lanewise.times.wall_clock import clock
from tracepoints.tracks import Ints

MARGIN_PX, GAP_PX = 10, 4
TAG_PX, NOTICE_PX, MARK_PX, CAPTION_PX = 11, 12, 14, 16
PLATE_OPACITY = 0.78
#: Narrower boxes are distant and crowded, so their tags would hide the traffic.
LEAST_TAGGED_PX = 38
#: More would cover the road. The rest of the events are counted, and their offenders still marked.
MOST_CAPTIONS = 4
MOST_NOTICE_LINES = 3
#: An offender's frame stands this far outside its box, so that a distant one is still noticed.
MARK_PADDING_PX = 3
OUTWARDS = np.array([-1, -1, 1, 1])
#: A mark's left, top and width.
Plate = tuple[float, float, float]


def draw_traffic(
    image: Image, lanes: Lanes, traffic: RoadUsers, captions: list[Caption], frame: Viewport
) -> None:
    """Lanes and trails beneath the vehicles, and marks above. Boxes are seen through the `frame` view."""
    road = lanes.view
    gravest = {caption.offender: caption for caption in reversed(captions)}
    offenders = {index: gravest[each] for index, each in enumerate(traffic.ids) if each in gravest}
    trails, boxes = road(traffic.trails), _corners(traffic, road, frame)
    windows = [image[top:bottom, left:right] for left, top, right, bottom in boxes.clip(min=0).tolist()]
    vehicles = [window.copy() for window in windows]
    lanes.draw(image)
    stroke(image, trails, WHITE)
    for index, caption in offenders.items():
        stroke(image, [trails[index]], caption.colour, 3)
    for window, vehicle in zip(windows, vehicles, strict=True):
        window[:] = vehicle

    for index, (left, top, right, bottom) in enumerate(boxes.tolist()):
        if index not in offenders:
            cv2.rectangle(image, (left, top), (right, bottom), WHITE)
            if right - left >= LEAST_TAGGED_PX:
                tag = label(traffic.tags[index], TAG_PX, INK, PLATE_OPACITY)
                tag.paste(image, left, top - tag.height - 1)
    taken: list[Plate] = []
    for index, caption in offenders.items():
        _mark_offender(image, boxes[index], f"{caption.title} · {traffic.tags[index]}", caption.colour, taken)
    for caption in captions:
        if caption.offender is None:
            mark = label(caption.title, MARK_PX, caption.colour, bold=True)
            x, y = road(np.array(caption.place))
            _paste_clear(image, mark, x - mark.width / 2, y - mark.height / 2, taken)


def notice_lines(notices: Sequence[str], width_px: int) -> list[Sprite]:
    """The notices in small print. The last line takes whatever is left, and is cut short."""
    room_px = width_px - 2 * MARGIN_PX
    lines = [line for notice in notices for line in wrap(notice, NOTICE_PX, room_px)]
    lines[MOST_NOTICE_LINES - 1 :] = filter(None, [" ".join(lines[MOST_NOTICE_LINES - 1 :])])
    return [label(line, NOTICE_PX, INK, PLATE_OPACITY, colour=YELLOW, max_width_px=room_px) for line in lines]


def draw_captions(image: Image, time_s: float, captions: list[Caption], notices: list[Sprite]) -> None:
    """The clock at the top right. At the bottom left the notices, and above them a row for each event."""
    height, width = image.shape[:2]
    time = label(clock(time_s), CAPTION_PX, INK, PLATE_OPACITY)
    time.paste(image, width - MARGIN_PX - time.width, MARGIN_PX)
    rows = [[line] for line in reversed(notices)]
    for caption in captions[:MOST_CAPTIONS]:
        title = label(caption.title, CAPTION_PX, caption.colour, bold=True)
        room_px = width - 2 * MARGIN_PX - title.width - GAP_PX
        rows.append([title, label(caption.detail, CAPTION_PX, INK, PLATE_OPACITY, max_width_px=room_px)])
    if len(captions) > MOST_CAPTIONS:
        rows.append([label(f"and {len(captions) - MOST_CAPTIONS} more", MARK_PX, INK, PLATE_OPACITY)])
    bottom = height - MARGIN_PX
    for row in rows:
        left = MARGIN_PX
        for sprite in row:
            sprite.paste(image, left, bottom - sprite.height)
            left += sprite.width + GAP_PX
        bottom -= row[0].height + GAP_PX


def _mark_offender(image: Image, corners: Ints, text: str, colour: Colour, taken: list[Plate]) -> None:
    left, top, right, bottom = (corners + MARK_PADDING_PX * OUTWARDS).tolist()
    cv2.rectangle(image, (left, top), (right, bottom), colour, 3)
    mark = label(text, MARK_PX, colour, bold=True)
    above = top - GAP_PX - mark.height
    _paste_clear(
        image, mark, (left + right - mark.width) / 2, above if above >= 0 else bottom + GAP_PX, taken
    )


def _paste_clear(image: Image, mark: Sprite, left: float, top: float, taken: list[Plate]) -> None:
    """In the nearest row where it covers no earlier mark."""
    left = np.clip(left, 0, max(image.shape[1] - mark.width, 0))
    rows = (top + side * step * (mark.height + 1) for step in range(2 * len(taken) + 1) for side in (-1, 1))
    beside = [y for x, y, width in taken if x < left + mark.width and left < x + width]
    inside = (y for y in rows if 0 <= y <= image.shape[0] - mark.height)
    top = next((y for y in inside if all(abs(y - other) >= mark.height for other in beside)), top)
    taken.append((left, top, mark.width))
    mark.paste_inside(image, left, top)


def _corners(traffic: RoadUsers, road: Viewport, frame: Viewport) -> Ints:
    """(n, 4) left, top, right and bottom in the picture. Tracks with no boxes get small ones."""
    if traffic.boxes is None:
        corners = np.tile(road(traffic.trails[:, -1]), 2) + MARK_PADDING_PX * OUTWARDS
    else:
        corners = frame(traffic.boxes.reshape(-1, 2, 2).cumsum(axis=1)).reshape(-1, 4)
    return corners.round().astype(np.int64)
