import { ORIGIN, type Pose, readClock, readPose, type Sighting, sight, statePer } from '@tessera-ecs/core/internal';
import { mat4n, vec3n } from 'wgpu-matrix';
import { hasPose } from '../../anchors/placement.ts';
import type { Gpu } from '../../device/gpu.ts';
import { viewsOf, writeStruct } from '../../device/layout.ts';
import { BOUNDLESS } from '../design/pattern.ts';
import { changeDeformable, type Deformable, KIND_NAMES } from '../record.ts';
import type { Store } from '../store.ts';
import { GARMENT, START, STEP } from './layout.wgsl.ts';
import { findLeap, NO_LEAP } from './leap.ts';

/** Half of the density of air, times the drag of a plate. */
const AIR = 0.72;
/** A tether gives by this much, so that it bears nothing while the links hold. */
const SLACK = 1.005;
/** A soft body's bulk modulus, as a multiple of Young's, and at least in pascals. */
const [BULK, LEAST_BULK] = [50, 1.5e6];

const BONE_WORDS = 12;

const boneCountOf = ({ skin, to }: Deformable): number => skin?.boneCount ?? (to ? 2 : 1);

/** How each was last seen. It goes with the columns, so whatever loses those starts afresh. */
interface Seen {
  sighting: Sighting;
  bones: Float32Array;
}

const seenOf = statePer((_: Store) => new WeakMap<Deformable, Seen>());

/** The matrices that take its mesh to the world. */
function readBones({ world, skin, to, figure }: Deformable, { position, rotation }: Pose): ArrayLike<number> {
  if (skin) return skin.read();
  const own = mat4n.setTranslation(mat4n.fromQuat(rotation), position);
  if (!to) return own;
  const end = vec3n.transformQuat(figure.positions.subarray(-3), rotation);
  return [...own, ...mat4n.setTranslation(own, vec3n.subtract(readPose(world, to.eid).position, end))];
}

/** As three rows each, from an origin. Gives whether all are finite. */
function writeBones(rows: Float32Array, matrices: ArrayLike<number>, origin: number[]): boolean {
  let sum = 0;
  for (let at = 0, from = 0; at < rows.length; from += 16) {
    for (let row = 0; row < 3; row++) {
      for (let column = 0; column < 3; column++) sum += rows[at++] = matrices[from + 4 * column + row];
      sum += rows[at++] = matrices[from + 12 + row] - origin[row];
    }
  }
  return Number.isFinite(sum);
}

/** Hinges come first, and are skipped where they do nothing. */
export const firstRoundOf = ({ material, pattern }: Deformable): number =>
  material.bend > 0 ? 0 : pattern.hingeRounds;

function describe(deformable: Deformable) {
  const { kind, first, count, pattern, material } = deformable;
  const { density, stiffness, bend, thickness, wind, maxDistance, backstop, keepShape } = material;
  const stretch = kind === 'softBody' ? 1 / stiffness : material.stretch;
  return {
    first,
    count,
    firstRound: firstRoundOf(deformable),
    firstLinkRound: pattern.firstLinkRound,
    roundCount: pattern.roundCount,
    substeps: material.substeps,
    stretch: Math.min(stretch * density, BOUNDLESS),
    shear: Math.min(material.shear * density, BOUNDLESS),
    limpness: Math.min(density / bend, BOUNDLESS),
    squeeze: density / Math.max(BULK * stiffness, LEAST_BULK),
    gravity: material.gravity,
    damping: material.damping,
    wind,
    air: wind.some(Boolean) ? (AIR / density) * (kind === 'rope' ? thickness : 1) : 0,
    radius: thickness / 2,
    friction: material.friction,
    paint: [maxDistance, backstop, keepShape],
    slack: stretch === 0 ? SLACK : 0,
    mostJolt: material.maxAcceleration * STEP,
    isHeld: Number(pattern.hasPins || maxDistance < BOUNDLESS || keepShape > 0),
  };
}

/** A rope whose end has lost its entity lets go. */
export function dropLooseEnds(list: Iterable<Deformable>): void {
  for (const rope of list) {
    if (!rope.to?.pose.isRemoved) continue;
    rope.to = undefined;
    changeDeformable('A rope', rope, {}, { ...rope.holding, holdsEnd: false, joints: undefined, weights: undefined });
  }
}

/** Sends each deformable's numbers and bones for this frame, of which a share of the time is `dropped`. */
export function sendGarments(gpu: Gpu, store: Store, dropped: number): void {
  const { world, device } = gpu;
  const { list, buffers, patterns, unborn } = store;
  const garments = viewsOf(new ArrayBuffer(list.length * GARMENT.words * 4));
  const bones = new Float32Array(list.reduce((sum, each) => sum + boneCountOf(each), 0) * BONE_WORDS);
  const [seenBy, { delta }] = [seenOf(store), readClock(world)];
  let firstBone = 0;
  for (const [k, deformable] of list.entries()) {
    const last = unborn.has(deformable) ? undefined : seenBy.get(deformable);
    const rows = bones.subarray(firstBone * BONE_WORDS, (firstBone + boneCountOf(deformable)) * BONE_WORDS);
    const pose = readPose(world, deformable.eid);
    let now = sight(world, deformable.eid, pose, last?.sighting);
    const areBonesSound = writeBones(rows, readBones(deformable, now), now.position);
    const placement = areBonesSound
      ? pose
      : { ...pose, position: [Number.NaN, 0, 0] as Pose['position'], fault: 'its pose, or a bone, is not finite.' };
    if (
      hasPose(
        gpu,
        deformable,
        placement,
        `The ${KIND_NAMES[deformable.kind]} of entity ${deformable.eid} stays where it was`,
      )
    ) {
      unborn.delete(deformable);
    } else {
      now = last?.sighting ?? sight(world, deformable.eid, ORIGIN);
      rows.fill(0).set(last?.bones.subarray(0, rows.length) ?? []);
    }
    seenBy.set(deformable, { sighting: now, bones: rows });

    const values = describe(deformable);
    const mostSpin = Math.sqrt(deformable.material.maxAcceleration / deformable.pattern.reach);
    const leap = last && findLeap(last.sighting, now, delta, values.isHeld ? { dropped, mostSpin } : undefined);
    const motion = {
      ...(leap ?? NO_LEAP),
      origin: now.position,
      pattern: patterns.get(deformable.pattern) as number,
      firstBone,
      start: leap ? START.carried : last ? START.asItWas : START.afresh,
    };
    writeStruct(GARMENT, Object.assign(values, motion), garments, k * GARMENT.words);
    firstBone += boneCountOf(deformable);
  }
  device.queue.writeBuffer(buffers.garments.fit(garments.u.byteLength), 0, garments.u);
  device.queue.writeBuffer(buffers.bones.fit(bones.byteLength), 0, bones);
}
