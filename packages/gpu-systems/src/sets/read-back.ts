import {
  type Column,
  checkMember,
  checkOptions,
  type EntitySet,
  entitySetOf,
  looseRoute,
  PAGE,
  type Particles,
  planRoute,
  setsOf,
  simulatedColumns,
  statePer,
} from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import { columnOf } from '../columns/column-buffer.ts';
import { attempt, type Gpu, gpuOf, isLost } from '../device/gpu.ts';
import { ownedBy } from '../device/owned.ts';
import { drain } from '../device/settle.ts';
import { mirrorSystem } from '../device/systems.ts';
import { Downloads } from './download.ts';
import { type SentRoute, StandingRoute, sendRoute } from './transfer.ts';

/** Narrows `requestReadBack` to what the game needs, which saves copying the rest. */
export interface ReadBackRequest<Writable extends string = string> {
  /** Default: every simulated attribute that has a component. */
  names?: readonly Writable[];
  /** Default: every member. */
  entities?: Iterable<EntityId>;
}

/** What is wanted and has not set off yet: every member of a column, or some slots. */
const wishesOf = statePer((_: EntitySet) => new Map<Column, 'all' | Set<number>>());

const stateOf = ownedBy((gpu: Gpu, set: EntitySet) => {
  const downloads = new Downloads(gpu, set);
  const route = new StandingRoute(gpu, set.label);
  const destroy = (): void => {
    downloads.destroy();
    route.destroy();
  };
  return { downloads, route, frames: 0, fetched: new Map<Column, string>(), destroy };
});

export const downloadsOf = (gpu: Gpu, set: EntitySet): Downloads => stateOf(gpu, set).downloads;

/** Reads simulated attributes back once, after the next frame's stages. They land a frame or two later. */
export function requestReadBack<Writable extends string>(
  world: World,
  particles: Particles<string, Writable>,
  request: ReadBackRequest<NoInfer<Writable>> = {},
): void {
  const set = entitySetOf('requestReadBack', world, particles);
  checkOptions('requestReadBack', request, ['names', 'entities']);
  const slots = request.entities && Array.from(request.entities, (eid) => checkMember('requestReadBack', set, eid));
  const wishes = wishesOf(set);
  for (const column of simulatedColumns('requestReadBack: names', set, request.names)) {
    const earlier = wishes.get(column) ?? new Set<number>();
    if (slots && earlier !== 'all') for (const slot of slots) earlier.add(slot);
    wishes.set(column, slots ? earlier : 'all');
  }
}

/**
 * Brings every simulated attribute back to its component, so that bitecs's serializers can save the world.
 * It rejects if the device is lost, since the components then hold older values.
 */
export async function readBackAll(world: World): Promise<void> {
  const gpu = gpuOf(world);
  mirrorSystem(world);
  for (const set of setsOf(world)) requestReadBack(world, set.handle);
  // A set whose staging buffers are all in flight gets its turn once they have landed.
  for (let round = 0; round < 2; round++) {
    for (const set of setsOf(world)) if (!isLost(gpu)) grant(gpu, set);
    await drain(gpu);
  }
  if (isLost(gpu)) throw new Error('readBackAll: the GPU device was lost. The components hold what had landed before.');
}

export function startReadBacks(gpu: Gpu): void {
  for (const set of setsOf(gpu.world)) {
    const state = stateOf(gpu, set);
    if (state.frames++ % set.readBackEvery !== 0) continue;
    for (const column of set.readBack) {
      const version = `${columnOf(gpu, column).version} ${set.members.version}`;
      if (state.fetched.get(column) !== version) wishesOf(set).set(column, 'all');
      state.fetched.set(column, version);
    }
  }
  grantWishes(gpu);
}

export function grantWishes(gpu: Gpu): void {
  for (const set of setsOf(gpu.world)) attempt(gpu, wishesOf(set), () => grant(gpu, set));
}

/** A wish waits while every staging buffer is in flight, and then gets the newest values. */
function grant(gpu: Gpu, set: EntitySet): void {
  const { downloads, route } = stateOf(gpu, set);
  if (wishesOf(set).size === 0 || downloads.isFull) return;
  const wishes = [...wishesOf(set)];
  wishesOf(set).clear();
  const { bits, version } = set.members;
  const routeFor = (slots: 'all' | Set<number>): SentRoute =>
    slots === 'all'
      ? route.get(`${version}`, () => planRoute(bits.words, PAGE))
      : sendRoute(gpu, looseRoute([...slots].filter((slot) => bits.has(slot))));
  downloads.start(wishes.map(([column, slots]) => [column, routeFor(slots)]));
}

export function landReadBacks(gpu: Gpu): void {
  for (const set of setsOf(gpu.world)) downloadsOf(gpu, set).land();
}
