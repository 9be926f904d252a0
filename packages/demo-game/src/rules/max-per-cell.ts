import { addComponent, addEntity, type World } from 'bitecs';
import { addGrid, addStage, createAttribute, createParticles, setPose } from 'tessera-ecs';
import { lattice, spawn } from './spawn.ts';

export const BOX = { size: [120, 120, 120], cells: [5, 5, 5] };

/** Room for the ids of several clouds in one world. */
const CAPACITY = 4096;
const CLOUD_RADIUS = 50;
const SPACING = 10;

/** A ball of points. A shaken lattice has no clumps, so a cell holds about 14 and never 25. */
export function createCloud(random: () => number): number[][] {
  const shaken = [...lattice([11, 11, 11], SPACING)].map((place) => place.map((each) => each + (random() - 0.5) * 6));
  return shaken.filter((place) => Math.hypot(...place) < CLOUD_RADIUS);
}

/** One copy of a cloud, drifting in a capped grid of its own. `stored` is 1 for the particles that get in. */
export function addCappedCloud(world: World, cloud: number[][], centre: number[], maxPerCell: number) {
  const [Home, Position] = [1, 2].map(() => createAttribute('vec3f', CAPACITY));
  const Stored = createAttribute('u32', CAPACITY);

  const grid = addGrid(world, addEntity(world), { ...BOX, maxPerCell, deterministic: true, expectLeftOut: true });
  setPose(world, grid, { position: centre });

  const particles = createParticles(world, {
    simulate: { position: Position, stored: Stored },
    mirror: { home: Home },
  });
  addStage(world, {
    name: 'drift',
    particles,
    writes: ['position'],
    params: { centre },
    wgsl: /* wgsl */ `
      let angle = time.elapsed * 0.15;
      let turned = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * me.home.xz;
      let sway = 8 * sin(time.elapsed * vec3f(0.5, 0.37, 0.29));
      me.position = params.centre + sway + vec3f(turned.x, me.home.y, turned.y);
    `,
  });
  addStage(world, {
    name: 'mark the stored',
    particles,
    grid,
    writes: ['stored'],
    wgsl: /* wgsl */ `me.stored = u32(gridStatus() == STORED);`,
  });

  for (const home of cloud) addComponent(world, spawn(world, [Home, home], [Position, centre]), Stored);
  return { grid, particles, Position, Stored };
}
