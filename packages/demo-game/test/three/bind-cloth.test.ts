import { expect, test } from 'vitest';
import { gap, openCloth, worst } from './cloth-page.ts';

test('a fine mesh on a coarse one is round, with its normal map, across UV seams and sewn ones', async () => {
  const page = await openCloth();
  const [welded, sewn] = await page.evaluate(async () => {
    const normalMap = new three.DataTexture(Float32Array.of(0.8, 0.5, 0.9, 1), 1, 1, undefined, three.FloatType);
    normalMap.needsUpdate = true;
    const material = new three.MeshNormalMaterial({ normalMap });
    const pictures = [];
    for (const isSewn of [false, true]) {
      const [fine, coarse] = [40, 4].map((columns) => new three.PlaneGeometry(2, 2, columns, 2));
      fine.computeTangents();
      const meshes = [fine, coarse].map((geometry) => geometry.toNonIndexed());
      const scrolls = meshes.map((geometry) => createScroll(geometry, material));
      const [{ skin, curl, bones }, { root }] = scrolls;
      root.removeFromParent();
      const seams = [];
      // The right half is a part of its own, which at rest is folded back.
      const away = new three.Matrix4().makeRotationY(2).setPosition(0.004, 0, 0);
      if (isSewn) {
        skin.bind(
          new three.Skeleton(
            [...bones, ...bones.slice(2)],
            [
              ...skin.skeleton.boneInverses,
              ...skin.skeleton.boneInverses.slice(2).map((each) => each.clone().multiply(away.clone().invert())),
            ],
          ),
          new three.Matrix4(),
        );
        for (const geometry of meshes) {
          const { position, skinIndex } = geometry.attributes;
          const moved = geometry.clone().applyMatrix4(away);
          const isRight = (vertex) => [0, 1, 2].some((k) => position.getX(vertex - (vertex % 3) + k) > 1e-4);
          const all = [...Array(position.count).keys()];
          const onSeam = all.filter((vertex) => geometry === meshes[1] && position.getX(vertex) === 0);
          for (const a of onSeam)
            for (const b of onSeam) if (a < b && position.getY(a) === position.getY(b)) seams.push(a, b);
          for (const vertex of all.filter(isRight)) {
            skinIndex.setX(vertex, skinIndex.getX(vertex) + 3);
            for (const name of ['position', 'normal', 'tangent'])
              geometry.attributes[name]?.copyAt(vertex, moved.attributes[name], vertex);
          }
        }
      }
      curl(1);
      const cloth = bindCloth(world, addEntity(world), skin, { mesh: meshes[1], seams, maxDistance: 0 });
      pictures.push(await measure());
      removeEntity(world, cloth);
      skin.removeFromParent();
    }
    return pictures;
  });
  for (const pixels of [welded, sewn]) {
    // Flat faces would be 0.031 inside the cylinder, and their normals a quarter of a radian out.
    const inner = pixels.filter(({ place }) => Math.abs(place[0]) < Math.sin(0.5));
    expect(inner.length).toBe(16 * 32);
    expect(worst(inner, ({ place }) => Math.abs(Math.hypot(place[0], place[2]) - 1))).toBeLessThan(0.012);
    const tilted = ([x, , z]) => [0.8 * x + 0.6 * z, 0, 0.8 * z - 0.6 * x];
    expect(worst(inner, ({ place, normal }) => gap(normal, tilted(place)))).toBeLessThan(0.1);
  }
});

test('pinned cloth is drawn as three draws the skin: scaled, mirrored, detached and moving', async () => {
  const page = await openCloth();
  const cases = await page.evaluate(async () => {
    const material = new three.MeshBasicNodeMaterial();
    const cases = [];
    for (const [scale, bindMode] of [
      [[1.5, 0.7, 1.2], 'attached'],
      [[-1.2, 1.2, 1.2], 'attached'],
      [[1, 1, 1], 'detached'],
    ]) {
      const { skin, root, curl } = createScroll(new three.PlaneGeometry(2, 2, 4, 2), material);
      root.scale.fromArray(scale);
      root.rotation.set(0.2, 0.1, 0.5);
      Object.assign(skin, { bindMode }).position.set(0.3, -0.2, 0);
      async function play() {
        root.position.x = 0;
        curl(3);
        await measure();
        root.position.x = 0.25;
        curl(2);
        return measure();
      }
      const skinned = await play();
      const cloth = bindCloth(world, addEntity(world), skin, { maxDistance: 0 });
      const pinned = await play();
      // three 0.186 gets a skin's own motion vectors wrong, so the answer comes from the CPU.
      const cornerOf = () => skin.getVertexPosition(0, new three.Vector3()).applyMatrix4(skin.matrixWorld);
      const before = cornerOf();
      root.position.y = 0.25;
      const moved = { pixels: await measure(), by: cornerOf().sub(before).toArray() };
      root.position.y = 0;
      setCloth(world, cloth, { maxDistance: 0.25, gravity: [0, 0, -50] });
      const sunk = await measure(30);
      removeEntity(world, cloth);
      cases.push({ skinned, pinned, moved, sunk, after: await play(), isRestored: skin.material === material });
      root.removeFromParent();
    }
    return cases;
  });
  for (const { skinned, pinned, moved, sunk, after, isRestored } of cases) {
    const expected = new Map(skinned.map((pixel) => [pixel.at, pixel]));
    const errorOf = (pixels, name) =>
      worst(pixels, (pixel) => gap(pixel[name], (expected.get(pixel.at) ?? pixel)[name]));
    expect(skinned.length).toBeGreaterThan(700);
    expect(pinned.filter(({ at }) => !expected.has(at)).length + Math.abs(pinned.length - skinned.length)).toBeLessThan(
      3,
    );
    expect(errorOf(pinned, 'place')).toBeLessThan(0.003);
    expect(worst(moved.pixels, ({ motion }) => gap(motion, moved.by))).toBeLessThan(0.003);
    // three's normals follow the bones, and these the triangles, which at the rim lie on one side only.
    expect(errorOf(pinned, 'normal')).toBeLessThan(0.2);
    expect(errorOf(sunk, 'place')).toBeGreaterThan(0.2);
    expect([errorOf(after, 'place'), isRestored]).toEqual([0, true]);
  }
});

test("a material's own position node and displacement apply to cloth, and so does a new material", async () => {
  const page = await openCloth();
  const pixels = await page.evaluate(async () => {
    const geometry = new three.PlaneGeometry(2, 2, 4, 2);
    geometry.addGroup(0, 24, 0);
    geometry.addGroup(24, 24, 1);
    const { skin } = createScroll(geometry, [new three.MeshBasicMaterial(), new three.MeshBasicMaterial()]);
    bindCloth(world, addEntity(world), skin, { maxDistance: 1, gravity: [0, 0, -50] });
    const displacementMap = new three.DataTexture(Uint8Array.of(255, 255, 255, 255), 1, 1);
    displacementMap.needsUpdate = true;
    skin.material[0] = new three.MeshNormalMaterial({ displacementMap, displacementScale: 0.25 });
    skin.material[1] = new three.MeshBasicNodeMaterial({
      positionNode: three.TSL.positionLocal.mul(three.TSL.vec3(1, 1, 2)),
    });
    return measure(20);
  });
  expect(pixels.length).toBe(32 * 32);
  expect(worst(pixels, ({ place }) => Math.abs(place[2] - (place[1] > 0 ? -0.75 : -2)))).toBeLessThan(0.01);
});
