import {
  describeSet,
  type Particles,
  type ParticlesOptions,
  particleSources,
  restartSets,
  setsOf,
  simulatedColumns,
  syncSets,
} from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { checkColumns } from '../columns/roster.ts';
import type { Gpu } from '../device/gpu.ts';
import { onPhases } from '../device/phases.ts';
import { recorderOf } from '../device/recorder.ts';
import { uploadEdits } from './edits.ts';
import { uploadChanges } from './joins.ts';
import { markAll, uploadMarked } from './marks.ts';
import { mirrorColumns } from './mirror.ts';
import { downloadsOf, grantWishes, landReadBacks, startReadBacks } from './read-back.ts';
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
  onPhases(world, { mirror: mirrorSets, report: startReadBacks, catchUp: grantWishes, land: landReadBacks });
  particleSources.set(set.handle, (socketWorld, owner) => socketSource(socketWorld, set.handle, owner));
  set.cleanups.add(() => markAll(world, simulatedColumns('removeParticles', set)));
  return set.handle as Particles<Simulated | Mirrored, Simulated>;
}

const mirrored = new WeakSet<Gpu>();

function mirrorSets(gpu: Gpu): void {
  const { world } = gpu;
  if (!mirrored.has(gpu)) restartSets(world);
  mirrored.add(gpu);
  // Counts are written ahead of a submission, so work that was recorded for the old ones has to go first.
  if (recorderOf(gpu).hasWork) recorderOf(gpu).endFrame();

  for (const set of setsOf(world)) downloadsOf(gpu, set).noteStale();
  const synced = syncSets(world, ({ set, slotCount }) => checkColumns(gpu, set, slotCount));
  for (const changes of synced) uploadChanges(gpu, changes);
  uploadEdits(gpu);
  uploadMarked(gpu, synced);
  mirrorColumns(gpu);
}
