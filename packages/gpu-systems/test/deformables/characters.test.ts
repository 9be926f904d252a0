import { addEntity } from 'bitecs';
import { addCloth, addCollider, setPose } from 'tessera-ecs';
import { Line3, Quaternion, Ray, Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { trianglesOf, turnAbout } from '../colliders/support.ts';
import { gap, mean } from '../ready-made/support.ts';
import { createStage, edgesOf, range, sheet, toPoints } from './support.ts';

/** A capsule, with the line along its middle as it was last placed. */
function addLimb(world, radius, length) {
  const eid = addCollider(world, addEntity(world), { shape: { capsule: { radius, length } } });
  const axis = new Line3();
  function place(position, rotation) {
    setPose(world, eid, { position, rotation });
    const end = (y) => new Vector3(0, y, 0).applyQuaternion(new Quaternion(...rotation)).add(new Vector3(...position));
    axis.set(end(-length / 2), end(length / 2));
  }
  const gapTo = (point) =>
    axis.closestPointToPoint(new Vector3(...point), true, new Vector3()).distanceTo(new Vector3(...point)) - radius;
  return { place, gapTo, axis };
}

const turned = (point, rotation) => new Vector3(...point).applyQuaternion(new Quaternion(...rotation)).toArray();
const sum = (a, b) => a.map((value, axis) => value + b[axis]);

test.each([8, 14])(
  'a cape of %i² on a figure that runs at 10 m/s and turns about neither stretches nor enters a limb',
  async (count) => {
    const { world, look } = createStage();
    const mesh = sheet(count, count, (u, v) => [(u - 0.5) * (0.5 + 0.3 * v), 1.5 - v, -0.19]);
    const cape = addCloth(world, addEntity(world), { mesh, pinned: range(count) });
    const [torso, ...legs] = [addLimb(world, 0.16, 0.4), addLimb(world, 0.07, 0.8), addLimb(world, 0.07, 0.8)];
    const [atRest, edges] = [toPoints(mesh.positions), edgesOf(mesh)];
    let [z, stretch, closest] = [0, 0, 1];
    for (let frame = 0; frame < 60; frame++) {
      const angle = Math.PI * Math.min(Math.max((frame - 20) / 15, 0), 1);
      z += (10 * Math.cos(angle)) / 60;
      const facing = turnAbout([0, 1, 0], angle);
      setPose(world, cape, { position: [0, 0, z], rotation: facing });
      torso.place([0, 1.2, z], facing);
      for (const [k, leg] of legs.entries()) {
        const swing = new Quaternion(...facing)
          .multiply(new Quaternion(...turnAbout([1, 0, 0], Math.sin(frame / 4 + Math.PI * k))))
          .toArray();
        leg.place(sum(sum([0, 0.9, z], turned([0.2 * k - 0.1, 0, 0], facing)), turned([0, -0.4, 0], swing)), swing);
      }
      const [points] = await look(1, cape);
      const lengthOf = (all) => edges.map(([a, b]) => gap(all[a], all[b]));
      const [now, then] = [lengthOf(points), lengthOf(atRest)];
      const ofEdges = mean(now.map((length, k) => Math.max(length / then[k] - 1, 0)));
      const ofHem = range(count).map(
        (k) => gap(points[k], points.at(k - count)) / gap(atRest[k], atRest.at(k - count)) - 1,
      );
      stretch = Math.max(stretch, ofEdges, ...ofHem);
      closest = Math.min(closest, ...[torso, ...legs].flatMap(({ gapTo }) => points.map(gapTo)));
    }
    expect(stretch).toBeLessThan(0.02);
    expect(closest).toBeGreaterThan(0);
    expect(closest).toBeLessThan(0.05);
  },
);

test.each([
  [12, 7],
  [20, 12],
])('a leg that kicks at 10 m/s stays inside a skirt of %i by %i', async (across, down) => {
  const { world, look } = createStage();
  const mesh = sheet(across + 1, down, (u, v) => {
    const [angle, radius] = [2 * Math.PI * (u % 1), 0.18 + 0.5 * v];
    return [radius * Math.cos(angle), 1 - 0.6 * v, radius * Math.sin(angle)];
  });
  const skirt = addCloth(world, addEntity(world), { mesh, pinned: range(across + 1) });
  const leg = addLimb(world, 0.06, 0.8);
  for (let frame = 0; frame < 35; frame++) {
    // The foot is 0.8 from the hip.
    const swing = turnAbout([1, 0, 0], Math.min(Math.max(((frame - 20) / 60) * 12.5, 0), 1.25));
    leg.place(sum([0.03, 0.9, 0], turned([0, -0.4, 0], swing)), swing);
    const [points] = await look(1, skirt);
    if (frame < 20) continue;
    const ray = new Ray(leg.axis.start, leg.axis.delta(new Vector3()).normalize());
    const pierced = trianglesOf({ positions: points.flat(), indices: mesh.indices }).filter(({ a, b, c }) => {
      const hit = ray.intersectTriangle(a, b, c, false, new Vector3());
      return hit && hit.distanceTo(ray.origin) < 0.8;
    });
    expect(pierced).toEqual([]);
  }
});

function countCrossings({ indices }, points) {
  const triangles = trianglesOf({ positions: points.flat(), indices });
  return edgesOf({ indices }).filter(([from, to]) => {
    const [start, end] = [new Vector3(...points[from]), new Vector3(...points[to])];
    const [ray, length] = [new Ray(start, end.clone().sub(start).normalize()), start.distanceTo(end)];
    return triangles.some(({ a, b, c }, k) => {
      if (a.distanceTo(start) > 3 * length || indices.slice(3 * k, 3 * k + 3).some((v) => v === from || v === to))
        return false;
      return ray.intersectTriangle(a, b, c, false, new Vector3())?.distanceTo(start) < length;
    });
  }).length;
}

test('no two triangles cross in a heap, as they do without selfCollision', async () => {
  const { world, look } = createStage();
  addCollider(world, addEntity(world), { shape: 'plane' });
  const meshes = [
    [3, 16],
    [5, 31],
  ].map(([across, down], k) =>
    sheet(across, down, (u, v) => [k + 0.1 * u, 0.05 + 0.75 * v, 0.02 * Math.sin(15 * v + 2 * u)]),
  );
  const heaps = [true, false].flatMap((selfCollision) =>
    meshes.map((mesh) => {
      const points = toPoints(mesh.positions);
      const thickness = Math.max(...edgesOf(mesh).map(([a, b]) => gap(points[a], points[b])));
      return addCloth(world, addEntity(world), { mesh, thickness, selfCollision, damping: 0.5 });
    }),
  );
  let most = [0, 0, 0, 0];
  for (let frame = 0; frame < 40; frame += 5) {
    most = (await look(5, ...heaps)).map((points, k) => Math.max(most[k], countCrossings(meshes[k % 2], points)));
  }
  expect(most.map(Math.sign)).toEqual([0, 0, 1, 1]);
});
