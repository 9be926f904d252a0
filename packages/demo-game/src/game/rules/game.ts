import { addComponent, Or, pipe, query, removeEntity, type World } from 'bitecs';
import { setDelta, setPose, tesseraSystem } from 'tessera-ecs';
import { spawn } from '../../rules/spawn.ts';
import { batSystem, createColony, flashSystem, resetColony } from './bats.ts';
import { addBeam } from './beam.ts';
import { addPad, frogSystem, lanternSystem, padSupplySystem, veilSystem } from './pads.ts';
import { FLIGHT, type Place } from './pond.ts';
import { createRound, roundSystem } from './round.ts';
import { catchSystem, createSwarm, resetSwarm, swarmSystem } from './swarm.ts';
import { resetWisp, START, wispSystem } from './wisp.ts';
import { createComponents, type GameWorld } from './world.ts';

export interface GameOptions {
  fireflies: number;
  /** The most that `swarm.count` can be raised to. Default: `fireflies`. */
  capacity?: number;
  random?(): number;
}

/** The first pad is never a frog, so that a round starts well. */
const FIRST_LANTERN: Place = [6, FLIGHT, 11];

/** Turns a world that has a device into the game, ready for its first round. */
export function createGame(base: World, { fireflies, capacity, random = Math.random }: GameOptions): GameWorld {
  const world = base as GameWorld;
  world.components = createComponents();
  world.random = random;
  world.input = { steer: [0, 0], flash: false, start: false };
  world.happenings = [];
  world.wisp = spawn(world, [world.components.Position, START]);
  addComponent(world, world.wisp, world.components.Wisp);
  world.beam = addBeam(world);
  world.colony = createColony(world);
  world.swarm = createSwarm(world, fireflies, capacity ?? fireflies);
  resetGame(world);
  return world;
}

export function resetGame(world: GameWorld): void {
  const { Lantern, Frog, Bat } = world.components;
  for (const eid of [...query(world, [Or(Lantern, Frog, Bat)])]) removeEntity(world, eid);
  world.round = createRound();
  setPose(world, world.beam, { rotation: [0, 0, 0, 1] });
  resetWisp(world);
  resetColony(world);
  resetSwarm(world);
  addPad(world, 'Lantern', FIRST_LANTERN);
  padSupplySystem(world);
}

/** Moving starts the first round. Once one has ended it takes a press, so that a held key does not skip the score. */
function startSystem(world: GameWorld): GameWorld {
  const { input } = world;
  if (input.start && ['won', 'lost'].includes(world.round.phase)) resetGame(world);
  if (world.round.phase === 'ready' && (input.start || input.steer.some(Boolean))) {
    world.round.phase = 'playing';
    input.flash = false;
  }
  return world;
}

const playSystem = pipe(
  wispSystem,
  veilSystem,
  lanternSystem,
  frogSystem,
  padSupplySystem,
  flashSystem,
  batSystem,
  roundSystem,
);
const simulationSystem = pipe(swarmSystem, tesseraSystem, catchSystem);

/** A whole frame. The swarm flies on between rounds. */
export function gameSystem(world: GameWorld): GameWorld {
  world.happenings.length = 0;
  setDelta(world, world.delta);
  startSystem(world);
  if (world.round.phase === 'playing') playSystem(world);
  simulationSystem(world);
  world.input.flash = world.input.start = false;
  return world;
}
