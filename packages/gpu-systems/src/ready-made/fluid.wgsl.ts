// Lengths are in spacings here, and a particle reaches 2 of them.

/** Wendland's C2 kernel, under which particles do not pair up. */
const weight = (distance: number): number => Math.max(1 - distance / 2, 0) ** 4 * (1 + 2 * distance);

/** The weights that a particle of a square lattice gets from a layer that is so many spacings away. */
function weightOfLayer(axes: number, away: number): number {
  const sideways = [-1, 0, 1];
  const points = sideways.flatMap((x) => (axes === 2 ? [0] : sideways).map((z) => [x, away, z]));
  return points.reduce((sum, point) => sum + weight(Math.hypot(...point)), 0);
}

/** `shove` is the WGSL of the speed that a `surface` gives a particle, which would be `change` if it stood firm. */
export function smoothing(axes: number, shove = 'change'): string {
  const atRest = weightOfLayer(axes, 0) + 2 * weightOfLayer(axes, 1);
  return /* wgsl */ `
// A neighbour's share of the density.
fn weight(distance: f32) -> f32 {
  let rest = 1.0 - distance / 2.0;
  return rest * rest * rest * rest * (1.0 + 2.0 * distance) * ${1 / atRest};
}

// How fast that share falls with distance, divided by the distance.
fn slope(distance: f32) -> f32 {
  let rest = 1.0 - distance / 2.0;
  return rest * rest * rest * ${5 / atRest};
}

// Colliders stand in for the neighbours that they displace. Their share of the density, and their push at some pressure.
struct Walls { share: f32, push: Vector, isNew: bool }

const WALL_SLOPE = ${(2 * weightOfLayer(axes, 1)) / atRest};

// Gives how fast its share falls with distance.
fn addWall(distance: f32, open: ptr<function, f32>) -> f32 {
  // At half a spacing, a wall weighs as much as the layer of the lattice that would lie behind it.
  let depth = clamp(1.5 - distance / params.spacing, 0.0, 1.0);
  *open *= 1.0 - depth * depth * ${weightOfLayer(axes, 1) / atRest};
  return depth * WALL_SLOPE;
}

fn nearbyWalls(pressure: f32) -> Walls {
  var open = 1.0;
  var push = Vector();
  var isNew = false;
  if (hasOnlyWalls) {
    for (var k = 0u; k < wallCount(); k++) {
      let wall = wallAt(k, widen(me.position));
      push += narrow(wall.normal) * (addWall(wall.distance, &open) * pressure);
    }
  } else {
    var near = surfacesAround(widen(me.position), 1.5 * params.spacing);
    while (nextSurface(&near)) {
      let surface = near.surface;
      let change = widen(narrow(surface.normal)) * (addWall(surface.distance, &open) * pressure);
      push += narrow(${shove});
      isNew |= surface.isNew;
    }
  }
  return Walls(1.0 - open, push, isNew);
}

// It never pulls, and is capped so that a crowd at one point spreads out and does not explode.
fn pressure(density: f32) -> f32 { return clamp(abs(density) - 1.0, 0.0, 0.25); }`;
}

/** Pressure is soft: it loads a light body as an eighth of the mass would in a hard contact. */
export const SHOVE = 'pushOff(surface, change * 8.0, ownMass() / 8.0) / 8.0';

/** Statements before the loop over the neighbours, within it and after it; and a term of the pressure on walls. */
type Additions = Partial<Record<'before' | 'each' | 'after' | 'wall', string>>;

/** WGSL that some fluids add. */
export interface Extra {
  functions: string;
  density?: Additions;
  flow?: Additions;
}

const added = (extras: Extra[], stage: 'density' | 'flow', place: keyof Additions): string =>
  extras.map((extra) => extra[stage]?.[place] ?? '').join('');

export const density = (extras: Extra[]): string => /* wgsl */ `
  let perSpacing = 1.0 / params.spacing;
  var density = weight(0.0);${added(extras, 'density', 'before')}
  for (other in neighbors) { density += weight(other.distance * perSpacing) * other.standsFor;${added(extras, 'density', 'each')} }
  let walls = nearbyWalls(0.0);
  density += walls.share;
  // A wall that appears in the liquid takes its room over many substeps. In one, it would be a blast.
  if (walls.isNew) { density = clamp(max(me.density, 1.01) + 0.0005, density - walls.share, density); }
  // No substep takes me from beyond the reach of a wall to touching it. A sign marks the others, until they have moved.
  let mayTouch = !hasOnlyWalls && (walls.share > 0.0 || mayCross(0.0, 0.75 * params.spacing, time.delta));
  me.density = select(density, -density, mayTouch);${added(extras, 'density', 'after')}`;

const prepare = (extras: Extra[]): string => /* wgsl */ `
  // The speed of sound is the highest that the substep can bear, so the liquid is as stiff as it can be.
  const COURANT = 0.7;
  let sound = COURANT * params.spacing / time.delta;
  let perSpacing = 1.0 / params.spacing;
  let mine = pressure(me.density);${added(extras, 'flow', 'before')}`;

const wallPush = (extras: Extra[]): string =>
  `nearbyWalls((mine${added(extras, 'flow', 'wall')}) * sound * COURANT).push`;

const MOVE = /* wgsl */ `
  me.velocity = limit(me.velocity, sound);
  me.position += me.velocity * time.delta;`;

export const flow = (extras: Extra[]): string => /* wgsl */ `${prepare(extras)}
  // Beyond this, a substep would more than even out the speeds of neighbours.
  let thickness = min(2.0 * params.viscosity * time.delta * perSpacing * perSpacing, 0.25);

  var offWalls = Vector();
  if (hasOnlyWalls) { offWalls = ${wallPush(extras)}; }
  var push = Vector();
  var drag = Vector();
  // The push of those at the very same point, which has no direction.
  var aimless = 0.0;
  for (other in neighbors) {
    let distance = other.distance * perSpacing;
    let toward = other.offset * perSpacing;
    let relative = other.velocity - me.velocity;
    // Monaghan's artificial viscosity, which damps sound.
    let closing = max(-dot(relative, toward), 0.0) / (sound * (distance * distance + 0.01));
    // In spray there is no pressure to keep particles apart.
    let crowding = max(0.7 - distance, 0.0) * 0.05;
    let share = slope(distance) * other.standsFor;
    let strength = share * (mine + pressure(other.density) + 0.2 * closing + crowding);
    push -= toward * strength;
    drag += relative * share;
    if (distance == 0.0) { aimless += strength; }${added(extras, 'flow', 'each')}
  }
  if (aimless > 0.0) { push += narrow(randomDirection()) * (aimless / 2.0); }
  me.velocity = me.velocity + params.gravity * time.delta + push * (sound * COURANT) + offWalls + drag * thickness;
  if (!hasOnlyWalls && me.density < 0.0) { return; }${MOVE}
  if (hasOnlyWalls) { leaveWalls(params.spacing / 2.0, params.friction); }`;

/**
 * Ends the substep of those by a collider that is no mere wall. Its code takes so many registers that within `flow` it
 * would halve the threads that go through their neighbours at once.
 */
export const moveByColliders = (extras: Extra[]): string => /* wgsl */ `
  if (!(me.density < 0.0)) { return; }
  me.density = -me.density;${prepare(extras)}
  let start = me.position;
  me.velocity += ${wallPush(extras)};${MOVE}
  meetColliders(start, time.delta, params.spacing / 2.0, params.friction);`;
