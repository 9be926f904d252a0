// One thread would take long over the hundreds of neighbours of a large particle, while the rest wait for it. A loop
// that only adds to `sums` can be split, so each large particle gets a team: a workgroup before the ordinary ones.

import { eachGroup, WORKGROUP_SIZE } from '../device/kernel.ts';
import { type Context, declareFields, failAt } from '../stages/code/context.ts';
import type { Nest } from '../stages/code/loops.wgsl.ts';
import type { Run } from '../stages/run.ts';
import { findAssignments } from '../wgsl/assignments.ts';
import { fieldName } from '../wgsl/names.ts';
import type { SearchLoop } from '../wgsl/snippet.ts';
import { MEMBERS_PER_TEAM, MOST_LARGE } from './layout.wgsl.ts';
import type { ListPlan } from './options.ts';

export const usesSums = ({ used }: Context, { sums }: ListPlan): boolean => sums.length > 0 && used.has('sums');

/** The loop that a team splits, if the stage has one. */
export const splitLoopOf = (context: Context, plan: ListPlan): SearchLoop | undefined =>
  plan.size && usesSums(context, plan) ? context.recipe.body.loops[0] : undefined;

/** Refuses what would come out differently once the loop is split. */
export function checkSums(context: Context): void {
  const { body } = context.recipe;
  const [loop] = body.loops;
  const fail = (place: number, message: string): never => failAt(context, body, body.tokens[place]?.line ?? 1, message);
  if (loop?.start !== 0 || loop.search !== 'neighbors') {
    fail(
      0,
      'a stage that uses `sums` has to begin with its loop over `neighbors`. Move this into the loop or after it.',
    );
  }
  const changes = findAssignments(body, 'me').map(({ start }) => start);
  const additions = findAssignments(body, 'sums').filter(({ operator }) => ['+=', '-=', '++', '--'].includes(operator));
  for (let place = loop.open; place < loop.close; place++) {
    const { text } = body.tokens[place];
    const isSum = text === 'sums' && body.tokens[place - 1].text !== '.';
    const isRead = isSum && !additions.some(({ start }) => start === place);
    if (isRead || changes.includes(place) || ['break', 'return'].includes(text)) {
      fail(
        place,
        `many threads may share this loop, so it can only add to \`sums\`. Move this use of \`${text}\` after it.`,
      );
    }
  }
}

/** The pairs of rows that fall to one thread of a team. Each thread has all of `most` to itself. */
export const overOwnPairs = ({ most }: ListPlan): Nest => ({
  open: `${most === undefined ? '' : `var tessera_budget = ${most}u;`}
let tessera_pairs = tessera_pairsOf(tessera_window);
for (var tessera_pair = tessera_member; tessera_pair < tessera_pairs; tessera_pair += ${WORKGROUP_SIZE}) {
var tessera_rows = tessera_rowsOfPair(tessera_window, tessera_pair);`,
  close: '}',
});

const teamwork = ({ sums }: ListPlan): string => /* wgsl */ `
var<workgroup> tessera_shares: array<Tessera_Sums, ${WORKGROUP_SIZE}>;

fn tessera_rowsOfPair(window: Tessera_Window, pair: i32) -> Tessera_Rows {
  let across = window.last.y - window.first.y + 1;
  var at = window.first.yz + vec2i(pair % across, pair / across);
  return tessera_nextRows(window, &at);
}

// Leaves the whole in the first share. The order is fixed, and so are the bits.
fn tessera_gatherSums(thread: u32) {
  tessera_shares[thread] = sums;
  for (var half = ${WORKGROUP_SIZE / 2}u; half > 0u; half /= 2u) {
    workgroupBarrier();
    if (thread < half) {
      ${sums.map(([name]) => `tessera_shares[thread].${fieldName(name)} += tessera_shares[thread + half].${fieldName(name)};`).join('\n      ')}
    }
  }
}`;

/** Each takes one particle. A loop over several would take registers from every ordinary thread. */
const teamsFor = ({ batch }: Run): number => Math.min(Math.ceil(batch.threads / MEMBERS_PER_TEAM), MOST_LARGE);

/** The first thread of a team then goes on in place of the particle's own. */
const withTeams = (teams: string, enter: string, rest: string): string => /* wgsl */ `
fn tessera_help(i: u32, thread: u32) {
  ${enter}
  tessera_sumShare(i32(thread));
}
${eachGroup(/* wgsl */ `
  var i = (group - ${teams}) * ${WORKGROUP_SIZE}u + thread;
  if (group < ${teams}) {
    if (group >= tessera_chunks[tessera_lists.large].x) { return; }
    i = tessera_chunks[tessera_lists.large + 1u + group].x;
    tessera_help(i, thread);
    tessera_gatherSums(thread);
    if (thread > 0u) { return; }
    sums = tessera_shares[0];
  } else if (tessera_chunks[tessera_listStart(i, tessera_lists.chunks)].x == tessera_LARGE) {
    return;
  }
  ${enter}
  ${rest}`)}`;

export function declareSums(context: Context, plan: ListPlan): string {
  if (!usesSums(context, plan)) return '';
  const variable = `\n${declareFields('Tessera_Sums', plan.sums)}\nvar<private> sums: Tessera_Sums;`;
  if (!plan.size) return variable;
  const teams = context.bindings.value('teams', 'u32', teamsFor);
  context.helpers = {
    threadsFor: (run) => teamsFor(run) * WORKGROUP_SIZE,
    entryPoint: (enter, rest) => withTeams(teams, enter, rest),
  };
  return variable + teamwork(plan);
}
