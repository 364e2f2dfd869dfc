"""A scene as pixels: its reference picture, and the mask of its road."""

import base64

import cv2
import numpy as np

from patterns.scene.model import Scene
from tracepoints.errors import InputError
from tracepoints.polyline import normals
from vision import View
from vision.pictures import Picture, Size, fitted, resized

#: Enough to recognise the view and to edit lanes on, in about 100 kB.
PICTURE_PIXELS, JPEG_QUALITY = 1280 * 720, 75
MASK_PIXELS = 320 * 180
#: The road reaches this many lane widths from a centre line, which takes in the hard shoulder.
ROAD_LANES = 1.5


def encode_picture(picture: Picture) -> str:
    """As `Scene.picture` holds it."""
    small = resized(picture, fitted((picture.shape[1], picture.shape[0]), PICTURE_PIXELS))
    return base64.b64encode(cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]).decode()


def decode_picture(scene: Scene) -> Picture | None:
    if not scene.picture:
        return None
    picture = cv2.imdecode(np.frombuffer(base64.b64decode(scene.picture), np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise InputError("the scene's picture is damaged; set it to null, or learn the scene again")
    return picture


def view_of(scene: Scene, size: Size) -> View:
    """What `vision` needs of a scene, for frames of that size."""
    width, height = fitted(size, MASK_PIXELS)
    mask, scale = np.zeros((height, width), np.uint8), np.divide((width, height), scene.frame_size or size)
    for pattern in scene.patterns:
        line = pattern.line
        across = normals(line) * pattern.widths_along(line)[:, None] * ROAD_LANES
        outline = np.r_[line + across, (line - across)[::-1]] * scale
        cv2.fillPoly(mask, [np.clip(outline, -1e4, 1e4).astype(np.int32)], 1)
    return View(size, mask > 0 if mask.any() else None, decode_picture(scene))
