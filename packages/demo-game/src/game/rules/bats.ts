import { addComponents, type EntityId, query, removeEntity } from 'bitecs';
import { addFlockStage, addMotionStage, addStage, createParticles, findInSphere } from 'tessera-ecs';
import { spawn } from '../../rules/spawn.ts';
import { addAirGrid, gapToWisp, onCircle, type Place, POND_RADIUS, placeOf } from './pond.ts';
import { hurtWisp, scoreBat } from './round.ts';
import type { Colony, GameWorld } from './world.ts';

export const FLASH = { radius: 5.5, recharge: 3 };
const BAT = { speed: 5, bite: 1.1, reach: 1.6, rate: 1.5, secondsApart: 2.5, lanternsEach: 4 };
const ROOST_RADIUS = POND_RADIUS + 7;

/** The GPU flies the bats, and the rules and the picture use what is read back. */
export function createColony(world: GameWorld): Colony {
  const { Position, Velocity, Bat, Wisp } = world.components;
  const particles = createParticles(world, {
    name: 'bats',
    simulate: { position: Position, velocity: Velocity },
    mirror: { isScared: { from: Bat, fields: ['isScared'] } },
    readBack: ['position', 'velocity'],
  });
  const grid = addAirGrid(world, { reach: ROOST_RADIUS, cells: 11 });
  const seek = createParticles(world, { name: 'wisp', mirror: { position: Position }, with: [Wisp] });
  addFlockStage(world, { particles, grid, seek, radius: 4, speed: BAT.speed, seeking: 5, alignment: 1, cohesion: 0 });
  addStage(world, {
    name: 'bolt',
    particles,
    reads: { wisp: seek },
    writes: ['velocity'],
    wgsl: /* wgsl */ `
      if (me.isScared == 1) { me.velocity = 14 * normalize(me.position - wispByIndex(0).position + 1e-4); }
      me.velocity.y = 0;
    `,
  });
  addMotionStage(world, { particles });
  return { particles, grid, flash: { charge: 1 }, nextIn: BAT.secondsApart };
}

export function resetColony({ colony }: GameWorld): void {
  Object.assign(colony, { flash: { charge: 1 }, nextIn: BAT.secondsApart });
}

export function addBat(world: GameWorld, place: Place): EntityId {
  const { Position, Velocity, Bat, Catcher } = world.components;
  const eid = spawn(world, [Position, place], [Velocity, [0, 0, 0]]);
  addComponents(world, eid, Bat, Catcher);
  Bat.isScared[eid] = 0;
  Catcher.reach[eid] = BAT.reach;
  Catcher.rate[eid] = BAT.rate;
  return eid;
}

/** Sends for more bats as more lanterns are lit. One that has bitten or been scared flies home. */
export function batSystem(world: GameWorld): GameWorld {
  const { colony, round } = world;
  const { Bat } = world.components;
  const bats = [...query(world, [Bat])];
  for (const eid of bats) {
    if (Bat.isScared[eid] && gapToWisp(world, eid) > ROOST_RADIUS) removeEntity(world, eid);
    if (Bat.isScared[eid] || gapToWisp(world, eid) > BAT.bite) continue;
    hurtWisp(world);
    Bat.isScared[eid] = 1;
  }
  if (bats.length < 1 + round.lanterns / BAT.lanternsEach) colony.nextIn -= world.delta;
  if (colony.nextIn <= 0) {
    colony.nextIn = BAT.secondsApart;
    addBat(world, onCircle(ROOST_RADIUS, world.random()));
  }
  return world;
}

/** A flash asks the GPU which bats are near, and scares them when the answer comes. */
export function flashSystem(world: GameWorld): GameWorld {
  const { particles, grid, flash } = world.colony;
  const { Bat } = world.components;
  for (const eid of flash.caught?.value ?? []) {
    if (!Bat.isScared[eid]) scoreBat(world, eid);
    Bat.isScared[eid] = 1;
  }
  if (flash.caught?.ready) flash.caught = undefined;

  flash.charge = Math.min(1, flash.charge + world.delta / FLASH.recharge);
  if (world.input.flash && flash.charge === 1) {
    flash.charge = 0;
    flash.caught = findInSphere(world, { particles, grid, center: placeOf(world, world.wisp), radius: FLASH.radius });
    world.happenings.push({ kind: 'flash', eid: world.wisp });
  }
  return world;
}
