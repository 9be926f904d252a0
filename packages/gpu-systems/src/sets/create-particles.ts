import {
  describeSet,
  type EntitySet,
  editsOf,
  type Particles,
  type ParticlesOptions,
  particleSources,
  restartSet,
  setsOf,
  simulatedColumns,
  syncSets,
} from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { checkColumns, membershipOf } from '../columns/membership.ts';
import type { Gpu } from '../device/gpu.ts';
import { recorderOf } from '../device/recorder.ts';
import { addReporter, addTask } from '../device/tasks.ts';
import { uploadEdits, uploadWholeEdits } from './edits.ts';
import { uploadChanges } from './joins.ts';
import { hasMarks, markAll, uploadMarked } from './marks.ts';
import { mirrorColumns } from './mirror.ts';
import { noteStale, READ_BACKS } from './read-back.ts';
import { socketSource } from './socket-source.ts';

/**
 * Makes particles of the entities that have all of the declared components, now and later.
 * They reach the GPU in the next frame.
 */
export function createParticles<Simulated extends string = never, Mirrored extends string = never>(
  world: World,
  options: ParticlesOptions<Simulated, Mirrored>,
): Particles<Simulated | Mirrored, Simulated> {
  const set = describeSet(world, options);
  addTask(world, 'mirrorSets', mirrorSets);
  addReporter(world, 'attributes', READ_BACKS);
  particleSources.set(set.handle, (socketWorld, owner) => socketSource(socketWorld, set.handle, owner));
  set.cleanups.add(() => markAll(world, simulatedColumns('removeParticles', set)));
  return set.handle as Particles<Simulated | Mirrored, Simulated>;
}

function mirrorSets(gpu: Gpu): void {
  const { world } = gpu;
  for (const set of setsOf(world)) if (!membershipOf(gpu, set).catchUp) restartSet(set);
  // Counts are written ahead of a submission, so work that was recorded for the old ones has to go first.
  if (recorderOf(gpu).hasWork) recorderOf(gpu).endFrame();

  for (const set of setsOf(world)) noteStale(gpu, set);
  uploadWholeEdits(gpu);
  const synced = syncSets(world, ({ set, slotCount }) => checkColumns(gpu, set, slotCount));
  for (const changes of synced) uploadChanges(gpu, changes);
  for (const set of setsOf(world)) membershipOf(gpu, set).catchUp ??= () => catchUp(gpu, set);
  uploadEdits(gpu, synced);
  uploadMarked(gpu, synced);
  mirrorColumns(gpu);
}

/** The game may have written to a mirrored component without a word, so those go up again. */
function catchUp(gpu: Gpu, set: EntitySet): boolean {
  const isEdited = [...set.attributes.values()].some(({ column }) => editsOf(set.world).has(column));
  if (set.pending.slots.length > 0 || isEdited || hasMarks(set)) return false;
  mirrorColumns(gpu);
  return true;
}
