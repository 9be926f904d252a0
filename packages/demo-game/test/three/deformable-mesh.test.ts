import { expect, test } from 'vitest';
import { gap, openCloth, worst } from './cloth-page.ts';

/** The pixels in a square metre. */
const AREA = 256;

async function open() {
  const page = await openCloth();
  await page.evaluate(() => {
    window.plain = new three.MeshBasicMaterial({ color: 0xff0000, side: three.DoubleSide });
    /** A square metre that rides its pose. */
    window.addPatch = (position, options = {}, geometry = new three.PlaneGeometry(1, 1, 2, 2)) => {
      const eid = addCloth(world, addEntity(world), { mesh: meshOf(geometry), maxDistance: 0 });
      setPose(world, eid, { position });
      const mesh = createDeformableMesh(world, eid, { material: plain, ...options });
      scene.add(mesh);
      return { eid, mesh };
    };
  });
  return page;
}

test('cloth is drawn where its points are, from both sides, and its material goes on working elsewhere', async () => {
  const page = await open();
  const [fallen, points, recolored] = await page.evaluate(async () => {
    const { eid, mesh } = addPatch([1, 1, 0]);
    setCloth(world, eid, { maxDistance: null });
    setPose(world, eid, { rotation: [0, 1, 0, 0] });
    scene.add(new three.Group().translateX(5).add(mesh));
    scene.add(new three.Mesh(new three.PlaneGeometry(1, 1), plain).translateX(-1));
    await measure(29);
    const points = findPoints(world, eid);
    const fallen = await measure();
    plain.color.set(0x0000ff);
    return [fallen, [...points.value], await measure(0)];
  });
  const [sheet, ordinary] = [1, -1].map((side) => fallen.filter(({ place }) => place[0] * side > 0));
  expect([sheet.length, ordinary.length]).toEqual([AREA, AREA]);
  expect(points[1]).toBeLessThan(1);
  expect(Math.abs(worst(sheet, ({ place }) => place[1]) - points[1])).toBeLessThan(0.13);
  expect(worst(fallen, ({ normal }) => gap(normal, [0, 0, 1]))).toBeLessThan(0.01);
  expect(worst(recolored, ({ color }) => gap(color, [0, 0, 1]))).toBe(0);
});

test('motion vectors reach back to the last picture, however many frames have run since', async () => {
  const page = await open();
  const [one, three, none] = await page.evaluate(async () => {
    const { eid } = addPatch([-1, 0, 0]);
    setCloth(world, eid, { maxDistance: null, gravity: [0, 0, 0], damping: 0, pinned: [...Array(9).keys()] });
    await measure();
    setPose(world, eid, { position: [-0.5, 0.25, 0] });
    const one = await measure();
    setPose(world, eid, { position: [0.5, 0.25, 0] });
    return [one, await measure(3), await measure(0)];
  });
  expect([one.length, three.length, none.length]).toEqual([AREA, AREA, AREA]);
  expect(worst(one, ({ motion }) => gap(motion, [0.5, 0.25]))).toBeLessThan(0.002);
  expect(worst(three, ({ motion }) => gap(motion, [1, 0]))).toBeLessThan(0.002);
  expect(worst(none, ({ motion }) => gap(motion, [0, 0]))).toBeLessThan(0.002);
});

test('a rope is a tube of its thickness that never flips, and a soft body keeps its edges', async () => {
  const page = await open();
  const { thin, thick, turns, cube } = await page.evaluate(async () => {
    const rope = addRope(world, addEntity(world), {
      points: [0, 0, 0, 0.5, 0, 0, 1, 0, 0],
      thickness: 0.5,
      maxDistance: 0,
    });
    const tube = createDeformableMesh(world, rope, { material: plain });
    scene.add(tube);
    const thin = await measure();
    setRope(world, rope, { thickness: 1 });
    const thick = await measure();

    // Only its points move, through every direction of a plane. A flip would show as a long motion vector.
    const end = addEntity(world);
    setPose(world, end, { position: [1, 0, 0] });
    setRope(world, rope, { to: end, thickness: 0.5 });
    const turns = [];
    for (let step = 0; step <= 16; step++) {
      setPose(world, end, { position: [Math.cos((step * Math.PI) / 8), Math.sin((step * Math.PI) / 8), 0] });
      setRope(world, rope, { maxDistance: null, gravity: [0, 0, 0] });
      turns.push(await measure(4));
    }
    removeEntity(world, rope);

    const geometry = new three.BoxGeometry();
    const jelly = addSoftBody(world, addEntity(world), { mesh: meshOf(geometry), gravity: [0, 0, 0] });
    setPose(world, jelly, { rotation: [0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)] });
    scene.add(createDeformableMesh(world, jelly, { geometry, material: plain }));
    return { thin, thick, turns: turns.slice(2), cube: await measure() };
  });
  const middleOf = (pixels) => pixels.filter(({ place }) => place[0] > 0 && place[0] < 1);
  // It has ten sides.
  expect(worst(middleOf(thin), ({ place }) => Math.abs(Math.hypot(place[1], place[2]) / 0.25 - 0.975))).toBeLessThan(
    0.03,
  );
  expect(worst(middleOf(thick), ({ place }) => Math.abs(Math.hypot(place[1], place[2]) / 0.5 - 0.975))).toBeLessThan(
    0.03,
  );
  expect(worst(middleOf(thin), ({ place, normal }) => gap(normal, [0, place[1] * 4, place[2] * 4]))).toBeLessThan(0.07);
  for (const pixels of turns) {
    expect(pixels.length).toBeGreaterThan(0.6 * AREA);
    const [cos, sin] = [Math.cos(Math.PI / 8), Math.sin(Math.PI / 8)];
    const motionAt = ([x, y]) => [x - (cos * x + sin * y), y - (cos * y - sin * x)];
    expect(worst(pixels, ({ place, motion }) => gap(motion, motionAt(place)))).toBeLessThan(0.06);
  }
  const faceAt = (x) => [Math.sign(x) * Math.SQRT1_2, 0, Math.SQRT1_2];
  expect(cube.length / AREA).toBeCloseTo(Math.SQRT2, 1);
  expect(worst(cube, ({ place, normal }) => gap(normal, faceAt(place[0])))).toBeLessThan(0.01);
});

test('cloth casts its shadow from where it is, and takes that of another', async () => {
  const page = await open();
  const pixels = await page.evaluate(async () => {
    const material = new three.MeshLambertNodeMaterial({ side: three.DoubleSide });
    addPatch([0, 0, 0], { material }, new three.PlaneGeometry(4, 4));
    const { eid } = addPatch([-1, 0, 1], { material });
    // It falls as far as it may.
    setCloth(world, eid, { maxDistance: 1, gravity: [0, -50, 0] });
    const sun = Object.assign(new three.DirectionalLight(0xffffff, 3), { castShadow: true });
    sun.position.set(-10, 0, 5);
    sun.shadow.normalBias = 0.05;
    scene.add(sun);
    return measure(40);
  });
  const dark = pixels.filter(({ color }) => color[0] < 0.2);
  expect(dark.length / AREA).toBeCloseTo(1, 0);
  expect(worst(dark, ({ place }) => Math.max(Math.abs(place[0] - 1), Math.abs(place[1] + 1)))).toBeLessThan(0.6);
});

test('many meshes share a dispatch and a shader, outlive a device, and are freed', async () => {
  const page = await open();
  const costs = await page.evaluate(async () => {
    let calls = { dispatchWorkgroups: 0, createShaderModule: 0 };
    for (const { prototype } of [GPUComputePassEncoder, GPUDevice]) {
      for (const name of Object.keys(calls).filter((each) => each in prototype)) {
        const original = prototype[name];
        prototype[name] = function (...args) {
          calls[name]++;
          return original.apply(this, args);
        };
      }
    }
    async function count() {
      calls = { dispatchWorkgroups: 0, createShaderModule: 0 };
      return { area: (await measure()).length, ...calls };
    }
    window.patches = [addPatch([-1.5, -1.5, 0])];
    await measure(2);
    const one = await count();
    for (let k = 1; k < 16; k++) {
      patches.push(addPatch([(k % 4) - 1.5, (k >> 2) - 1.5, 0], {}, new three.PlaneGeometry(1, 1, 1 + (k % 5), 9)));
    }
    const { createShaderModule } = await count();
    return [one, { ...(await count()), createShaderModule }];
  });
  expect(costs[1]).toEqual({ ...costs[0], area: 16 * AREA, createShaderModule: 0 });

  const lost = await page.evaluateHandle(() => demo.device);
  await lost.evaluate((device) => device.destroy());
  await page.waitForFunction((device) => window.demo && demo.device !== device, lost);
  const { areas, buffers } = await page.evaluate(async () => {
    const [buffers, { device }] = [new Set(), demo];
    const create = device.createBuffer.bind(device);
    device.createBuffer = (descriptor) => {
      const buffer = create(descriptor);
      if (descriptor.label?.includes('deformable meshes')) buffers.add(buffer);
      const destroy = buffer.destroy.bind(buffer);
      return Object.assign(buffer, { destroy: () => buffers.delete(buffer) + destroy() });
    };
    const [areas, counts] = [[], []];
    async function note(frames) {
      areas.push((await measure(frames)).length);
      counts.push(buffers.size);
    }
    await note();
    for (const { mesh } of patches.slice(0, 4)) mesh.dispose();
    for (const { eid } of patches.slice(4, 8)) removeEntity(world, eid);
    addPatch([-1.5, -1.5, 0], {}, new three.PlaneGeometry(1, 1, 7, 3));
    await note();
    disposeWorld(world);
    await note(0);
    return { areas, buffers: counts };
  });
  expect(areas).toEqual([16 * AREA, 9 * AREA, 0]);
  expect(buffers).toEqual([2, 2, 0]);
});

test('points are drawn as particles with their attributes, also after others have come and gone', async () => {
  const page = await open();
  const [first, later] = await page.evaluate(async () => {
    const addPinned = (points) => addRope(world, addEntity(world), { points, pinned: [0, 1] });
    const gone = addPinned([-1, 1, 0, 1, 1, 0]);
    const points = getPoints(world);
    const colorNode = three.TSL.vec3(particleAttribute(points, 'vertex').toFloat(), 0, 1);
    const material = new three.MeshBasicNodeMaterial({ colorNode });
    scene.add(createParticleMesh(world, points, { geometry: new three.PlaneGeometry(0.25, 0.25), material }));
    const first = await measure();
    addPinned([-1, -1, 0, 1, -1, 0]);
    await measure();
    removeEntity(world, gone);
    return [first, await measure()];
  });
  for (const [pixels, y] of [
    [first, 1],
    [later, -1],
  ]) {
    expect(pixels).toHaveLength((2 * AREA) / 16);
    // The second vertex is the red one.
    expect(worst(pixels, ({ place, color }) => gap(place, [2 * color[0] - 1, y, 0]))).toBeLessThan(0.14);
  }
});
