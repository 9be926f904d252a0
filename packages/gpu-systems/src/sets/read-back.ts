import {
  type Column,
  checkIds,
  checkMember,
  checkOptions,
  type EntitySet,
  entitySetOf,
  isGiven,
  isInSystem,
  lifetimesOf,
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
import { canAnswer } from '../columns/membership.ts';
import { mirror } from '../device/frame.ts';
import { attempt, type Gpu, gpuOf, isCurrent, isLost } from '../device/gpu.ts';
import { ownedBy } from '../device/owned.ts';
import { betweenFrames, drain } from '../device/settle.ts';
import type { Reporter, Task } from '../device/tasks.ts';
import { Downloads } from './download.ts';
import { type SentRoute, StandingRoute, sendRoute } from './transfer.ts';

/** Narrows `requestReadBack` to what the game needs, which saves copying the rest. */
export interface ReadBackRequest<Writable extends string = string, Entities = Iterable<EntityId>> {
  /** Default: every simulated attribute that has a component. */
  names?: readonly Writable[];
  /** Default: every member. */
  entities?: Entities;
}

/** What is wanted and has not set off yet: every member of a column, or some slots, each with its removals. */
const wishesOf = statePer((_: EntitySet) => new Map<Column, 'all' | Map<number, number>>());

const stateOf = ownedBy((gpu: Gpu, set: EntitySet) => {
  const downloads = new Downloads(gpu, set);
  const route = new StandingRoute(gpu, set.label);
  const destroy = (): void => {
    downloads.destroy();
    route.destroy();
  };
  return { downloads, route, frames: 0, isPutOff: false, fetched: new Map<Column, string>(), destroy };
});

/** Has to run before a sync. What was asked for, or is under way, for one who has left must not land on the next. */
export function noteStale(gpu: Gpu, set: EntitySet): void {
  stateOf(gpu, set).downloads.noteStale();
  const { diedSince } = lifetimesOf(set.world);
  for (const slots of wishesOf(set).values()) {
    if (slots !== 'all') for (const [slot, askedAt] of slots) if (diedSince(slot, askedAt)) slots.delete(slot);
  }
}

/** Reads simulated attributes back once, after the next frame's stages. They land a frame or two later. */
export function requestReadBack<Writable extends string>(
  world: World,
  particles: Particles<string, Writable>,
  request: ReadBackRequest<NoInfer<Writable>, EntityId | Iterable<EntityId>> = {},
): void {
  const set = entitySetOf('requestReadBack', world, particles);
  checkOptions('requestReadBack', request, ['names', 'entities']);
  const ids = isGiven(request.entities) ? checkIds('requestReadBack: entities', request.entities) : undefined;
  const slots = ids?.map((eid) => checkMember('requestReadBack', set, eid));
  const wishes = wishesOf(set);
  for (const column of simulatedColumns('requestReadBack: names', set, request.names)) {
    const earlier = wishes.get(column) ?? new Map<number, number>();
    if (slots && earlier !== 'all') for (const slot of slots) earlier.set(slot, lifetimesOf(world).removals);
    wishes.set(column, slots ? earlier : 'all');
  }
}

/**
 * Brings every simulated attribute back to its component, so that bitecs's serializers can save the world.
 * It rejects if the device is lost, since the components then hold older values.
 */
export async function readBackAll(world: World): Promise<void> {
  // From a callback, it starts once the system has ended.
  if (isInSystem(world)) await undefined;
  const gpu = gpuOf(world);
  betweenFrames(gpu, () => mirror(gpu));
  for (const set of setsOf(world)) requestReadBack(world, set.handle);
  // A set whose staging buffers are all in flight gets its turn once they have landed.
  for (let round = 0; round < 2; round++) {
    betweenFrames(gpu, () => {
      for (const set of setsOf(world)) if (canAnswer(gpu, set, 'send')) grant(gpu, set);
    });
    await drain(gpu);
  }
  if (isLost(gpu) || !isCurrent(gpu)) {
    throw new Error('readBackAll: the GPU device was lost or replaced. The components hold what had landed before.');
  }
}

function eachSet(work: (gpu: Gpu, set: EntitySet) => void): Task {
  return (gpu) => {
    for (const set of setsOf(gpu.world)) attempt(gpu, wishesOf(set), () => work(gpu, set));
  };
}

export const READ_BACKS: Reporter = {
  send: /* @__PURE__ */ eachSet((gpu, set) => {
    if (!canAnswer(gpu, set, 'send')) return;
    wishForReadBack(gpu, set);
    grant(gpu, set);
  }),
  catchUp: /* @__PURE__ */ eachSet((gpu, set) => {
    if (wishesOf(set).size > 0 && (stateOf(gpu, set).isPutOff || canAnswer(gpu, set, 'catchUp'))) grant(gpu, set);
  }),
  land: /* @__PURE__ */ eachSet((gpu, set) => stateOf(gpu, set).downloads.land()),
};

function wishForReadBack(gpu: Gpu, set: EntitySet): void {
  const state = stateOf(gpu, set);
  if (state.frames++ % set.readBackEvery !== 0) return;
  for (const column of set.readBack) {
    const version = `${columnOf(gpu, column).version} ${set.members.version}`;
    if (state.fetched.get(column) !== version) wishesOf(set).set(column, 'all');
    state.fetched.set(column, version);
  }
}

/** A wish waits while every staging buffer is in flight, and then gets the newest values. */
function grant(gpu: Gpu, set: EntitySet): void {
  const state = stateOf(gpu, set);
  const { downloads, route } = state;
  state.isPutOff = wishesOf(set).size > 0 && downloads.isFull;
  if (wishesOf(set).size === 0 || state.isPutOff) return;
  const wishes = [...wishesOf(set)];
  wishesOf(set).clear();
  const { bits, version } = set.members;
  const routeFor = (slots: 'all' | Map<number, number>): SentRoute =>
    slots === 'all'
      ? route.get(`${version}`, () => planRoute(bits.words, PAGE))
      : sendRoute(gpu, looseRoute([...slots.keys()].filter((slot) => bits.has(slot))));
  downloads.start(wishes.map(([column, slots]) => [column, routeFor(slots)]));
}
