"""What the programs for NVIDIA Warp share: graphs, timing and checks."""

import time

import numpy as np
import warp as wp

OPTIONS = {"enable_backward": False, "fast_math": True}
wp.init()
wp.set_module_options(OPTIONS)


@wp.kernel
def keep_busy(sink: wp.array(dtype=float)):
    value = float(wp.tid())
    for _round in range(20000):
        value = wp.cos(value) + 0.5
    if value > 2.0:
        sink[0] = value


def heat(seconds):
    """An idle card runs at a sixth of its clock, and short runs never wake it."""
    sink = wp.zeros(1, dtype=float)
    until = time.perf_counter() + seconds
    while time.perf_counter() < until:
        wp.launch(keep_busy, 1 << 20, [sink])
        wp.synchronize()


def capture(work):
    """Runs some work once, and returns it as a CUDA graph, which keeps Python's launches out of the time."""
    work()
    with wp.ScopedCapture() as scope:
        work()
    return scope.graph


def time_graph(graph, repeats=31):
    """The median GPU time in milliseconds, on a card that has just been heated."""
    heat(1.2)
    times = []
    for _ in range(repeats):
        start, end = wp.Event(enable_timing=True), wp.Event(enable_timing=True)
        wp.record_event(start)
        wp.capture_launch(graph)
        wp.record_event(end)
        times.append(wp.get_event_elapsed_time(start, end))
    return float(np.median(times))


def check_close(what, found, expected, tolerance):
    if not np.all(np.abs(np.subtract(found, expected)) <= tolerance):
        raise AssertionError(f"{what} is {found}, and should be within {tolerance} of {expected}.")


def print_row(work, ms, note=""):
    print(f"{'Warp: ' + work:<60}{ms:10.3f} ms   {note}", flush=True)
