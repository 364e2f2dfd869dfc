"""A column that is read chunk by chunk."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray


class Growing:
    """Grows in place. Joining a list of chunks would need twice the memory."""

    def __init__(self, dtype: DTypeLike, *row_shape: int) -> None:
        self._dtype, self._shape, self._bytes = dtype, (-1, *row_shape), bytearray()

    def add(self, rows: ArrayLike) -> None:
        self._bytes += np.ascontiguousarray(rows, self._dtype).tobytes()

    def take(self) -> NDArray[Any]:
        """All the rows, which it then no longer holds."""
        taken, self._bytes = self._bytes, bytearray()
        return np.frombuffer(taken, self._dtype).reshape(self._shape)
