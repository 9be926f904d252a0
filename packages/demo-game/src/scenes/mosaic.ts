import { addEntity, type EntityId } from 'bitecs';
import { addMosaic, addSocket, type MosaicOptions, setMosaic } from 'tessera-ecs';
import { bindObject, mosaic } from 'tessera-ecs/three';
import { pass } from 'three/tsl';
import type { Object3D } from 'three/webgpu';
import { PLATE_RADIUS } from '../models/car.ts';
import { HEAD } from '../models/figure.ts';
import type { SceneContext, SceneHooks } from '../shell/scene.ts';
import { acceptModels } from './mosaic-drop.ts';
import { createStreet } from './mosaic-street.ts';

/** As shares of the frame's height, so that a face is as hidden in any window. */
const BY_DISTANCE = [
  { distance: 0, size: 1 / 30 },
  { distance: 8, size: 1 / 48 },
  { distance: 13, size: 1 / 80 },
  { distance: 20, size: 1 / 130 },
];

export default function mosaicScene(context: SceneContext): SceneHooks {
  const { world, scene, camera, gui, aim, readout } = context;
  aim([1.2, 3, 10], [0.2, 0.6, 0]);
  const street = createStreet(scene);

  const steps = { mosaic: true, 'sphere mask': true, 'whole blocks': true, 'sizes by distance': true, fade: true };
  const extras = { 'travelling blocks': false, 'solid fill': false, invert: false, occlusion: true };
  const look = (): MosaicOptions => ({
    enabled: steps.mosaic,
    mask: steps['sphere mask'] ? (steps['whole blocks'] ? 'block' : 'pixel') : 'frame',
    unit: 'height',
    block: steps['sizes by distance'] ? BY_DISTANCE : 1 / 48,
    fade: steps.fade ? 1.5 : 0,
    travel: extras['travelling blocks'],
    fill: extras['solid fill'] ? [0.01, 0.01, 0.02, 1] : null,
    invert: extras.invert,
    occlude: extras.occlusion,
  });

  const hidden = new Map<EntityId, Object3D>();
  function hide(object: Object3D, bone: string, { radius, offset }: { radius: number; offset?: number[] }): EntityId {
    const socket = addSocket(world, bindObject(world, addEntity(world), object), { bone, offset });
    hidden.set(socket, object);
    return addMosaic(world, socket, { ...look(), radius });
  }
  for (const figure of [street.walker, ...street.crowd]) hide(figure, 'Head', HEAD);
  for (const plate of ['Plate', 'RearPlate']) hide(street.car, plate, { radius: PLATE_RADIUS });

  const dropped = acceptModels(context, look);
  function refresh(): void {
    for (const [socket, { visible }] of hidden)
      setMosaic(world, socket, { ...look(), enabled: steps.mosaic && visible });
    dropped.refresh();
  }
  for (const name of Object.keys(steps)) gui.add(steps, name as keyof typeof steps);
  const more = gui.addFolder('More');
  for (const name of Object.keys(extras)) more.add(extras, name as keyof typeof extras);
  more.add({ crowd: true }, 'crowd').onChange(street.showCrowd);
  gui.onChange(refresh);
  readout('Mosaics', () => [...hidden.values()].filter(({ visible }) => visible).length);

  const scenePass = pass(scene, camera);
  return {
    update(delta) {
      street.update(delta);
      dropped.update(delta);
    },
    output: mosaic(world, scenePass, { camera, depth: scenePass.getTextureNode('depth') }),
  };
}
