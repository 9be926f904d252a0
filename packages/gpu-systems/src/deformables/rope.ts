import { checkEntity, checkOptions, ensurePose, movementOf } from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import type { Design } from './design/design.ts';
import { checkPositions } from './design/figure.ts';
import { createMemo } from './design/memo.ts';
import { designStrand } from './design/strand.ts';
import { COMMON_OPTIONS, type DeformableOptions, USUAL_MATERIAL } from './options.ts';
import { addDeformable, changeDeformable, deformableOf, type Plan } from './record.ts';
import { startSolver } from './solver/solver.ts';

/** What is left out stays as it is. */
export interface RopeChanges extends DeformableOptions {
  /** The entity whose position holds the last point. `null`, or its removal, lets go. */
  to?: EntityId | null;
  /** The strain that a pull of one newton gives. Default: 0, which is rigid. */
  stretch?: number;
  /** The flexural rigidity, in N·m². Default: 0, as of a chain. */
  bend?: number;
}

/** A rope needs only its `points`. The first is pinned, unless `pinned` says otherwise. */
export interface RopeOptions extends RopeChanges {
  /** Its shape at rest, with three numbers a point. */
  points: ArrayLike<number>;
}

const OWN_OPTIONS = ['to', 'stretch', 'bend'];

const strands = /* @__PURE__ */ createMemo<Design>();

function checkEnd(caller: string, world: World, to: EntityId | null | undefined): Plan['to'] {
  if (to === undefined || to === null) return undefined;
  checkEntity(`${caller}: to`, world, to);
  ensurePose(world, to);
  return { eid: to, pose: movementOf(world, to) };
}

/** Makes an entity a rope, a chain, a tail or a strand of hair, which hangs from its pose. */
export function addRope(world: World, eid: EntityId, options: RopeOptions): EntityId {
  checkEntity('addRope', world, eid);
  checkOptions('addRope', options, ['points', ...OWN_OPTIONS, ...COMMON_OPTIONS]);
  const positions = checkPositions('addRope: points', options.points);
  const design = strands([positions], () => designStrand('addRope: points', positions));
  const to = checkEnd('addRope', world, options.to);
  const material = { ...USUAL_MATERIAL, density: 0.1, thickness: 0.02 };
  const holding = { pinned: Uint32Array.of(0), holdsEnd: to !== undefined };
  addDeformable('addRope', world, eid, design, { kind: 'rope', material, holding, to }, options);
  startSolver(world);
  return eid;
}

/** Changes any option but `points`. The rope keeps its shape and its speed. */
export function setRope(world: World, eid: EntityId, changes: RopeChanges): void {
  const rope = deformableOf('setRope', world, eid, 'rope');
  checkOptions('setRope', changes, [...OWN_OPTIONS, ...COMMON_OPTIONS]);
  const to = changes.to === undefined ? rope.to : checkEnd('setRope', world, changes.to);
  changeDeformable(
    'setRope',
    rope,
    changes,
    !to === !rope.to ? rope.holding : { ...rope.holding, holdsEnd: to !== undefined },
  );
  rope.to = to;
  startSolver(world);
}
