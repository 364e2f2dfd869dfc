"""A folder of numbered pictures, as the frames of a video."""

from collections.abc import Iterator
from pathlib import Path

import av
import cv2
import numpy as np

from tracepoints.errors import InputError
from tracepoints.readers.frame_files import frame_series
from tracepoints.readers.sidecars import sequence_info

#: Larger numbers are clock times, whose steps are not even.
LARGEST_COUNT = 10**8


class FrameFolder:
    def __init__(self, path: Path) -> None:
        series = frame_series(path)
        if not series:
            raise InputError(f"{path} is not a file, and holds no numbered frames")
        if len(series) > 1:
            names = " and ".join(files[0][1].name for files in series[:2])
            raise InputError(f"{path} holds several series of frames, as {names} show; give each a folder")
        numbers, self.files = (
            np.array([number for number, _ in series[0]], float),
            [file for _, file in series[0]],
        )
        counted = numbers[-1] < LARGEST_COUNT and np.diff(numbers).min() > 0
        self.positions = (
            (numbers - numbers[0]) / np.median(np.diff(numbers)) if counted else np.arange(len(numbers))
        )
        """In frames from the first. A missing number leaves a gap."""
        self.stated_fps = sequence_info(path.parent).fps

    def pictures(self, first: int = 0) -> Iterator[tuple[float, av.VideoFrame | None]]:
        """Each file's position, with its picture unless it is damaged."""
        for position, file in zip(self.positions[first:].tolist(), self.files[first:], strict=True):
            data = np.fromfile(file, np.uint8)
            picture = cv2.imdecode(data, cv2.IMREAD_COLOR) if len(data) else None
            yield position, None if picture is None else av.VideoFrame.from_ndarray(picture, "bgr24")
