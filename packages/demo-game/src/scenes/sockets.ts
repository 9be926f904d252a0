import { addEntity, pipe } from 'bitecs';
import { addMotion, addSocket, getComponents, tesseraSystem } from 'tessera-ecs';
import { bindObject } from 'tessera-ecs/three';
import { Mesh, MeshBasicNodeMaterial, TorusGeometry } from 'three/webgpu';
import { createCar } from '../models/car.ts';
import { createFigure } from '../models/figure.ts';
import type { SceneContext, SceneHooks } from '../shell/scene.ts';
import { addStudio } from '../studio/studio.ts';

export default function sockets({ world, scene, gui, aim }: SceneContext): SceneHooks {
  addStudio(scene, { size: 5, mood: 'day' });
  aim([2.2, 2, 6.4], [0, 0.9, 0]);

  const figure = createFigure();
  const car = createCar();
  figure.object.position.set(1.1, 0, 1.4);
  car.object.position.set(-1.3, 0, -0.8);
  scene.add(figure.object, car.object);
  figure.play('wave');
  gui.add({ action: 'wave' }, 'action', ['stand', 'walk', 'wave']).onChange(figure.play);

  const hero = bindObject(world, addEntity(world), figure.object);
  const parked = bindObject(world, addEntity(world), car.object);
  const rings = [
    { radius: 0.14, socket: addSocket(world, hero, { bone: 'RightHand', offset: [0, -0.05, 0] }) },
    { radius: 0.14, socket: addSocket(world, hero, { bone: 'LeftHand', offset: [0, -0.05, 0] }) },
    { radius: 0.45, socket: addSocket(world, parked, { bone: 'Plate' }) },
  ].map(({ radius, socket }) => ({
    socket: addMotion(world, socket, { spin: 1.5 }),
    mesh: new Mesh(new TorusGeometry(radius, 0.012, 8, 64), new MeshBasicNodeMaterial({ color: '#ffd166' })),
  }));
  scene.add(...rings.map(({ mesh }) => mesh));

  const { position: p, rotation: q } = getComponents(world).Pose;
  function ringSystem(): void {
    for (const { socket, mesh } of rings) {
      mesh.position.set(p.x[socket], p.y[socket], p.z[socket]);
      mesh.quaternion.set(q.x[socket], q.y[socket], q.z[socket], q.w[socket]);
    }
  }
  return { update: figure.update, systems: pipe(tesseraSystem, ringSystem) };
}
