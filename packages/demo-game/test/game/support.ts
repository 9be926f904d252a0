import { query, removeEntity } from 'bitecs';
import { clearPool, settle } from 'tessera-ecs';
import { createGame, gameSystem } from '../../src/game/rules/game.ts';
import { createGpuWorld, seededRandom } from '../rules/support.ts';

export const createSmallGame = (seed = 1, fireflies = 600) =>
  createGame(createGpuWorld(), { fireflies, random: seededRandom(seed) });

/** Runs the whole game for some seconds, or until the round ends. `act` is the player's turn before each frame. */
export async function play(world, seconds, act = (_world) => {}, delta = 1 / 10) {
  for (let frame = 0; frame < Math.round(seconds / delta); frame++) {
    act(world);
    await settle(gameSystem(Object.assign(world, { delta })));
    if (['won', 'lost'].includes(world.round.phase)) return (frame + 1) * delta;
  }
  return seconds;
}

/** A round under way on an empty pond, with the wisp at `place`. */
export function createBareGame(place = [0, 1, 13]) {
  const world = createSmallGame();
  const { Pad, Position } = world.components;
  for (const eid of [...query(world, [Pad])]) removeEntity(world, eid);
  clearPool(world, world.swarm.particles);
  [Position.x[world.wisp], Position.y[world.wisp], Position.z[world.wisp]] = place;
  world.round.phase = 'playing';
  world.swarm.nextCloudIn = world.colony.nextIn = Infinity;
  return Object.assign(world, { delta: 0.1 });
}
