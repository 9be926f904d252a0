"""A frame of addFluidStage and of addCollisionStage, at their defaults, on NVIDIA Warp's HashGrid.

As in Warp's SPH example, the grid is built once a substep and threads run in its order. The constants and the tank's
plain walls are compiled in, which Tessera's solvers cannot do.
"""

import math

import numpy as np
import warp as wp
from warp_timing import OPTIONS, capture, check_close, print_row, time_graph

wp.set_module_options(OPTIONS)

SUBSTEPS = 8
DELTA = 1 / 60 / SUBSTEPS
GRAVITY = 9.81
SETTLING_FRAMES = 120

SPACING = 0.1
COURANT = 0.7
SOUND = COURANT * SPACING / DELTA

RADIUS = 0.05
FRICTION = 0.4
PARTING_SPEED = 60 * RADIUS
CAUTION = 3.0


def weight_of_layer(away):
    """The weights that a particle of a square lattice gets from a layer that is so many spacings away."""
    distances = [math.hypot(x, away, z) for x in (-1, 0, 1) for z in (-1, 0, 1)]
    return sum((1 - distance / 2) ** 4 * (1 + 2 * distance) for distance in distances)


PER_REST = 1 / (weight_of_layer(0) + 2 * weight_of_layer(1))
WALL_SHARE = weight_of_layer(1) * PER_REST


@wp.func
def limit(vector: wp.vec3, most: float):
    return vector * wp.min(1.0, most / wp.max(wp.length(vector), 1e-18))


@wp.func
def any_way(seed: int):
    state = wp.rand_init(seed)
    return wp.sample_unit_sphere_surface(state)


@wp.func
def leave_walls(position: wp.vec3, velocity: wp.vec3, half: wp.vec3, radius: float, friction: float):
    place = position
    motion = velocity
    for axis in range(3):
        distance = half[axis] - wp.abs(place[axis])
        if distance < radius:
            normal = wp.vec3(0.0)
            normal[axis] = -wp.sign(place[axis])
            impact = wp.max(-wp.dot(motion, normal), 0.0)
            braking = limit(motion - normal * wp.dot(motion, normal), friction * impact)
            motion = motion + normal * impact - braking
            place = place + normal * (radius - distance) - braking * DELTA
    return place, motion


@wp.func
def wall_depths(position: wp.vec3, half: wp.vec3):
    depths = wp.vec3(0.0)
    for axis in range(3):
        depths[axis] = wp.clamp(1.5 - (half[axis] - wp.abs(position[axis])) / SPACING, 0.0, 1.0)
    return depths


@wp.func
def pressure(density: float):
    return wp.clamp(density - 1.0, 0.0, 0.25)


@wp.kernel
def weigh(grid: wp.uint64, half: wp.vec3, positions: wp.array(dtype=wp.vec3), densities: wp.array(dtype=float)):
    me = wp.hash_grid_point_id(grid, wp.tid())
    position = positions[me]
    depths = wall_depths(position, half)
    opens = wp.vec3(1.0) - wp.cw_mul(depths, depths) * WALL_SHARE
    density = 1.0 - opens[0] * opens[1] * opens[2]
    for other in wp.hash_grid_query(grid, position, 2.0 * SPACING):
        squared = wp.length_sq(positions[other] - position)
        if squared < 4.0 * SPACING * SPACING:
            distance = wp.sqrt(squared) / SPACING
            rest = 1.0 - distance / 2.0
            density += rest * rest * rest * rest * (1.0 + 2.0 * distance) * PER_REST
    densities[me] = density


@wp.kernel
def flow(
    grid: wp.uint64,
    half: wp.vec3,
    positions: wp.array(dtype=wp.vec3),
    velocities: wp.array(dtype=wp.vec3),
    densities: wp.array(dtype=float),
    new_positions: wp.array(dtype=wp.vec3),
    new_velocities: wp.array(dtype=wp.vec3),
):
    me = wp.hash_grid_point_id(grid, wp.tid())
    position = positions[me]
    velocity = velocities[me]
    mine = pressure(densities[me])
    outward = wp.vec3(wp.sign(position[0]), wp.sign(position[1]), wp.sign(position[2]))
    push = wp.cw_mul(outward, wall_depths(position, half)) * (-2.0 * WALL_SHARE * mine)
    # At the default viscosity of 0 there is no drag between neighbours.
    for other in wp.hash_grid_query(grid, position, 2.0 * SPACING):
        toward = (positions[other] - position) * (1.0 / SPACING)
        squared = wp.length_sq(toward)
        if squared < 4.0 and other != me:
            if squared == 0.0:
                toward = any_way(me) * 0.5
            distance = wp.sqrt(squared)
            closing = wp.max(-wp.dot(velocities[other] - velocity, toward), 0.0) / (SOUND * (squared + 0.01))
            crowding = wp.max(0.7 - distance, 0.0) * 0.05
            rest = 1.0 - distance / 2.0
            slope = rest * rest * rest * 5.0 * PER_REST
            push -= toward * (slope * (mine + pressure(densities[other]) + 0.2 * closing + crowding))
    pulled = limit(velocity + wp.vec3(0.0, -GRAVITY * DELTA, 0.0) + push * (SOUND * COURANT), SOUND)
    place, motion = leave_walls(position + pulled * DELTA, pulled, half, SPACING / 2.0, 0.0)
    new_positions[me] = place
    new_velocities[me] = motion


@wp.kernel
def fall(positions: wp.array(dtype=wp.vec3), velocities: wp.array(dtype=wp.vec3)):
    me = wp.tid()
    position = positions[me]
    velocity = velocities[me]
    if wp.length(velocity) < 10.0 * FRICTION * GRAVITY * DELTA:
        position = position - velocity * DELTA
    pulled = velocity + wp.vec3(0.0, -GRAVITY * DELTA, 0.0)
    positions[me] = position + pulled * DELTA
    velocities[me] = pulled


@wp.kernel
def separate(
    grid: wp.uint64,
    half: wp.vec3,
    positions: wp.array(dtype=wp.vec3),
    velocities: wp.array(dtype=wp.vec3),
    new_positions: wp.array(dtype=wp.vec3),
    new_velocities: wp.array(dtype=wp.vec3),
):
    me = wp.hash_grid_point_id(grid, wp.tid())
    position = positions[me]
    velocity = velocities[me]
    shift = wp.vec3(0.0)
    shares = float(0.0)
    for other in wp.hash_grid_query(grid, position, 2.0 * RADIUS):
        away = position - positions[other]
        squared = wp.length_sq(away)
        if squared < 4.0 * RADIUS * RADIUS and other != me:
            distance = wp.sqrt(squared)
            normal = wp.normalize(away)
            if squared == 0.0:
                normal = any_way(me)
            moved = (velocity - velocities[other]) * DELTA
            parted = wp.dot(moved, normal)
            push = wp.clamp(CAUTION * (PARTING_SPEED * DELTA - parted), 0.0, 2.0 * RADIUS - distance)
            slip = limit((moved - normal * parted) * 0.5, FRICTION * push)
            shift += (normal * push - slip) * 0.5
            shares += 0.5
    eased = shift / wp.max(CAUTION, shares / 2.0)
    place, motion = leave_walls(position + eased, velocity + eased / DELTA, half, RADIUS, FRICTION)
    new_positions[me] = place
    new_velocities[me] = motion


@wp.kernel
def count_contacts(grid: wp.uint64, positions: wp.array(dtype=wp.vec3), contacts: wp.array(dtype=wp.vec2)):
    me = wp.tid()
    found = wp.vec2(0.0)
    for other in wp.hash_grid_query(grid, positions[me], 2.0 * RADIUS):
        distance = wp.length(positions[other] - positions[me])
        if distance < 2.0 * RADIUS and other != me:
            found += wp.vec2(2.0 - distance / RADIUS, 1.0)
    contacts[me] = found


class Tank:
    """About so many particles on a shaken lattice, in a tank that they just fit."""

    def __init__(self, count, layers, spacing, cell_size):
        across = round(math.sqrt(count / layers))
        size = np.array([across, layers + 2, across]) * spacing
        lattice = np.indices((across, layers, across)).reshape(3, -1).T[:, ::-1]
        points = (lattice + 0.5 - np.array([across, layers, across]) / 2) * spacing
        points += (np.random.default_rng(1).random(points.shape) - 0.5) * spacing * 0.2
        self.count = len(points)
        self.cell_size = cell_size
        self.half = wp.vec3(*(float(edge) / 2 for edge in size))
        self.grid = wp.HashGrid(*(int(edge / cell_size) + 3 for edge in size))
        self.positions = wp.array(np.ascontiguousarray(points, dtype=np.float32), dtype=wp.vec3)
        self.state = [self.positions, wp.zeros_like(self.positions)]
        self.spare = [wp.zeros_like(self.positions), wp.zeros_like(self.positions)]

    def sort(self, positions):
        self.grid.build(positions, self.cell_size)

    def search(self, kernel, *arrays):
        wp.launch(kernel, self.count, [self.grid.id, self.half, *arrays])

    def depth(self):
        """Twice the mean height above the floor."""
        return 2 * (self.positions.numpy()[:, 1].mean(dtype=np.float64) + self.half[1])


def settle(frame):
    graph = capture(frame)
    for _ in range(SETTLING_FRAMES):
        wp.capture_launch(graph)
    return graph


def time_fluid(count, layers=16):
    tank = Tank(count, layers, SPACING, 2 * SPACING)
    densities = wp.zeros(tank.count, dtype=float)

    def frame():
        for old, new in [(tank.state, tank.spare), (tank.spare, tank.state)] * (SUBSTEPS // 2):
            tank.sort(old[0])
            tank.search(weigh, old[0], densities)
            tank.search(flow, *old, densities, *new)

    graph = settle(frame)
    density, volume = densities.numpy().mean(dtype=np.float64), tank.depth() / (layers * SPACING)
    check_close("The fluid's density and volume", [density, volume], [1, 1], 0.03)
    print_row(f"Fluid, {tank.count:,}", time_graph(graph), f"density {density:.3f}, volume {volume:.3f}")


def time_pile(count, layers=31):
    tank = Tank(count, layers, 2.2 * RADIUS, 2 * RADIUS)

    def frame():
        for _ in range(SUBSTEPS):
            wp.launch(fall, tank.count, tank.state)
            tank.sort(tank.positions)
            tank.search(separate, *tank.state, *tank.spare)
            tank.search(separate, *tank.spare, *tank.state)

    graph = settle(frame)
    found = wp.zeros(tank.count, dtype=wp.vec2)
    tank.sort(tank.positions)
    wp.launch(count_contacts, tank.count, [tank.grid.id, tank.positions, found])
    overlaps, contacts = found.numpy().mean(axis=0, dtype=np.float64)
    depth = tank.depth() / (2 * RADIUS)
    note = f"{depth:.1f} diameters deep, {contacts:.1f} contacts, overlap {overlaps / contacts:.1%}"
    check_close("The pile's mean overlap in radii", overlaps / contacts, 0, 0.05)
    check_close("The pile's depth in diameters", depth, 23, 3)
    print_row(f"Pile, {tank.count:,}", time_graph(graph), note)


if __name__ == "__main__":
    for solver in (time_fluid, time_pile):
        for particles in (1 << 14, 1 << 17, 1 << 20):
            solver(particles)
