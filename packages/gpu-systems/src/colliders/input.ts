import { checkList, show, statePer } from '@tessera-ecs/core/internal';
import type { QueryTerm } from 'bitecs';
import type { Slice } from '../device/arena.ts';
import type { Gpu } from '../device/gpu.ts';
import type { Struct } from '../device/layout.ts';
import { type Owner, ownedBy } from '../device/owned.ts';
import { recorderOf } from '../device/recorder.ts';
import type { Context } from '../stages/code/context.ts';
import type { ColliderInput } from '../stages/options.ts';
import type { Recipe } from '../stages/recipe.ts';
import { colliderResources } from '../stages/resources/colliders.ts';
import { addVariant, joinVariants, type Run } from '../stages/run.ts';
import { namesUsed } from '../wgsl/usage.ts';
import { atlasOf } from './atlas.ts';
import { BODY_WORDS, DETAIL_WORD, isTank, placeOf } from './body.ts';
import { COLLIDER_UNIFORMS, declareBodies, TANK_WALLS, WALL_ROWS } from './body.wgsl.ts';
import { collidersOf } from './collider.ts';
import { declareNear } from './near.wgsl.ts';
import type { Accounts } from './push/accounts.ts';
import { NO_PUSHES, PUSHES } from './push/push.wgsl.ts';
import { twinKernel } from './push/twin.wgsl.ts';
import { declareSweep } from './sweep.wgsl.ts';
import { TREE } from './tree.wgsl.ts';
import { TRIANGLES } from './triangles.wgsl.ts';
import { WALLS } from './walls.wgsl.ts';
import { Watch } from './watch.ts';

/** A stage has a shader for each, beside that for planes and tanks alone, so that no world pays for what it lacks. */
const [WITH_TREE, WITH_TRIANGLES] = ['with a tree of colliders', 'with triangles'];
const WITH_TWINS = 'with bodies to push';

const countsAny = ({ world }: Gpu): boolean => [...collidersOf(world).values()].some(({ isCounted }) => isCounted);

const asksForGround = statePer(({ body, functions }: Recipe) => namesUsed([body, functions]).has('movingGround'));

const TEXELS = [{ texture: { sampleType: 'uint' } }, 'texture_2d<u32>'] as const;

/** What the stages of one world that share an input have in common. */
interface Shared {
  watch?: Watch;
  users: number;
  /** With the recorder's frame, which it lasts for. */
  sent?: { slice: Slice; recordedIn: number };
}

/**
 * Gives a stage's WGSL the colliders that match some terms, as in `[Wall, Not(Open)]`, or all of its world's.
 * Stages that share the value share its work.
 */
export function colliderInput(terms?: readonly QueryTerm[]): ColliderInput {
  const input = Object.freeze({ terms: [...checkList('The list of colliders', terms)] });
  const bad = input.terms.findIndex((term) => Object(term) !== term);
  if (bad >= 0) throw new Error(`The list of colliders holds ${show(input.terms[bad])}. Give the terms of a query.`);

  const sharedOf = statePer((_: Gpu): Shared => ({ users: 0 }));
  const useOf = ownedBy((gpu: Gpu, _: Owner) => {
    const shared = sharedOf(gpu);
    shared.users++;
    shared.watch ??= new Watch(gpu, input.terms);
    const destroy = (): void => {
      if (--shared.users > 0) return;
      shared.watch?.destroy();
      shared.watch = shared.sent = undefined;
    };
    return { watch: shared.watch, destroy };
  });
  const watchOf = ({ gpu, recipe }: Run): Watch => useOf(gpu, recipe.owner).watch;

  colliderResources.set(input, {
    variants: (gpu) =>
      [WITH_TREE, WITH_TRIANGLES].flatMap((need) => (countsAny(gpu) ? [need, joinVariants(need, WITH_TWINS)] : need)),
    warmUp: (gpu) => void (countsAny(gpu) && twinKernel(gpu)),
    prepare(run) {
      const watch = watchOf(run);
      watch.update(run.recipe.label, run.time.remaining + run.time.delta);
      if (watch.hasOnlyWalls && !(watch.isAnyMoving && asksForGround(run.recipe))) return;
      watch.table.upload();
      addVariant(run, watch.meshed.size > 0 ? WITH_TRIANGLES : WITH_TREE);
      if (!watch.accounts?.size) return;
      watch.accounts.advance(run.time);
      addVariant(run, WITH_TWINS);
    },
    declare: (context) => declareColliders(context, watchOf, (run) => sendUniforms(run.gpu, sharedOf(run.gpu))),
  });
  return input;
}

function declareColliders(context: Context, watchOf: (run: Run) => Watch, uniformsOf: (run: Run) => Slice): string {
  const { bindings, variant = '' } = context;
  const hasTriangles = variant.includes(WITH_TRIANGLES);
  const twins = variant.includes(WITH_TWINS);
  const has = { triangles: hasTriangles, tree: hasTriangles || variant.includes(WITH_TREE), twins };
  const pushes = twins && context.used.has('pushOff');
  if (pushes) {
    const lend = (run: Run): GPUBuffer => (watchOf(run).accounts as Accounts).lend();
    bindings.bind('tessera_accounts', ['read_write', 'array<Tessera_Account>'], lend, 'buffer for `pushOff`');
    context.leave.push('tessera_handOver();');
  }
  bindings.uniform('tessera_colliders', COLLIDER_UNIFORMS, uniformsOf, '`colliders`');
  if (has.tree) bindings.bind('tessera_bodies', TEXELS, (run) => watchOf(run).table.texels.view as GPUTextureView);
  if (has.triangles) bindings.bind('tessera_atlas', TEXELS, ({ gpu }) => atlasOf(gpu).texels.view as GPUTextureView);
  return [
    `const hasOnlyWalls = ${!has.tree};`,
    declareBodies(has),
    pushes ? PUSHES : NO_PUSHES,
    WALLS,
    has.tree ? TREE : '',
    has.triangles ? TRIANGLES : '',
    declareNear(has),
    declareSweep(has),
  ].join('\n');
}

const offsetsOf = statePer(({ fields }: Struct) =>
  Object.fromEntries(fields.map(({ name, offset }) => [name, offset])),
);

function sendUniforms(gpu: Gpu, shared: Shared): Slice {
  const recorder = recorderOf(gpu);
  if (shared.sent?.recordedIn === recorder.frame) return shared.sent.slice;
  const { table, boundless, topSpeed, since, isAnyMoving } = shared.watch as Watch;
  const slice = recorder.arena.allocate(COLLIDER_UNIFORMS.words);
  const { views, start } = slice;
  const at = offsetsOf(COLLIDER_UNIFORMS);
  const wallWords = WALL_ROWS * 4;
  let count = 0;
  for (const body of boundless) {
    const from = placeOf(body) * BODY_WORDS;
    const [first, more] = [
      table.data.u.subarray(from, from + wallWords),
      table.data.u.subarray(from + wallWords, from + BODY_WORDS),
    ];
    for (const wall of isTank(body) ? TANK_WALLS : [0]) {
      views.u.set(first, start + at.rows + count * wallWords);
      views.f[start + at.rows + count * wallWords + DETAIL_WORD] = wall;
      views.u.set(more, start + at.more + count++ * more.length);
    }
  }
  views.u[start + at.count] = count;
  views.u.set([table.firstNodeTexel, table.nodeCount, Number(isAnyMoving)], start + at.firstNodeTexel);
  views.f.set([topSpeed, since], start + at.topSpeed);
  shared.sent = { slice, recordedIn: recorder.frame };
  return slice;
}
