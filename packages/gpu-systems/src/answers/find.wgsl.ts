import { defineKernel, eachThread, type KernelSource } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';
import type { Space } from '../grid/buckets.ts';
import { ENTRIES } from '../grid/entries.wgsl.ts';
import { locateCode, searchCode } from '../grid/spaces/spaces.ts';
import { GRID_UNIFORMS } from '../grid/uniforms.ts';

export const KINDS = { sphere: 0, box: 1, nearest: 2 };

/** A question is the centre and the radius; half the box and the kind; and the box's rotation. */
export const QUESTION = { kind: 7, words: 12 };

/**
 * The answers start with two counts. Then each question has the nearest's squared distance and id, and after those
 * come the records of what spheres and boxes hold.
 */
export const ANSWERS = { found: 0, wide: 1, words: 2 };
export const NEAREST = { squared: 0, id: 1, words: 2 };
export const FOUND = { question: 0, id: 1, words: 2 };

/** In place of a squared distance, whose bits sort as the numbers do. */
export const NOBODY = 0xffffffff;

export const FIND_UNIFORMS = /* @__PURE__ */ defineStruct({
  questions: 'u32',
  /** How many records there is room for. */
  capacity: 'u32',
  /** The most entries that a question's own thread goes through. */
  budget: 'u32',
  cellEdge: 'f32',
  /** Those that share a wide question. */
  threads: 'u32',
  breaksTies: 'u32',
});

const SHARED = /* wgsl */ `
struct Question { center: vec3f, radius: f32, half: vec3f, kind: f32, rotation: vec4f }

const NOBODY = ${NOBODY}u;

fn nearestOf(index: u32) -> u32 { return ${ANSWERS.words}u + index * ${NEAREST.words}u; }

fn isInBox(question: Question, offset: vec3f) -> bool {
  let axis = question.rotation.xyz;
  return all(abs(offset + 2.0 * cross(axis, cross(axis, offset) - question.rotation.w * offset)) <= question.half);
}

// The count goes on rising when there is no room, which tells how much is needed.
fn record(index: u32, id: u32) {
  let place = atomicAdd(&answers[${ANSWERS.found}], 1u);
  if (place >= find.capacity) { return; }
  let start = nearestOf(find.questions) + place * ${FOUND.words}u;
  atomicStore(&answers[start + ${FOUND.question}u], index);
  atomicStore(&answers[start + ${FOUND.id}u], id);
}

// Records an entry that the question holds, or else returns the nearer of it and the nearest so far.
fn visit(index: u32, question: Question, radius: f32, entry: vec4u, nearest: vec2u) -> vec2u {
  let offset = tessera_offset(bitcast<vec3f>(entry.xyz) - question.center);
  let squared = dot(offset, offset);
  let bits = bitcast<u32>(squared);
  if (!(squared < radius * radius) || bits > nearest.x) { return nearest; }
  let id = ids[entry.w];
  if (question.kind == ${KINDS.nearest}) { return vec2u(bits, select(id, min(id, nearest.y), bits == nearest.x)); }
  if (question.kind == ${KINDS.sphere} || isInBox(question, offset)) { record(index, id); }
  return nearest;
}
`;

const finding = (label: string, space: Space, main: string): KernelSource => ({
  label,
  uniforms: { tessera_grid: GRID_UNIFORMS, find: FIND_UNIFORMS },
  bindings: {
    questions: ['read', 'array<Question>'],
    entries: ['read', ENTRIES],
    starts: ['read', 'array<u32>'],
    ids: ['read', 'array<u32>'],
    wide: ['read_write', 'array<u32>'],
    answers: ['read_write', 'array<atomic<u32>>'],
  },
  code: locateCode(space) + searchCode(space) + SHARED + main,
});

/** Finding where a row's entries are takes about as long as looking at so many. */
const ROW_COST = 8;

const SEARCH_ALONE = /* wgsl */ `
fn rangesOf(window: Tessera_Window, y: i32, z: i32) -> vec4u {
  let buckets = tessera_row(window, y, z);
  return vec4u(starts[buckets.x], starts[buckets.y], starts[buckets.z], starts[buckets.w]);
}

fn pay(window: Tessera_Window, budget: ptr<function, u32>) -> bool {
  let rows = vec2f(window.last.yz - window.first.yz + 1);
  if (rows.x * rows.y * ${ROW_COST} > f32(*budget)) { return false; }
  for (var z = window.first.z; z <= window.last.z; z++) {
    for (var y = window.first.y; y <= window.last.y; y++) {
      let ranges = rangesOf(window, y, z);
      let cost = ${ROW_COST}u + ranges.y - ranges.x + ranges.w - ranges.z;
      if (cost > *budget) { return false; }
      *budget -= cost;
    }
  }
  return true;
}

fn search(index: u32, question: Question, radius: f32, window: Tessera_Window) -> vec2u {
  var nearest = vec2u(NOBODY);
  for (var z = window.first.z; z <= window.last.z; z++) {
    for (var y = window.first.y; y <= window.last.y; y++) {
      let ranges = rangesOf(window, y, z);
      for (var k = ranges.x; k < ranges.y; k++) { nearest = visit(index, question, radius, entries[k], nearest); }
      for (var k = ranges.z; k < ranges.w; k++) { nearest = visit(index, question, radius, entries[k], nearest); }
    }
  }
  return nearest;
}
${eachThread(/* wgsl */ `
  if (i >= find.questions) { return; }
  let question = questions[i];
  var budget = find.budget;
  var nearest = vec2u(NOBODY);
  // The nearest is usually close, so its search starts at one cell and widens until it finds any.
  var radius = select(question.radius, find.cellEdge, question.kind == ${KINDS.nearest});
  for (var tried = 0.0; nearest.x == NOBODY && tried < question.radius; radius *= 2.0) {
    tried = min(radius, question.radius);
    let window = tessera_sphere(question.center.xyz, tried);
    if (!pay(window, &budget)) {
      wide[atomicAdd(&answers[${ANSWERS.wide}], 1u)] = i;
      break;
    }
    nearest = search(i, question, tried, window);
  }
  atomicStore(&answers[nearestOf(i) + ${NEAREST.squared}u], nearest.x);
  atomicStore(&answers[nearestOf(i) + ${NEAREST.id}u], nearest.y);`)}`;

/** A thread for each question searches the grid. Those that are beyond the budget it lists as wide. */
export const findKernel = /* @__PURE__ */ defineKernel((space: Space) =>
  finding('answer questions', space, SEARCH_ALONE),
);

const SEARCH_TOGETHER = eachThread(/* wgsl */ `
  let stored = starts[tessera_grid.buckets];
  if (i >= min(find.threads, stored)) { return; }
  let count = atomicLoad(&answers[${ANSWERS.wide}]);
  for (var turn = 0u; turn < count; turn++) {
    // Workgroups start at different questions, so that they seldom wait for the same word.
    let index = wide[(turn + group) % count];
    let question = questions[index];
    if (find.breaksTies == 1u && question.kind != ${KINDS.nearest}) { continue; }
    let least = atomicLoad(&answers[nearestOf(index) + ${NEAREST.squared}u]);
    var nearest = vec2u(least, NOBODY);
    for (var k = i; k < stored; k += find.threads) { nearest = visit(index, question, question.radius, entries[k], nearest); }
    if (nearest.x < least) { atomicMin(&answers[nearestOf(index) + ${NEAREST.squared}u], nearest.x); }
    if (find.breaksTies == 1u && nearest.y != NOBODY) { atomicMin(&answers[nearestOf(index) + ${NEAREST.id}u], nearest.y); }
  }`);

/**
 * All threads go through the whole table for each wide question. An atomic has no room for both a distance and an id,
 * so a second run with `breaksTies` finds the lowest id at the least distance.
 */
export const findWideKernel = /* @__PURE__ */ defineKernel((space: Space) =>
  finding('answer wide questions', space, SEARCH_TOGETHER),
);
