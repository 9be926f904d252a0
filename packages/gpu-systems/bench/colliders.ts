import { addEntity, removeComponent, type World } from 'bitecs';
import {
  addCollider,
  addColliderStage,
  addEmitter,
  addFluidStage,
  addMotion,
  addMotionStage,
  createPool,
  disposeWorld,
  emitBurst,
  getComponents,
  setPose,
  type TriangleMesh,
  takeImpulse,
  tesseraSystem,
} from 'tessera-ecs';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { seededRandom } from '../test/support/random.ts';
import { checkClose, createBenchWorld, MILLION, runFrame, timeStage } from './cloud.ts';
import { isSoftware, median, type Row } from './harness.ts';
import { timeMainThread } from './mirror.ts';
import { MOVING, measure } from './ready-made-support.ts';
import { fillTank } from './tank.ts';

const WATER = { count: MILLION, layers: 16, spacing: 0.1, cellSize: 0.2, attributes: { density: 'f32' } } as const;
/** The edge of that water's tank. */
const WIDTH = isSoftware ? 0.4 : 25.6;
const TRIANGLES = isSoftware ? 2000 : 250_000;

async function runFrames(world: World, frames: number): Promise<void> {
  for (let frame = 0; frame < (isSoftware ? 2 : frames); frame++) await runFrame(world);
}

/** A closed room of about so many triangles. Most are in its floor, which rolls by 5 cm below y = 0. */
function buildRoom(triangles: number, width: number, height: number): TriangleMesh {
  const cuts = Math.round(Math.sqrt(triangles / 2));
  const [positions, indices]: number[][] = [[], []];
  const addSquare = (a: number, b: number, c: number, d: number): number => indices.push(a, b, c, b, d, c);
  for (let row = 0; row <= cuts; row++) {
    for (let column = 0; column <= cuts; column++) {
      const [x, z] = [(column / cuts - 0.5) * width, (row / cuts - 0.5) * width];
      const at = positions.push(x, 0.025 * (Math.sin(3 * x) * Math.sin(3 * z) - 1), z) / 3 - 1;
      if (row < cuts && column < cuts) addSquare(at, at + 1, at + cuts + 1, at + cuts + 2);
    }
  }
  const first = positions.length / 3;
  for (let k = 0; k < 8; k++) positions.push(((k & 1) - 0.5) * width, k & 2 ? height : -0.1, ((k >> 2) - 0.5) * width);
  for (const side of ['0123', '4567', '0246', '1357', '2367']) {
    const [a, b, c, d] = [...side].map((corner) => first + Number(corner));
    addSquare(a, b, c, d);
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) };
}

/** They stand on a lattice, each at its own depth. */
function addCapsules(world: World, count: number): number[] {
  const [random, across] = [seededRandom(1), Math.ceil(Math.sqrt(count))];
  return Array.from({ length: count }, (_, k) => {
    const capsule = addCollider(world, addEntity(world), { shape: { capsule: { radius: 0.1, length: 0.3 } } });
    const [x, z] = [k % across, Math.floor(k / across)].map((place) => ((place + random()) / across - 0.5) * WIDTH);
    setPose(world, capsule, { position: [x, 0.3 + random(), z] });
    return capsule;
  });
}

async function timeWater(work: string, furnish: (world: World, tank: number) => unknown, floor?: Row): Promise<Row> {
  const { world, particles, grid } = fillTank(WATER);
  furnish(world, grid);
  const solver = addFluidStage(world, { particles, grid });
  await runFrames(world, 120);
  const wgsl = `me.probe = vec2f(me.density, f32(me.position.y < -0.05 || any(abs(me.position.xz) > vec2f(${WIDTH / 2}))));`;
  const [density, lost] = await measure(world, { particles, wgsl });
  checkClose(`${work}: the density`, [density], [1], isSoftware ? 0.2 : 0.03);
  checkClose(`${work}: the share that has left`, [lost], [0], 0);
  const ms = await timeStage(world, solver);
  disposeWorld(world);
  return { work, ms, floor: floor && { name: floor.work, ms: floor.ms } };
}

/** Crates that float half under, or that stand there whatever the water does. Their physics is a plain sum. */
async function timeCrates(work: string, mass?: number, floor?: Row): Promise<Row> {
  const { world, particles, grid } = fillTank(WATER);
  const level = isSoftware ? 0.3 : 1.6;
  const crates = Array.from({ length: isSoftware ? 1 : 100 }, (_, k) => ({
    eid: addCollider(world, addEntity(world), { shape: { box: [0.8, 0.4, 0.8] }, mass, inertia: mass && 0 }),
    position: [((k % 10) - 4.5) * WIDTH * 0.09, level + 0.2, (Math.floor(k / 10) - 4.5) * WIDTH * 0.09],
    velocity: [0, 0, 0],
  }));
  const solver = addFluidStage(world, { particles, grid });
  const stepPhysics = (): void => {
    for (const { eid, position, velocity } of crates) {
      if (mass) velocity[1] += takeImpulse(world, eid).impulse[1] / mass - 9.81 / 60;
      else velocity[1] = 2 * (level - position[1]);
      position[1] += velocity[1] / 60;
      setPose(world, eid, { position, velocity });
    }
  };
  const frame = (): Promise<void> => {
    stepPhysics();
    return runFrame(world);
  };
  for (let k = 0; k < (isSoftware ? 2 : 240); k++) await frame();
  const heights = crates.map(({ position }) => position[1]);
  checkClose(`${work}: their height`, [median(heights)], [level], isSoftware ? 0.3 : 0.1);
  const ms = await timeStage(world, solver, { beforeFrame: stepPhysics });
  disposeWorld(world);
  return { work, ms, floor: floor && { name: floor.work, ms: floor.ms } };
}

async function* pushing(): AsyncGenerator<Row> {
  const without = await timeCrates('Fluid with 100 crates');
  yield without;
  yield await timeCrates('Fluid that pushes 100 crates back', 128, without);
}

async function* inWater(): AsyncGenerator<Row> {
  const box = await timeWater('Fluid in a box', () => {});
  yield box;
  const one = await timeWater('Fluid with one capsule', (world) => addCapsules(world, 1), box);
  yield one;
  yield await timeWater('Fluid with 1,000 capsules', (world) => addCapsules(world, isSoftware ? 2 : 1000), one);
  const inRoom = (world: World, tank: number): void => {
    removeComponent(world, tank, getComponents(world).Collider);
    addCollider(world, addEntity(world), { shape: { mesh: buildRoom(TRIANGLES, WIDTH, 1.8) } });
  };
  yield await timeWater('Fluid in a room of 250,000 triangles', inRoom, box);
}

/** Sparks that fly every way from a cube, at one speed. */
function addSparks(world: World, count: number, edge: number, speed: number, height: number) {
  const particles = createPool(world, { capacity: count, attributes: MOVING });
  const wgsl = `me.position += (random3() - 0.5) * vec3f(${edge}, 1.7, ${edge}); me.velocity = randomDirection() * ${speed};`;
  const emitter = addEmitter(world, addEntity(world), { particles, wgsl });
  setPose(world, emitter, { position: [0, height, 0] });
  emitBurst(world, emitter, count);
  addMotionStage(world, { particles, maxSpeed: speed });
  return { particles, stage: addColliderStage(world, { particles, bounce: 1, friction: 0 }) };
}

/** The milliseconds of as many rays from the same cube, each as long as a spark's step, on one thread. */
function timeRays({ positions, indices }: TriangleMesh): number {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(Uint32Array.from(indices), 1));
  const tree = new MeshBVH(geometry.setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3)));
  const [random, ray] = [seededRandom(2), new Ray()];
  const numbers = Float32Array.from({ length: 6 * MILLION }, () => random() - 0.5);
  const start = performance.now();
  for (let at = 0; at < numbers.length; at += 6) {
    ray.origin.set(numbers[at] * 25, 0.875 + numbers[at + 1] * 1.75, numbers[at + 2] * 25);
    ray.direction.fromArray(numbers, at + 3).normalize();
    tree.raycastFirst(ray, DoubleSide, 0, 10 / 60);
  }
  return performance.now() - start;
}

async function* sparks(): AsyncGenerator<Row> {
  const world = createBenchWorld();
  const mesh = buildRoom(TRIANGLES, 25.6, 1.8);
  addCollider(world, addEntity(world), { shape: { mesh } });
  const { particles, stage } = addSparks(world, MILLION, 25, 10, 0.9);
  await runFrames(world, 60);
  const [lost] = await measure(world, { particles, wgsl: 'me.probe.x = f32(abs(me.position.y - 0.875) > 0.925);' });
  checkClose('Sparks: the share that has left the room', [lost], [0], 0);
  const ms = await timeStage(world, stage);
  yield { work: 'A million sparks at 10 m/s in that room', ms, floor: { name: 'three-mesh-bvh', ms: timeRays(mesh) } };
  disposeWorld(world);
}

async function* turningRoom(): AsyncGenerator<Row> {
  const world = createBenchWorld();
  const room = addCollider(world, addEntity(world), { shape: { mesh: buildRoom(800, 4, 2) } });
  addMotion(world, room, { axis: [1, 2, 3], spin: 3 });
  const { particles, stage } = addSparks(world, 10_000, 2, 100, 1);
  await runFrames(world, 600);
  const wgsl = `let own = (me.position - room.position) * room.rotation;
    me.probe = vec2f(f32(any(abs(own - vec3f(0, 0.975, 0)) > vec3f(2, 1.025, 2))), length(me.velocity));`;
  const [lost, speed] = await measure(world, { particles, poses: { room }, wgsl });
  checkClose('A turning room: the share that has left it', [lost], [0], 0);
  const note = `none has left, mean speed ${speed.toFixed(0)}`;
  yield { work: '10,000 sparks at 100 m/s in a turning mesh', ms: await timeStage(world, stage), note };
  disposeWorld(world);
}

async function* mainThread(): AsyncGenerator<Row> {
  for (const times of [1, 10]) {
    const mesh = buildRoom(TRIANGLES * times, 25.6, 1.8);
    const durations = [0, 1, 2].map(() => {
      const [world, start] = [createBenchWorld(), performance.now()];
      addCollider(world, addEntity(world), { shape: { mesh: { ...mesh } } });
      return performance.now() - start;
    });
    const work = `addCollider of ${(mesh.indices.length / 3).toLocaleString('en')} triangles`;
    yield { work, ms: median(durations), note: 'main thread' };
  }
  for (const [still, moving] of [
    [1, 0],
    [10_000, 0],
    [10_000, 100],
    [0, 1000],
  ]) {
    const world = createBenchWorld();
    addSparks(world, 1000, 25, 10, 0.9);
    const movers = addCapsules(world, still + moving).slice(still);
    const { x } = getComponents(world).Pose.position;
    const frame = (): void => {
      for (const capsule of movers) x[capsule] += 0.001;
      tesseraSystem(world);
    };
    for (let k = 0; k < (isSoftware ? 1 : 4); k++) await timeMainThread(frame);
    const work = `A frame with ${still.toLocaleString('en')} still and ${moving.toLocaleString('en')} moving colliders`;
    yield { work, ms: await timeMainThread(frame), note: 'main thread' };
    disposeWorld(world);
  }
}

export async function* colliders(): AsyncGenerator<Row> {
  for (const part of [inWater, pushing, sparks, turningRoom, mainThread]) yield* part();
}
