import { addEntity } from 'bitecs';
import { addGrid, addStage, addStageGroup, removeParticles } from 'tessera-ecs';
import {
  addCloud,
  checkClose,
  createBenchWorld,
  MILLION,
  offsetsWithin,
  radiusFor,
  sample,
  timeStage,
  uniformPoints,
} from './cloud.ts';
import { isSoftware, type Row } from './harness.ts';

const CIRCLES = /* wgsl */ `
  let turn = -6.2831853 / neighborRadius;
  var push = vec3f();
  var count = 0.0;
  for (other in neighbors) {
    let squared = dot(other.offset, other.offset);
    if (squared > 0.0) {
      let perDistance = inverseSqrt(squared);
      push += other.offset * (sin(squared * perDistance * turn) * perDistance);
      count += 1.0;
    }
  }
  me.position += push * (0.025 * neighborRadius / max(count, 1.0));`;

/** Where one point is after a step, by brute force. */
export function stepOfCircles(points: Float32Array, index: number, radius: number): number[] {
  const offsets = offsetsWithin(points, index, radius);
  const pull = (offset: number[]): number =>
    (0.025 * radius * Math.sin((-2 * Math.PI * Math.hypot(...offset)) / radius)) / Math.hypot(...offset);
  return [0, 1, 2].map((axis) =>
    offsets.reduce((sum, offset) => sum + (offset[axis] * pull(offset)) / offsets.length, points[index * 3 + axis]),
  );
}

export async function* circles(): AsyncGenerator<Row> {
  for (const count of [MILLION / 8, MILLION]) {
    const work = `Circles, ${count.toLocaleString('en')}`;
    const [world, points, radius] = [createBenchWorld(), uniformPoints(count), radiusFor(count)];
    const { particles } = addCloud(world, points);
    // The outermost points drift a little way out of the cube.
    const grid = addGrid(world, addEntity(world), { size: Array(3).fill(1 + 4 * radius), cellSize: radius });
    const group = addStageGroup(world, { name: 'steps' });
    addStage(world, {
      name: 'circles',
      particles,
      grid,
      group,
      neighbors: { radius },
      writes: ['position'],
      wgsl: CIRCLES,
    });

    for (const { index, value } of await sample(world, particles, count, 'me.position.xyzz')) {
      checkClose(work, value, stepOfCircles(points, index, radius), radius * 2e-5);
    }
    group.repeat = isSoftware ? 2 : 200;
    yield {
      work,
      ms: (await timeStage(world, group, { frames: 1 })) / group.repeat,
      note: `the mean of ${group.repeat} steps`,
    };
    removeParticles(world, particles);
  }
}
