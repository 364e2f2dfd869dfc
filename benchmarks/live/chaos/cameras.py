"""Two cameras that show a minute of the sample over and over, and note which pictures reach `watch` unharmed."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import av
import cv2
import numpy as np

from lanewise.live.camera.pictures import jpeg_of
from testbed.camera_footage import WRONG_WAY_S
from testbed.servers import LOOPBACK, MediaServer, Relay
from testbed.web_camera import Answer, WebCamera, mjpeg

SIZE, FPS, LOOP_S = (384, 216), 12.5, 60.0
#: The wrong-way driver is in the picture for this long.
DRIVER_S = 6.9


class Road:
    """`shows` is `road`, `black`, `frozen`, `moved` or `nothing`."""

    def __init__(self, name: str, pictures: list[np.ndarray], zero_unix: float) -> None:
        self.name, self.shows, self.zero_unix = name, "road", zero_unix
        self.delivered: list[float] = []
        """When each true picture of the road was handed to `watch`."""
        self._pictures, self._last = pictures, pictures[0]

    def picture(self) -> np.ndarray:
        if self.shows != "frozen":
            self._last = self._pictures[int((time.time() - self.zero_unix) * FPS) % len(self._pictures)]
        return np.ascontiguousarray(
            {"black": self._last * 0, "moved": self._last[::-1, ::-1]}.get(self.shows, self._last)
        )

    def ticks(self) -> Iterator[float]:
        """The middle of each frame's time, until it shows `nothing`."""
        while self.shows != "nothing":
            time.sleep((0.5 - (time.time() - self.zero_unix) * FPS) % 1 / FPS)
            yield time.time()

    def note_delivery(self) -> None:
        if self.shows == "road":
            self.delivered.append(time.time())

    def drivers(self, from_unix: float, to_unix: float) -> list[float]:
        """When each wrong-way driver enters."""
        first = math.ceil((from_unix - self.zero_unix - WRONG_WAY_S) / LOOP_S)
        return list(np.arange(self.zero_unix + WRONG_WAY_S + first * LOOP_S, to_unix - DRIVER_S, LOOP_S))


class RtspCamera:
    """H.264 with a key frame every second, through mediamtx and a relay that can be made to fail."""

    def __init__(self, road: Road, server: MediaServer, relay: Relay) -> None:
        self.road, self.damage, self.running, self._harmed_until = road, None, True, 0.0
        self._url, self._relay, relay.damage = f"rtsp://{LOOPBACK}:{server.port}/road", relay, self._pass
        threading.Thread(target=self._publish, daemon=True).start()

    def _pass(self, packet: bytes) -> bytes:
        damaged = self.damage(packet) if self.damage else packet
        if damaged[12:] != packet[12:]:  # the payload follows a header of 12 bytes
            self._harmed_until = time.time() + 1  # the next key frame
        if (
            packet[1] & 0x80 and time.time() > self._harmed_until and not self._relay.stalled
        ):  # a picture's end
            self.road.note_delivery()
        return damaged

    def _publish(self) -> None:
        while self.running:
            options = {"rtsp_transport": "tcp"}
            with suppress(av.FFmpegError), av.open(self._url, "w", "rtsp", options=options) as output:
                tuning = {"preset": "veryfast", "tune": "zerolatency", "g": "12", "crf": "20", "threads": "1"}
                stream, began = output.add_stream("libx264", Fraction(FPS), tuning), time.time()
                stream.width, stream.height = SIZE
                stream.codec_context.time_base = Fraction(1, 1000)
                for unix in self.road.ticks():
                    frame = av.VideoFrame.from_ndarray(self.road.picture(), "bgr24")
                    frame.pts, frame.time_base = round((unix - began) * 1000), Fraction(1, 1000)
                    output.mux(stream.encode(frame))
                    if not self.running:
                        break
            time.sleep(0.2)


class HttpsCamera:
    """At one address it `sends` either `mjpeg` or `snapshots`. While `stalled`, its connections carry nothing."""

    def __init__(self, road: Road, web: WebCamera) -> None:
        self.road, self.sends, self.stalled, self.scale, self.generation = road, "mjpeg", False, 1.0, 0
        web.answer = self._answer

    def _answer(self, path: str) -> Answer:
        while self.stalled:
            time.sleep(0.1)
        if self.road.shows == "nothing":
            raise ConnectionResetError
        if self.sends == "mjpeg":
            return mjpeg(self._stream(self.generation))
        self.road.note_delivery()
        return "image/jpeg", self._jpeg()

    def _stream(self, generation: int) -> Iterator[bytes]:
        for _ in self.road.ticks():
            if self.stalled or generation != self.generation:
                time.sleep(10 * self.stalled)
                return
            yield self._jpeg()
            self.road.note_delivery()

    def _jpeg(self) -> bytes:
        return jpeg_of(cv2.resize(self.road.picture(), None, fx=self.scale, fy=self.scale))
