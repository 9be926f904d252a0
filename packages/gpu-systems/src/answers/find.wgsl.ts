import { defineKernel, eachThread, type KernelSource } from '../device/kernel.ts';
import { defineStruct } from '../device/layout.ts';
import type { Space } from '../grid/buckets.ts';
import { ENTRIES } from '../grid/entries.wgsl.ts';
import { locateCode, searchCode } from '../grid/spaces/spaces.ts';
import { GRID_UNIFORMS } from '../grid/uniforms.ts';

/** From `nearest` on, the answer is one particle. */
export const KINDS = { sphere: 0, box: 1, frustum: 2, nearest: 3, ray: 4 };

/**
 * A question is three quads: a centre and a radius, a vector and the kind, and `more`. For a box the last two are half
 * its size and its rotation. A ray has its direction and its length there, and a frustum the quad where its planes start.
 */
export const QUESTION = { kind: 7, more: 8, words: 12 };

/**
 * The answers start with two counts. Then each question has the nearest's measure and id, and after those come the
 * records of what shapes hold. The measure is the squared distance, or the distance along a ray.
 */
export const ANSWERS = { found: 0, wide: 1, words: 2 };
export const NEAREST = { measure: 0, id: 1, words: 2 };
export const FOUND = { question: 0, id: 1, words: 2 };

/** In place of a measure, whose bits sort as the numbers do. */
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
struct Question { center: vec3f, radius: f32, vector: vec3f, kind: f32, more: vec4f }

fn questionAt(index: u32) -> Question {
  let first = questions[index * 3u];
  let second = questions[index * 3u + 1u];
  return Question(first.xyz, first.w, second.xyz, second.w, questions[index * 3u + 2u]);
}

const NOBODY = ${NOBODY}u;

fn nearestOf(index: u32) -> u32 { return ${ANSWERS.words}u + index * ${NEAREST.words}u; }

fn isInBox(question: Question, offset: vec3f) -> bool {
  let axis = question.more.xyz;
  return all(abs(offset + 2.0 * cross(axis, cross(axis, offset) - question.more.w * offset)) <= question.vector);
}

fn isInFrustum(question: Question, point: vec3f) -> bool {
  for (var face = 0u; face < 6u; face++) {
    if (dot(questions[u32(question.more.x) + face], vec4f(point, 1.0)) < 0.0) { return false; }
  }
  return true;
}

fn measureOnRay(question: Question, point: vec3f) -> u32 {
  let offset = point - question.center;
  let along = max(dot(offset, question.vector), 0.0);
  let aside = offset - question.vector * along;
  let isHit = dot(aside, aside) < question.radius * question.radius && along <= question.more.x;
  // Without the sign that a zero may have.
  return select(NOBODY, bitcast<u32>(along) & 0x7fffffffu, isHit);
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
  let point = bitcast<vec3f>(entry.xyz);
  if (question.kind == ${KINDS.frustum}) {
    if (isInFrustum(question, point)) { record(index, ids[entry.w]); }
    return nearest;
  }
  let offset = tessera_offset(point - question.center);
  let squared = dot(offset, offset);
  var bits = select(NOBODY, bitcast<u32>(squared), squared < radius * radius);
  if (question.kind == ${KINDS.ray}) { bits = measureOnRay(question, point); }
  if (bits == NOBODY || bits > nearest.x) { return nearest; }
  let id = ids[entry.w];
  if (question.kind >= ${KINDS.nearest}) { return vec2u(bits, select(id, min(id, nearest.y), bits == nearest.x)); }
  if (question.kind == ${KINDS.sphere} || isInBox(question, offset)) { record(index, id); }
  return nearest;
}
`;

const finding = (label: string, space: Space, main: string): KernelSource => ({
  label,
  uniforms: { tessera_grid: GRID_UNIFORMS, find: FIND_UNIFORMS },
  bindings: {
    questions: ['read', 'array<vec4f>'],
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

/** The stretch of a ray that can meet what a grid stores. It starts behind the origin, where a hit counts as at 0. */
const clipRay = (space: Space): string => /* wgsl */ `
fn clipRay(question: Question) -> vec2f {
  var stretch = vec2f(-question.radius, question.more.x);
  let origin = tessera_grid.axes * tessera_fromPose(question.center) - tessera_grid.low;
  let direction = tessera_grid.axes * question.vector;
  let margin = question.radius + tessera_grid.slack + 1e-5 * dot(abs(origin) + tessera_grid.size, vec3f(1.0));
  for (var axis = 0; axis < ${space === 'endless' ? 0 : 3}; axis++) {
    if (tessera_grid.wraps[axis] > 0.0) { continue; }
    let pace = select(direction[axis], 1e-18, abs(direction[axis]) < 1e-18);
    let faces = (vec2f(-margin, tessera_grid.size[axis] + margin) - origin[axis]) / pace;
    stretch = vec2f(max(stretch.x, min(faces.x, faces.y)), min(stretch.y, max(faces.x, faces.y)));
  }
  return stretch;
}`;

const SEARCH_ALONE = /* wgsl */ `
// In place of the nearest, from a thread whose budget has run out.
const GAVE_UP = vec2u(NOBODY, 0u);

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

fn search(index: u32, question: Question, radius: f32, window: Tessera_Window, soFar: vec2u) -> vec2u {
  var nearest = soFar;
  for (var z = window.first.z; z <= window.last.z; z++) {
    for (var y = window.first.y; y <= window.last.y; y++) {
      let ranges = rangesOf(window, y, z);
      for (var k = ranges.x; k < ranges.y; k++) { nearest = visit(index, question, radius, entries[k], nearest); }
      for (var k = ranges.z; k < ranges.w; k++) { nearest = visit(index, question, radius, entries[k], nearest); }
    }
  }
  return nearest;
}

fn searchAround(index: u32, question: Question) -> vec2u {
  var budget = find.budget;
  var nearest = vec2u(NOBODY);
  // The nearest is usually close, so its search starts at one cell and widens until it finds any.
  var radius = select(question.radius, find.cellEdge, question.kind == ${KINDS.nearest});
  for (var tried = 0.0; nearest.x == NOBODY && tried < question.radius; radius *= 2.0) {
    tried = min(radius, question.radius);
    let window = tessera_sphere(question.center.xyz, tried);
    if (!pay(window, &budget)) { return GAVE_UP; }
    nearest = search(index, question, tried, window, nearest);
  }
  return nearest;
}

// Searches a sphere around each stride of the ray, until no later one can hold an earlier hit.
fn searchAlong(index: u32, question: Question) -> vec2u {
  let stretch = clipRay(question);
  let half = max(find.cellEdge, question.radius);
  let reach = length(vec2f(half, question.radius));
  var budget = find.budget;
  var nearest = vec2u(NOBODY);
  for (var stride = 0.0; stretch.x + stride * 2.0 * half <= stretch.y; stride += 1.0) {
    let middle = stretch.x + (stride * 2.0 + 1.0) * half;
    let rounding = 1e-6 * (dot(abs(question.center), vec3f(1.0)) + abs(middle));
    let window = tessera_sphere(question.center + question.vector * middle, reach + rounding);
    // A stride through no cell has its cost too, or the walk might never end.
    if (budget < ${ROW_COST}u) { return GAVE_UP; }
    budget -= ${ROW_COST}u;
    if (!pay(window, &budget)) { return GAVE_UP; }
    nearest = search(index, question, question.radius, window, nearest);
    if (nearest.x != NOBODY && bitcast<f32>(nearest.x) <= middle + half) { break; }
  }
  return nearest;
}
${eachThread(/* wgsl */ `
  if (i >= find.questions) { return; }
  let question = questionAt(i);
  var nearest = vec2u(NOBODY);
  if (question.kind == ${KINDS.ray}) { nearest = searchAlong(i, question); } else { nearest = searchAround(i, question); }
  if (all(nearest == GAVE_UP)) {
    wide[atomicAdd(&answers[${ANSWERS.wide}], 1u)] = i;
    nearest.y = NOBODY;
  }
  atomicStore(&answers[nearestOf(i) + ${NEAREST.measure}u], nearest.x);
  atomicStore(&answers[nearestOf(i) + ${NEAREST.id}u], nearest.y);`)}`;

/** A thread for each question searches the grid. Those that are beyond the budget it lists as wide. */
export const findKernel = /* @__PURE__ */ defineKernel((space: Space) =>
  finding('answer questions', space, clipRay(space) + SEARCH_ALONE),
);

const SEARCH_TOGETHER = eachThread(/* wgsl */ `
  let stored = starts[tessera_grid.buckets];
  if (i >= min(find.threads, stored)) { return; }
  let count = atomicLoad(&answers[${ANSWERS.wide}]);
  for (var turn = 0u; turn < count; turn++) {
    // Workgroups start at different questions, so that they seldom wait for the same word.
    let index = wide[(turn + group) % count];
    let question = questionAt(index);
    if (find.breaksTies == 1u && question.kind < ${KINDS.nearest}) { continue; }
    let least = atomicLoad(&answers[nearestOf(index) + ${NEAREST.measure}u]);
    var nearest = vec2u(least, NOBODY);
    for (var k = i; k < stored; k += find.threads) { nearest = visit(index, question, question.radius, entries[k], nearest); }
    if (nearest.x < least) { atomicMin(&answers[nearestOf(index) + ${NEAREST.measure}u], nearest.x); }
    if (find.breaksTies == 1u && nearest.y != NOBODY) { atomicMin(&answers[nearestOf(index) + ${NEAREST.id}u], nearest.y); }
  }`);

/**
 * All threads go through the whole table for each wide question. An atomic has no room for both a distance and an id,
 * so a second run with `breaksTies` finds the lowest id at the least distance.
 */
export const findWideKernel = /* @__PURE__ */ defineKernel((space: Space) =>
  finding('answer wide questions', space, SEARCH_TOGETHER),
);
