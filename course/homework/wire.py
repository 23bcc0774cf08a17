"""Carry a student's results to the grader as plain JSON, which cannot run code."""

from base64 import b64decode, b64encode
from numbers import Real
from typing import Any

import numpy as np

MAX_BYTES = 4_000_000


class Opaque:
    """Stands for an object that is not plain data, and equals nothing."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def __repr__(self) -> str:
        return f"<{self.kind}>"


def pack(value: Any) -> Any:
    match value:
        case None | bool() | int() | float() | str():
            return value
        case np.bool_() | np.integer():
            return value.item()
        case Real():
            return float(value)
        case list() | range():
            return [pack(item) for item in value]
        case tuple():
            return {"tuple": pack(list(value))}
        case set() | frozenset():
            return {"set": pack(list(value))}
        case dict():
            return {"dict": pack(list(value.items()))}
        case _ if hasattr(value, "__array__") and not isinstance(value, np.generic):
            array = np.asarray(value)
            if array.dtype.kind not in "biufU":
                return {"objects": pack(list(array.flat)), "shape": array.shape}
            data = b64encode(array.tobytes()).decode()
            return {"array": data, "dtype": array.dtype.str, "shape": array.shape}
    return {"opaque": type(value).__name__}


def unpack(value: Any) -> Any:
    match value:
        case list():
            return [unpack(item) for item in value]
        case {"tuple": items}:
            return tuple(unpack(items))
        case {"set": items}:
            return set(unpack(items))
        case {"dict": items}:
            return dict(unpack(items))
        case {"objects": items, "shape": shape}:
            return np.fromiter(unpack(items), object).reshape(shape)
        case {"array": data, "dtype": str(dtype), "shape": shape}:
            return np.frombuffer(bytearray(b64decode(data)), dtype).reshape(shape)
        case {"opaque": kind}:
            return Opaque(str(kind))
    return value
