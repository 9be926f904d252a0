import { addEntity } from 'bitecs';
import {
  addEmitter,
  addMotionStage,
  addStage,
  createPool,
  disposeWorld,
  getPoolStats,
  tesseraSystem,
} from 'tessera-ecs';
import { checkClose, createBenchWorld, runFrame } from './cloud.ts';
import { isSoftware, type Row } from './harness.ts';
import { timeMainThread } from './mirror.ts';

/** Small effects cost the GPU next to nothing, so the main thread is what counts. */
export async function* effects(): AsyncGenerator<Row> {
  const world = createBenchWorld();
  const pools = Array.from({ length: 10 }, () => {
    const attributes = { position: 'vec3f', velocity: 'vec3f', age: 'f32' } as const;
    const particles = createPool(world, { capacity: 1200, attributes });
    addEmitter(world, addEntity(world), { particles, rate: 1000, wgsl: 'me.velocity = randomDirection();' });
    addMotionStage(world, { particles, gravity: [0, -9.81, 0] });
    const wgsl = 'me.age += time.delta; if (me.age > 1.0) { kill(); }';
    addStage(world, { name: 'age', particles, writes: ['age'], wgsl });
    return particles;
  });
  for (let frame = 0; frame < (isSoftware ? 70 : 600); frame++) await runFrame(world);
  const alive = pools.map((pool) => getPoolStats(world, pool).alive);
  checkClose('Ten effects: the living', alive, Array(10).fill(1000), 20);
  const ms = await timeMainThread(() => tesseraSystem(world));
  yield { work: 'Ten effects of 1,000 particles', ms, note: 'main thread' };
  disposeWorld(world);
}
