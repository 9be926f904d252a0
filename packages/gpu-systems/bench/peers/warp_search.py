"""Density and Circles, as in density.ts and circles.ts, on NVIDIA Warp's HashGrid."""

import math

import numpy as np
import warp as wp
from warp_timing import OPTIONS, capture, check_close, print_row, time_graph

wp.set_module_options(OPTIONS)

CIRCLES_STEPS = 200


@wp.kernel
def weigh(grid: wp.uint64, positions: wp.array(dtype=wp.vec3), radius: float, results: wp.array(dtype=wp.vec2)):
    me = wp.hash_grid_point_id(grid, wp.tid())
    center = positions[me]
    count = float(0.0)
    density = float(0.0)
    for other in wp.hash_grid_query(grid, center, radius):
        squared = wp.length_sq(positions[other] - center)
        if squared < radius * radius:
            weight = 1.0 - squared / (radius * radius)
            count += 1.0
            density += weight * weight * weight
    results[me] = wp.vec2(count, density)


@wp.kernel
def gather(grid: wp.uint64, positions: wp.array(dtype=wp.vec3), radius: float, moved: wp.array(dtype=wp.vec3)):
    me = wp.hash_grid_point_id(grid, wp.tid())
    center = positions[me]
    count = float(0.0)
    push = wp.vec3(0.0)
    for other in wp.hash_grid_query(grid, center, radius):
        offset = positions[other] - center
        squared = wp.length_sq(offset)
        if squared < radius * radius and squared > 0.0:
            distance = wp.sqrt(squared)
            push += offset * (wp.sin(distance / radius * -6.2831853) * 0.025 * radius / distance)
            count += 1.0
    moved[me] = center + push / wp.max(count, 1.0)


class Cloud:
    """Points spread evenly over a unit cube, with a radius that holds about 32 neighbours."""

    def __init__(self, count):
        self.count = count
        self.radius = (32 * 3 / (4 * math.pi * count)) ** (1 / 3)
        self.points = np.random.default_rng(1).random((count, 3), dtype=np.float32)
        self.positions = wp.array(self.points, dtype=wp.vec3)
        side = int(1 / self.radius) + 3
        self.grid = wp.HashGrid(side, side, side)

    def search(self, kernel, positions, results):
        self.grid.build(positions, self.radius)
        wp.launch(kernel, self.count, [self.grid.id, positions, self.radius, results])

    def samples(self):
        """Some of the points, each with the offsets to all within the radius, by brute force."""
        for index in range(0, self.count, self.count // 8):
            slab = self.points[np.abs(self.points[:, 0] - self.points[index, 0]) < self.radius]
            offsets = slab - self.points[index]
            yield index, offsets[np.linalg.norm(offsets, axis=1) < self.radius]


def time_density(cloud):
    results = wp.zeros(cloud.count, dtype=wp.vec2)
    graph = capture(lambda: cloud.search(weigh, cloud.positions, results))
    found = results.numpy()
    for index, offsets in cloud.samples():
        weights = (1 - (offsets**2).sum(axis=1) / cloud.radius**2) ** 3
        check_close("Density", found[index], [len(weights), weights.sum()], 1e-3)
    print_row(f"Density, {cloud.count:,}", time_graph(graph))


def time_circles(cloud):
    even, odd = wp.clone(cloud.positions), wp.clone(cloud.positions)
    cloud.search(gather, even, odd)
    moved = odd.numpy()
    for index, within in cloud.samples():
        offsets = within[np.any(within != 0, axis=1)]
        distances = np.linalg.norm(offsets, axis=1, keepdims=True)
        pulls = offsets / distances * np.sin(-2 * math.pi * distances / cloud.radius) * 0.025 * cloud.radius
        check_close("Circles", moved[index], cloud.points[index] + pulls.mean(axis=0), cloud.radius * 2e-5)

    def run():
        wp.copy(even, cloud.positions)
        for _ in range(CIRCLES_STEPS // 2):
            cloud.search(gather, even, odd)
            cloud.search(gather, odd, even)

    print_row(f"Circles, {cloud.count:,}", time_graph(capture(run), 3) / CIRCLES_STEPS)


if __name__ == "__main__":
    for particles in (1 << 17, 1 << 20, 1 << 23):
        time_density(Cloud(particles))
    for particles in (1 << 17, 1 << 20):
        time_circles(Cloud(particles))
