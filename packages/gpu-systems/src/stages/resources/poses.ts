import {
  checkEntity,
  checkEntries,
  getComponents,
  hasComponent,
  type Movement,
  movementOf,
  ORIGIN,
  poseBefore,
  readClock,
  type Sighting,
  sight,
} from '@tessera-ecs/core/internal';
import type { EntityId } from 'bitecs';
import { copyAnchor, hasPose, type Placement, placementOf } from '../../anchors/placement.ts';
import type { Slice } from '../../device/arena.ts';
import type { Gpu } from '../../device/gpu.ts';
import { GrowingBuffer } from '../../device/growing-buffer.ts';
import { defineStruct, rotationMatrix, writeStruct } from '../../device/layout.ts';
import { type Owner, ownedBy } from '../../device/owned.ts';
import { recorderOf } from '../../device/recorder.ts';
import { checkGlobalName } from '../../wgsl/names.ts';
import type { Context } from '../code/context.ts';
import type { Run } from '../run.ts';
import type { ResourceKind } from './resource.ts';

/** An entity that a stage follows, as it was when the stage last began a frame. */
interface Followed {
  name: string;
  eid: EntityId;
  movement: Movement;
  frame?: number;
  sighting?: Sighting;
  wasLost?: boolean;
  /** For a socket on a particle, whose speed only the GPU can work out, from where it was in two frames. */
  ride?: { gpu: Gpu; frames: number; elapsed: number; perSecond: number };
}

/** The three positions of a particle come first, so that copies can put them here. */
const FIELDS = {
  anchor: 'vec3f',
  latest: 'vec3f',
  earlier: 'vec3f',
  perSecond: 'f32',
  position: 'vec3f',
  rotation: 'mat3x3f',
  velocity: 'vec3f',
  angularVelocity: 'vec3f',
} as const;

const POSE = /* @__PURE__ */ defineStruct(FIELDS);
const ZERO = [0, 0, 0];

const ridesOf = ownedBy((gpu: Gpu, _: Owner) => new GrowingBuffer(gpu, "the particles of a stage's `poses`", true));

/** Entities' poses and speeds, by name, as of each substep's end. */
export const poses: ResourceKind = {
  options: ['poses'],
  describe({ label, world }, given, old) {
    if (old && given.poses === undefined) return old;
    const all = checkEntries(`${label}: poses`, given.poses).map(([name, eid]): Followed => {
      checkGlobalName(`${label}: the pose`, name);
      checkEntity(`${label}: poses.${name}`, world, eid);
      if (!hasComponent(world, eid, getComponents(world).Pose)) {
        throw new Error(`${label}: poses.${name} is entity ${eid}, which has no pose. Call setPose on it first.`);
      }
      return { name, eid, movement: movementOf(world, eid) };
    });
    if (all.length === 0) return {};
    return {
      readsParticles: true,
      prepare() {
        const gone = all.find(({ movement }) => movement.isRemoved);
        if (gone) throw new Error(`the entity of its pose "${gone.name}" has gone. Give it another with replaceStage.`);
      },
      declare: (context) => declarePoses(context, all),
    };
  },
};

function declarePoses({ bindings, enter }: Context, all: Followed[]): string {
  const fields = all.flatMap((_, k) => Object.entries(FIELDS).map(([field, type]) => [`${field}${k}`, type]));
  const struct = defineStruct(Object.fromEntries(fields));
  const write = (run: Run): Slice => {
    const slice = recorderOf(run.gpu).arena.allocate(struct.words);
    for (const [k, followed] of all.entries())
      writeFollowed(run, followed, k, { ...slice, start: slice.start + k * POSE.words });
    return slice;
  };
  bindings.uniform('tessera_poses', struct, write, '`poses`');
  const statements: string[] = [];
  for (const [k, { name }] of all.entries()) {
    const of = (field: keyof typeof FIELDS): string => `tessera_poses.${field}${k}`;
    const velocity = `${of('velocity')} + (${of('latest')} - ${of('earlier')}) * ${of('perSecond')}`;
    const parts = [`${of('anchor')} + ${of('position')}`, of('rotation'), velocity, of('angularVelocity')];
    statements.push(`${name} = Tessera_Pose(${parts.join(', ')});`);
  }
  enter.push('tessera_readPoses();');
  return [
    `fn tessera_readPoses() {\n${statements.join('\n')}\n}`,
    'struct Tessera_Pose { position: vec3f, rotation: mat3x3f, velocity: vec3f, angularVelocity: vec3f }',
    ...all.map(({ name }) => `var<private> ${name}: Tessera_Pose;`),
  ].join('\n');
}

function writeFollowed(run: Run, followed: Followed, place: number, { buffer, views, start }: Slice): void {
  const { gpu, recipe, time } = run;
  const placement = placementOf(gpu, followed.eid);
  const { frame } = readClock(gpu.world);
  if (followed.frame !== frame) look(run, followed, place, placement);
  followed.frame = frame;

  const { sighting, ride } = followed as Required<Followed>;
  const { position, rotation } = poseBefore(sighting, time.remaining);
  const particle = { anchor: ZERO, latest: ZERO, earlier: ZERO, perSecond: ride?.perSecond ?? 0 };
  const { velocity, angularVelocity } = sighting;
  const values = { ...particle, position, rotation: rotationMatrix(rotation), velocity, angularVelocity };
  writeStruct(POSE, values, views, start);
  if (!ride || !placement.anchor) return;
  const recorder = recorderOf(gpu);
  copyAnchor(recorder.encoder(), placement.anchor, buffer, start * 4);
  for (const age of [0, 1]) {
    const from = place * 32 + ((ride.frames + age) % 2) * 16;
    recorder.copy(ridesOf(gpu, recipe.owner).fit(), from, buffer, start * 4 + 16 + age * 16, placement.anchor.size);
  }
}

function look({ gpu, recipe, time }: Run, followed: Followed, place: number, placement: Placement): void {
  const { eid, name, sighting: last, ride } = followed;
  const { anchor } = placement;
  const isSound = hasPose(gpu, followed, placement, `${recipe.label} keeps its last pose "${name}"`);
  // With an anchor a placement's position is only the socket's offset, which cannot be compared with a whole one.
  const isComparable = isSound && (anchor ? ride?.gpu === gpu : !ride) && !followed.wasLost;
  followed.wasLost = !isSound;
  const sighting = sight(gpu.world, eid, isSound ? placement : (last ?? ORIGIN), isComparable ? last : undefined);
  followed.sighting = sighting;
  followed.ride = undefined;
  if (!anchor) return;
  const seconds = ride && sighting.isMeasured ? time.elapsed - ride.elapsed : 0;
  const frames = (ride?.frames ?? 0) + 1;
  followed.ride = { gpu, frames, elapsed: time.elapsed, perSecond: seconds > 0 ? 1 / seconds : 0 };
  const rides = ridesOf(gpu, recipe.owner).fit((place + 1) * 32);
  copyAnchor(recorderOf(gpu).encoder(), anchor, rides, place * 32 + (frames % 2) * 16);
}
