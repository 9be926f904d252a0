import { socketsOf } from '@tessera-ecs/core/internal';
import { addEntity } from 'bitecs';
import { addSocket, getComponents } from 'tessera-ecs';
import { bindObject } from 'tessera-ecs/three';
import {
  BatchedMesh,
  BoxGeometry,
  DetachedBindMode,
  InstancedMesh,
  Matrix4,
  Mesh,
  Object3D,
  Scene,
  Vector3,
} from 'three/webgpu';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../support/random.ts';
import { bind, createBust, drawnVertices, loadFox, NO_FOX, named, verticesOn } from './models.ts';

const expectAt = (place: Vector3, wanted: Vector3): void => expect(place.distanceTo(wanted)).toBeLessThan(1e-4);
const OFFSET = [0.7, 1, 0.4];

describe('an offset is mirrored with its model', () => {
  const SCALES = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => [x, y, z])));

  test.each(['root', 'neck', 'head'])('by any axes of its %s, also for a socket on the socket', (level) => {
    const bust = createBust();
    const { world, owner, placeOf } = bind(bust.root);
    const { Pose, Socket } = getComponents(world);
    const socket = addSocket(world, owner, { bone: 'Head', offset: OFFSET });
    // A quarter turn about z, which takes x to y and y to -x.
    Socket.rotation.z[socket] = Socket.rotation.w[socket] = Math.SQRT1_2;
    const further = addSocket(world, socket, { ...Pose, offset: [2, 3, 0] });
    bust.neck.rotation.set(0.3, 0.8, -0.5);
    bust.head.rotation.set(-1, 0.2, 2);
    for (const scale of SCALES) {
      bust[level].scale.fromArray(scale);
      expectAt(placeOf(socket), bust.head.localToWorld(new Vector3(...OFFSET)));
      expectAt(placeOf(further), bust.head.localToWorld(new Vector3(...OFFSET).add(new Vector3(-3, 2, 0))));
    }
  });

  test("so a sphere on a mirrored fox's head holds it", async ({ skip }) => {
    const fox = await loadFox();
    skip(!fox, NO_FOX);
    const mesh = fox.scene.getObjectByProperty('isSkinnedMesh', true);
    fox.scene.updateMatrixWorld();
    const offset = fox.scene
      .getObjectByName('b_Head_05')
      .worldToLocal(new Vector3(0, 65, 51.7))
      .toArray();
    const { world, owner, placeOf } = bind(fox.scene);
    const socket = addSocket(world, owner, { bone: 'b_Head_05', offset });
    fox.scene.scale.x = -1;
    const centre = placeOf(socket);
    fox.scene.updateMatrixWorld();
    const distances = drawnVertices(mesh, verticesOn(mesh, /Head/)).map((vertex) => vertex.distanceTo(centre));
    expect(Math.max(...distances)).toBeCloseTo(18.8, 0);
  });
});

describe("reading a socket leaves the game's scene alone", () => {
  test('the parts of a car that updates its own matrices all move with it', () => {
    const parts = ['A', 'B', 'C'].map((name) => named(new Object3D(), name));
    const car = new Object3D().add(...parts);
    const scene = new Scene().add(car);
    scene.traverse((each) => Object.assign(each, { matrixAutoUpdate: false }));
    const { world, owner, placeOf } = bind(car);
    const sockets = ['A', 'B'].map((bone) => addSocket(world, owner, { bone }));
    car.translateX(5).updateMatrix();
    expect(sockets.map((socket) => placeOf(socket).x)).toEqual([5, 5]);
    scene.updateMatrixWorld();
    expect(parts.map(({ matrixWorld }) => matrixWorld.elements[12])).toEqual([5, 5, 5]);
  });

  test('and finds what the renderer will, whatever the flags and pivots', () => {
    const random = seededRandom(5);
    const vector = () => new Vector3(random(), random(), random()).addScalar(0.5);
    for (let round = 0; round < 300; round++) {
      const chain = [new Scene(), new Object3D(), new Object3D(), named(new Object3D(), 'Tip')];
      for (const [depth, object] of chain.entries()) {
        chain[depth - 1]?.add(object);
        object.position.copy(vector());
        object.scale.copy(vector());
        object.rotation.setFromVector3(vector());
        object.matrix.setPosition(vector());
        object.matrixWorld.setPosition(vector());
        object.pivot = random() < 0.5 ? vector() : null;
        object.matrixAutoUpdate = random() < 0.4;
        object.matrixWorldAutoUpdate = random() < 0.8;
        object.matrixWorldNeedsUpdate = random() < 0.3;
      }
      const state = () =>
        chain.map((each) => [...each.matrix.elements, ...each.matrixWorld.elements, each.matrixWorldNeedsUpdate]);
      const before = state();
      const { world, owner, placeOf } = bind(chain[1]);
      const place = placeOf(addSocket(world, owner, { bone: 'Tip' }));
      expect(state()).toEqual(before);
      if (chain[0].matrixWorldAutoUpdate) chain[0].updateMatrixWorld();
      expectAt(place, new Vector3().setFromMatrixPosition(chain[3].matrixWorld));
    }
  });
});

describe('a socket follows the head where a detached skin draws it', () => {
  /** The top of the egg follows Head alone. */
  const TOP = { bone: 'Head', offset: [0.7, 2.2, 0.4] };
  function topOf(scene, mesh): Vector3 {
    scene.updateMatrixWorld();
    return drawnVertices(mesh, [0])[0];
  }

  test.each([[[0, 0, 0]], [[3, -4, 5]]])('when it was bound at %j', (bindAt) => {
    const { scene, root, mesh, head } = createBust({ bindAt });
    head.add(named(new Object3D(), 'Marker').translateY(1), named(new Mesh(), 'Hat'));
    const { world, owner, placeOf } = bind(root);
    const [top, marker, hat] = [TOP, { bone: 'Marker', offset: [0.7, 1.2, 0.4] }, { bone: 'Hat' }].map((options) =>
      addSocket(world, owner, options),
    );
    mesh.bindMode = DetachedBindMode;
    mesh.translateX(200).rotateY(1).scale.z = -1;
    head.rotation.x = 0.6;
    expectAt(placeOf(top), topOf(scene, mesh));
    expectAt(placeOf(marker), topOf(scene, mesh));
    expectAt(placeOf(hat), head.getWorldPosition(new Vector3()));
  });

  test('for each of several meshes that share a skeleton, and says so where it cannot tell which', () => {
    const { scene, root, mesh, head } = createBust();
    const { world, owner, placeOf } = bind(root);
    const whole = addSocket(world, owner, TOP);
    head.rotation.z = 1;
    for (const x of [-50, 50]) {
      const copy = Object.assign(mesh.clone(), { bindMode: DetachedBindMode }).translateX(x);
      scene.add(copy);
      const socket = addSocket(world, bindObject(world, addEntity(world), copy), TOP);
      expectAt(placeOf(socket), topOf(scene, copy));
    }
    expect(socketsOf(world).get(whole).ambiguity).toBeUndefined();
    root.add(scene.children.at(-1));
    expectAt(placeOf(whole), topOf(scene, mesh));
    expect(socketsOf(world).get(whole).ambiguity).toMatch(/several meshes draw "Head".*Bind each/);
  });
});

describe('a socket on an instance', () => {
  function createBatch() {
    const mesh = new BatchedMesh(4, 100, 100);
    const box = mesh.addGeometry(new BoxGeometry());
    for (let count = 0; count < 3; count++) mesh.addInstance(box);
    return mesh;
  }

  test.each([
    ['an InstancedMesh', () => new InstancedMesh(new BoxGeometry(), undefined, 3), (mesh) => mesh.count--],
    ['a BatchedMesh', createBatch, (mesh) => mesh.deleteInstance(2)],
  ])('follows that of %s, and is nowhere once it has gone', (_, create, remove) => {
    const mesh = named(create(), 'Crowd').translateY(10);
    const { world, owner, placeOf } = bind(mesh);
    const parent = bindObject(world, addEntity(world), new Object3D().add(mesh));
    const sockets = [
      addSocket(world, owner, { instance: 2, offset: [1, 0, 0] }),
      addSocket(world, parent, { bone: 'Crowd', instance: 2, offset: [1, 0, 0] }),
    ];
    mesh.setMatrixAt(2, new Matrix4().makeScale(-2, 2, 2).setPosition(5, 0, 7));
    for (const socket of sockets) expectAt(placeOf(socket), new Vector3(4, 10, 7));
    remove(mesh);
    expect(placeOf(sockets[0]).x).toBeNaN();
    expect(() => addSocket(world, owner, { instance: 2 })).toThrow(/"Crowd" has no instance 2/);
    expect(() => addSocket(world, parent, { instance: 0 })).toThrow(/is no InstancedMesh or BatchedMesh.*bone/);
  });
});
