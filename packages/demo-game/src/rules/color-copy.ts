import { addComponent, addEntity, type World } from 'bitecs';
import { addCopyClosestStage, addGrid, addStage, createAttribute, createParticles, type Particles } from 'tessera-ecs';
import { spawn } from './spawn.ts';

export const CELL = 75;
export const BIG_RADIUS = 9;

/** One fewer than the cells, so that there is always a cell without one. */
const BIG_COUNT = 7;

/** Each small particle takes the colour of the closest big one in its own cell. */
export function addColorCopy(world: World, random: () => number, smallCount = 6000) {
  const capacity = BIG_COUNT + smallCount + 2;
  const [Position, Velocity, Color] = [1, 2, 3].map(() => createAttribute('vec3f', capacity));
  const Big = {};
  const Closest = createAttribute('i32', capacity);

  const grid = addGrid(world, addEntity(world), { size: [2 * CELL, 2 * CELL, 2 * CELL], cells: [2, 2, 2] });
  const big = createParticles(world, {
    name: 'big',
    with: [Big],
    simulate: { position: Position, velocity: Velocity },
    mirror: { color: Color },
  });
  const small = createParticles(world, {
    name: 'small',
    simulate: { position: Position, velocity: Velocity, color: Color, closest: Closest },
    readBack: ['closest'],
  });

  const moves = { big: addBounce(world, big, CELL - BIG_RADIUS), small: addBounce(world, small, CELL) };
  const copy = addCopyClosestStage(world, { particles: small, grid, from: big, reach: 'cell', index: 'closest' });

  const within = (reach: number): number[] => [0, 1, 2].map(() => (random() * 2 - 1) * reach);
  const firstHue = random();
  for (let k = 0; k < BIG_COUNT; k++) {
    const color = vivid(firstHue + (k + random() / 2) / BIG_COUNT);
    addComponent(
      world,
      spawn(world, [Position, within(CELL - BIG_RADIUS)], [Velocity, within(30)], [Color, color]),
      Big,
    );
  }
  for (let k = 0; k < smallCount; k++) {
    const eid = spawn(world, [Position, within(CELL)], [Velocity, within(2)], [Color, [0.1, 0.13, 0.22]]);
    addComponent(world, eid, Closest);
  }
  return { grid, big, small, moves, copy, Big, Position, Color, Closest };
}

function addBounce(world: World, particles: Particles, wall: number) {
  return addStage(world, {
    name: `bounce ${particles.name}`,
    particles,
    writes: ['position', 'velocity'],
    params: { wall, speed: 1 },
    wgsl: /* wgsl */ `
      let next = me.position + me.velocity * params.speed * time.delta;
      me.position = clamp(next, vec3f(-params.wall), vec3f(params.wall));
      me.velocity = select(me.velocity, -me.velocity, next != me.position);
    `,
  });
}

/** A bright colour in linear RGB. The hues repeat with a period of 1. */
const vivid = (hue: number): number[] =>
  [0, 1, 2].map((channel) => Math.min(1, 0.62 + 0.55 * Math.cos(2 * Math.PI * (hue - channel / 3))) ** 2.6);
