"""A camera's only way to the run folder, which may be on another machine."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Concatenate, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class BackendClient:
    """Calls the methods of the camera's `CameraBackend`, in order: `client.ask(CameraRecords.recall)`.

    Here they run at once. On a cluster they are pickled and run later, so pass nothing that will change.
    """

    def __init__(self, serve: Callable[..., Any]) -> None:
        self._serve = serve

    def tell(self, method: Callable[Concatenate[Any, P], None], *args: P.args, **kwargs: P.kwargs) -> None:
        self._serve(method, *args, **kwargs)

    def ask(self, method: Callable[Concatenate[Any, P], T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        answer: Future[T] = Future()
        answer.set_result(self._serve(method, *args, **kwargs))
        return answer

    def hurry(self) -> None:
        """What has been told or asked should not wait to be sent with more."""

    def get(self, method: Callable[Concatenate[Any, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Ask, and wait for the answer."""
        answer = self.ask(method, *args, **kwargs)
        self.hurry()
        return answer.result()

    def now_unix(self) -> float:
        """By the clock of the run folder's machine."""
        return time.time()

    def source(self, target: str) -> Any:
        """What PyAV opens for a file that lies on the run folder's machine."""
        return target
