import { type Column, statePer } from '@tessera-ecs/core/internal';
import { recallColumns } from '../columns/loans.ts';
import { prefixKernel, totalKernel } from '../columns/scan.wgsl.ts';
import type { Gpu } from '../device/gpu.ts';
import type { GridFrame } from '../grid/frame.ts';
import { buildOf } from '../stages/build.ts';
import { type Recipe, resourcesOf } from '../stages/recipe.ts';
import type { Resource } from '../stages/resources/resource.ts';
import { namesUsed } from '../wgsl/usage.ts';
import { borrowKernel } from './carry.wgsl.ts';
import { listExpander } from './follow.wgsl.ts';
import { declareInOrder } from './in-order.wgsl.ts';
import { type Cargo, giveBackOf, type Keeper } from './keeper.ts';
import { findLargeKernel } from './large.wgsl.ts';
import { makeListsKernel } from './make.wgsl.ts';
import type { ListPlan } from './options.ts';
import { bitsAt } from './packing.ts';
import { checkSums, declareSums, usesSums } from './sums.wgsl.ts';

/** A stage that follows no list runs in cell order only while the particles are in it anyway. */
const IN_ORDER = 'in cell order';

const followsLists = ({ body, functions, resources }: Recipe): boolean =>
  [...body.loops, ...functions.loops].some(({ search }) => search === 'neighbors') &&
  !resources.searches.all.some(({ name }) => name === 'neighbors');

/** Whether it can do without the columns: it reaches no particle by its slot, and changes no list but by moving. */
function keepsToItself(recipe: Recipe, { size }: ListPlan): boolean {
  const { body, functions, resources } = recipe;
  return (
    (!recipe.grid || followsLists(recipe)) &&
    !resourcesOf(recipe).some(
      (resource) => resource.readsParticles || (resource !== resources.events && resource.needs?.length),
    ) &&
    !resources.writes.changes?.some(({ column }) => column === size) &&
    !namesUsed([body, functions]).has('kill')
  );
}

/** Cell order takes some bindings, which a stage with many of its own does not have to spare. */
function fitsInOrder(gpu: Gpu, recipe: Recipe): boolean {
  try {
    buildOf(gpu, recipe, undefined, IN_ORDER);
    return true;
  } catch {
    return false;
  }
}

/** What a group's lists give one of its stages. */
export function listResource(cargo: Cargo, keeperOf: (gpu: Gpu) => Keeper): Resource {
  const { plan } = cargo;
  const habitsOf = statePer((recipe: Recipe) => ({
    follows: followsLists(recipe),
    isAlone: keepsToItself(recipe, plan),
  }));
  const fitsOn = statePer((gpu: Gpu) => statePer((recipe: Recipe) => fitsInOrder(gpu, recipe)));
  return {
    variants(gpu, recipe) {
      const { follows, isAlone } = habitsOf(recipe);
      return !follows && isAlone && fitsOn(gpu)(recipe) ? [IN_ORDER] : [];
    },
    warmUp(gpu, recipe, space) {
      if (!habitsOf(recipe).follows) return;
      totalKernel(gpu, true);
      prefixKernel(gpu, true, true);
      borrowKernel(gpu, plan.packing.shape);
      giveBackOf(gpu, cargo);
      makeListsKernel(gpu, space, plan.sizeLane);
      if (plan.size) findLargeKernel(gpu, plan.sizeLane);
    },
    prepare(run) {
      const { follows, isAlone } = habitsOf(run.recipe);
      const keeper = keeperOf(run.gpu);
      plan.standIns?.ready(run.gpu);
      if (!isAlone || !keeper.isHolding) recallColumns(run.gpu);
      else if (follows) run.grid = keeper.frame;
      else if (fitsOn(run.gpu)(run.recipe)) run.variant = IN_ORDER;
      else recallColumns(run.gpu);
    },
    plan(context) {
      const { recipe } = context;
      const { follows, isAlone } = habitsOf(recipe);
      // As soon as a stage is added, so that `warmUp` knows all that has to be given back.
      if (follows || isAlone) for (const { column } of recipe.resources.writes.changes ?? []) cargo.written.add(column);
      if (!follows && !context.variant?.includes(IN_ORDER)) return;
      const own = (column: Column): string | undefined => {
        const place = plan.packing.places.get(column);
        return place && `bitcast<${column.type}>(${bitsAt(`tessera_myPlane${place.plane}()`, place)})`;
      };
      context.borrowed = { grid: plan.grid, own };
      if (!follows) return;
      if (recipe.grid !== plan.grid) {
        throw new Error(
          `${recipe.label} follows its group's lists, which are of grid ${plan.grid.eid}. Give it that \`grid\`.`,
        );
      }
      if (usesSums(context, plan)) checkSums(context);
      context.neededFields.add('position');
      context.offeredLoops.set('neighbors', (snippet) => listExpander(context, plan, snippet));
      context.before.push(({ gpu, grid }) => keeperOf(gpu).ready(grid as GridFrame));
    },
    declare(context) {
      if (!context.borrowed) return '';
      const { follows, isAlone } = habitsOf(context.recipe);
      if (!isAlone) context.after.unshift(({ gpu }) => recallColumns(gpu));
      return declareInOrder(context, cargo, keeperOf, follows) + (follows ? declareSums(context, plan) : '');
    },
  };
}
