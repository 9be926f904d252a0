import { addEntity, type EntityId, type World } from 'bitecs';
import { addCloth, addCollider, disposeWorld, findPoints, setPose, tesseraSystem } from 'tessera-ecs';
import { attachRenderer, bindCloth, bindObject, fitCapsules } from 'tessera-ecs/three';
import { PlaneGeometry, Scene, Vector3, WebGPURenderer } from 'three/webgpu';
import { ACROSS, createRunner, depthInLimbs } from './cloth-runner.ts';
import { checkClose, createBenchWorld, runFrame, timeStage } from './cloud.ts';
import { device, isSoftware, median, type Row } from './harness.ts';
import { timeMainThread } from './mirror.ts';

const FRAMES = isSoftware ? 20 : 240;

async function readPoints(world: World, cloths: EntityId[]): Promise<Vector3[][]> {
  const answers = cloths.map((cloth) => findPoints(world, cloth));
  await runFrame(world);
  return answers.map(({ value = [] }) =>
    Array.from({ length: value.length / 3 }, (_, vertex) => new Vector3().fromArray(value, 3 * vertex)),
  );
}

/** The mean length of the threads that run down a square of points. */
function threadLength(points: Vector3[], across: number): number {
  return points.slice(across).reduce((sum, point, above) => sum + point.distanceTo(points[above]), 0) / across;
}

/** `bindCloth` needs one, though nothing is drawn. */
function createRenderer(): Promise<WebGPURenderer> {
  const canvas = { width: 1, height: 1, style: {} } as HTMLCanvasElement;
  return new WebGPURenderer({ canvas, device }).init();
}

/** The main thread's time in the systems alone. */
async function timeSystems(world: World, prepare: () => void): Promise<number> {
  const times: number[] = [];
  await timeMainThread(prepare, () => {
    const start = performance.now();
    tesseraSystem(world);
    times.push(performance.now() - start);
  });
  return median(times);
}

async function* capes(count: number, renderer: WebGPURenderer): AsyncGenerator<Row> {
  const work = `${count.toLocaleString('en')} skinned capes of 32 × 32, with 8 capsules each`;
  const world = createBenchWorld();
  attachRenderer(world, renderer);
  const runners = Array.from({ length: count }, (_, k) => createRunner(k, count));
  const cloths = runners.map(({ body, cape }) => {
    const hero = bindObject(world, addEntity(world), body);
    const cloth = bindCloth(world, hero, cape, { pinned: Array.from({ length: ACROSS }, (_, vertex) => vertex) });
    checkClose(`${work}: the capsules`, [fitCapsules(world, hero).length], [8], 0);
    return cloth;
  });
  let seconds = 0;
  const animate = (): void => {
    seconds += 1 / 60;
    for (const runner of runners) runner.pose(seconds);
  };

  for (let frame = 0; frame < FRAMES; frame++) {
    animate();
    await runFrame(world);
  }
  animate();
  for (const [k, points] of (await readPoints(world, cloths)).entries()) {
    const { body, collar } = runners[k];
    checkClose(`${work}: the length of cape ${k}`, [threadLength(points, ACROSS)], [1], 0.02);
    checkClose(`${work}: the first pin of cape ${k}`, points[0].toArray(), collar().toArray(), 1e-3);
    checkClose(`${work}: the depth of cape ${k} in a limb`, [depthInLimbs(body, points)], [0], 0);
  }
  yield { work, ms: await timeStage(world, undefined, { beforeFrame: animate }) };

  yield {
    work: 'The same',
    ms: await timeSystems(world, animate),
    note: 'main thread, with the matrices of the bones',
  };
  const scene = Object.assign(new Scene(), { matrixWorldAutoUpdate: false }).add(...runners.map(({ body }) => body));
  const update = (): void => {
    animate();
    scene.updateMatrixWorld();
  };
  yield {
    work: 'The same',
    ms: await timeSystems(world, update),
    note: "main thread, after three's own update of them",
  };
  disposeWorld(world);
}

/** It falls over a ball and lies in folds around it. Its edges are as long as the default thickness. */
async function sheet(across: number): Promise<Row> {
  const work = `A sheet of ${across} × ${across} with self-collision`;
  const world = createBenchWorld();
  const width = (across - 1) * 0.01;
  const radius = width / 5;
  const { attributes, index } = new PlaneGeometry(width, width, across - 1, across - 1).rotateX(-Math.PI / 2);
  const mesh = { positions: attributes.position.array, indices: index?.array ?? [] };
  const [cloth, ball] = [addEntity(world), addEntity(world)];
  setPose(world, cloth, { position: [0, 2.1 * radius, 0] });
  setPose(world, ball, { position: [0, radius, 0] });
  addCloth(world, cloth, { mesh, selfCollision: true });
  addCollider(world, ball, { shape: { sphere: radius } });
  addCollider(world, addEntity(world), { shape: 'plane' });
  for (let frame = 0; frame < FRAMES; frame++) await runFrame(world);

  const [points] = await readPoints(world, [cloth]);
  const centre = new Vector3(0, radius, 0);
  const least = (measure: (point: Vector3) => number): number =>
    points.reduce((value, point) => Math.min(value, measure(point)), Infinity);
  const gaps = [least(({ y }) => y), least((point) => point.distanceTo(centre) - radius)];
  checkClose(`${work}: its gaps to the floor and the ball`, gaps, [0.005, 0.005], 0.005);
  const note = `its threads are ${(threadLength(points, across) / width).toFixed(3)} of their length`;
  const ms = await timeStage(world);
  disposeWorld(world);
  return { work, ms, note };
}

export async function* cloth(): AsyncGenerator<Row> {
  const renderer = await createRenderer();
  for (const count of isSoftware ? [2] : [100, 1000]) yield* capes(count, renderer);
  yield await sheet(isSoftware ? 32 : 512);
}
