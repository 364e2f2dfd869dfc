"""The health endpoint and the Prometheus metrics. They come from memory, so they work when the disk does not."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from typing import get_args

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from lanewise.live.alerts.mqtt import Mqtt
from lanewise.live.backend.camera_backend import CameraBackend
from lanewise.live.backend.services import SiteServices
from lanewise.store.health import SEEING, Health, State


class Monitor(Collector):
    def __init__(
        self,
        backends: Sequence[CameraBackend],
        services: SiteServices,
        notices: Callable[[], Sequence[str | None]],
    ) -> None:
        """`notices` gives the problems of whatever runs the cameras."""
        self._backends, self._services, self._notices = backends, services, notices

    def problems(self) -> list[str]:
        """Those of the whole site."""
        services = self._services
        problems = [*self._notices(), services.writer.problem]
        for delivery in services.deliveries:
            broker = delivery.sender.problem if isinstance(delivery.sender, Mqtt) else None
            problems.append(f"Alerts to {delivery.name} must wait: {broker}." if broker else delivery.problem)
        return list(filter(None, problems))

    def healths(self) -> list[Health]:
        shared, healths = self.problems(), [backend.health() for backend in self._backends]
        return [replace(health, degraded=(*shared, *health.degraded)) for health in healths]

    def router(self) -> APIRouter:
        router, registry = APIRouter(tags=["live"]), CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)

        @router.get("/health")
        def health() -> JSONResponse:
            """`ok`; `degraded` if anything needs attention; `down`, with status 503, if no camera sees its road."""
            healths = self.healths()
            fine = all(each.state == "watching" and not each.degraded for each in healths)
            seeing = any(each.state in SEEING for each in healths)
            status = "ok" if fine else "degraded" if seeing else "down"
            return JSONResponse(
                {"status": status, "cameras": list(map(asdict, healths))}, 200 if seeing else 503
            )

        @router.get("/metrics")
        def metrics() -> Response:
            """For Prometheus."""
            return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

        return router

    def collect(self) -> Iterator[Metric]:
        states = GaugeMetricFamily("lanewise_camera_state", "1 for its state", labels=["camera", "state"])
        events = CounterMetricFamily(
            "lanewise_events", "Events raised", labels=["camera", "kind", "severity"]
        )
        healths, cameras = self.healths(), [backend.readings for backend in self._backends]
        for backend, health in zip(self._backends, healths, strict=True):
            for state in get_args(State):
                states.add_metric([health.camera, state], state == health.state)
            for kind, count in backend.events.copy().items():
                events.add_metric([health.camera, *kind], count)
        yield from (states, events)
        deliveries = self._services.deliveries
        for name, text, values in (
            ("camera_degraded", "Things that limit its results", [len(h.degraded) for h in healths]),
            ("camera_learned_ratio", "Progress of learning", [h.learned for h in healths]),
            ("camera_lag_seconds", "The worst lag of the last second", [h.lag_s for h in healths]),
            ("camera_detection_hertz", "Detection passes a second", [h.detection_hz for h in healths]),
            ("camera_slowdown_ratio", "Above 1 under overload", [camera.slowdown for camera in cameras]),
            ("frames_total", "Frames decoded", [camera.frames for camera in cameras]),
            ("frames_skipped_total", "Frames skipped as late", [camera.skipped for camera in cameras]),
            ("connections_total", "Connections with a picture", [each.connections for each in cameras]),
            ("vehicles_total", "Vehicles that passed", [backend.vehicles for backend in self._backends]),
        ):
            yield _family(name, text, "camera", [health.camera for health in healths], values)
        for name, text, values in (
            ("alerts_waiting", "Alerts not delivered yet", [delivery.waiting for delivery in deliveries]),
            ("alerts_delivered_total", "Alerts acknowledged", [each.delivered for each in deliveries]),
        ):
            yield _family(name, text, "destination", [delivery.name for delivery in deliveries], values)
        yield GaugeMetricFamily(
            "lanewise_store_writable", "0 while writes fail", not self._services.writer.problem
        )


def _family(name: str, text: str, label: str, owners: Sequence[str], values: Sequence[float]) -> Metric:
    kind = CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily
    family = kind(f"lanewise_{name}", text, labels=[label])
    for owner, value in zip(owners, values, strict=True):
        family.add_metric([owner], value)
    return family
