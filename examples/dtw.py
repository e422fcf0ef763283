"""Calls libgesture from Python: the DTW distance between two short sequences of numbers."""

import ctypes


class Sequence(ctypes.Structure):
    _fields_ = [("values", ctypes.POINTER(ctypes.c_float)), ("frame_count", ctypes.c_size_t)]


class Error(ctypes.Structure):
    _fields_ = [("status", ctypes.c_int32), ("line", ctypes.c_uint32),
                ("file", ctypes.c_char * 512), ("message", ctypes.c_char * 1536)]


gesture = ctypes.CDLL("libgesture.so.1")
gesture.gesture_dtw_distance.argtypes = [Sequence, Sequence, ctypes.c_size_t, ctypes.c_void_p,
                                         ctypes.POINTER(ctypes.c_double), ctypes.POINTER(Error)]


def dtw(a: list[float], b: list[float]) -> float:
    sequences = [Sequence((ctypes.c_float * len(values))(*values), len(values)) for values in (a, b)]
    distance, error = ctypes.c_double(), Error()
    if gesture.gesture_dtw_distance(*sequences, 1, None, distance, error) != 0:
        raise ValueError(error.message.decode())
    return distance.value


if __name__ == "__main__":
    print(f"distance {dtw([0, 1, 2, 3, 2], [0, 0, 2, 3, 3, 1]):.3f}")
