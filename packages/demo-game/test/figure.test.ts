import { Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { createFigure, HEAD, WALK_SPEED } from '../src/models/figure.ts';

function posed(clip, seconds) {
  const { object, play, update } = createFigure();
  play(clip);
  update(seconds);
  object.updateMatrixWorld();
  return object;
}

const placeOf = (object, bone, offset = [0, 0, 0]) => object.getObjectByName(bone).localToWorld(new Vector3(...offset));

test.each(['stand', 'walk', 'wave'])('in the clip %s the stated spheres hold the head and the whole figure', (clip) => {
  for (const seconds of [1, 1.25, 1.5, 1.75]) {
    const object = posed(clip, seconds);
    const { skinIndex } = object.geometry.attributes;
    const all = Array.from({ length: skinIndex.count }, (_, vertex) => object.getVertexPosition(vertex, new Vector3()));
    const head = all.filter((_, vertex) => object.skeleton.bones[skinIndex.getX(vertex)].name === 'Head');
    const reach = (places, centre) => Math.max(...places.map((place) => place.distanceTo(centre)));
    expect(head.length).toBeGreaterThan(0);
    expect(reach(head, placeOf(object, 'Head', HEAD.offset))).toBeLessThan(HEAD.radius);
    expect(reach(all, object.boundingSphere.center)).toBeLessThan(object.boundingSphere.radius);
  }
});

test('the wave lifts the right hand past the chin, and leaves the left one down', () => {
  const object = posed('wave', 1);
  expect(placeOf(object, 'RightHand').y).toBeGreaterThan(placeOf(object, 'Head').y);
  expect(placeOf(object, 'LeftHand').y).toBeLessThan(placeOf(object, 'Spine').y);
});

test('a planted foot travels back at about the stated walking speed', () => {
  const [heelDown, toeOff] = [1.25, 1.75].map((seconds) => placeOf(posed('walk', seconds), 'LeftFoot').z);
  expect((heelDown - toeOff) / 0.5).toBeCloseTo(WALK_SPEED, 1);
});

test('200 figures share one geometry and one material, and no two have the same colours', () => {
  const objects = Array.from({ length: 200 }, (_, variant) => createFigure(variant).object);
  const kinds = (pick) => new Set(objects.map(pick)).size;
  expect([kinds(({ geometry }) => geometry), kinds(({ material }) => material)]).toEqual([1, 1]);
  expect(kinds(({ userData }) => JSON.stringify(userData))).toBe(200);
});
