import { addEntity, type EntityId, removeEntity } from 'bitecs';
import { addMosaic, addSocket, type MosaicOptions, setMosaic } from 'tessera-ecs';
import { bindObject } from 'tessera-ecs/three';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { AnimationMixer, Bone, Box3, Group, Mesh, type Object3D, Vector3 } from 'three/webgpu';
import { showError } from '../shell/page.ts';
import type { SceneContext } from '../shell/scene.ts';

interface Guest {
  /** Applies the scene's switches again. */
  refresh(): void;
  update(delta: number): void;
}

const LONGEST_SIDE = 2;

function standOnFloor(model: Object3D): Group {
  const box = new Box3().setFromObject(model);
  const { x, z } = box.getCenter(new Vector3());
  const stand = new Group().add(new Group().add(model).translateX(-x).translateY(-box.min.y).translateZ(-z));
  stand.scale.setScalar(LONGEST_SIDE / (Math.max(...box.getSize(new Vector3()).toArray()) || 1));
  stand.position.set(0.4, 0, 3);
  model.traverse((part) => Object.assign(part, { castShadow: true }));
  return stand;
}

/** The model's bones, or all its named parts if it has none. */
function boneNames(model: Object3D): string[] {
  const parts: Object3D[] = [];
  model.traverse((part) => part.name && parts.push(part));
  const bones = parts.filter((part) => part instanceof Bone);
  return (bones.length > 0 ? bones : parts).map(({ name }) => name);
}

function host(context: SceneContext, name: string, gltf: GLTF, look: () => MosaicOptions): Guest & { leave(): void } {
  const { world, scene, gui } = context;
  gltf.scene.name ||= name;
  const stand = standOnFloor(gltf.scene);
  const owner = bindObject(world, addEntity(world), stand);
  const mixer = new AnimationMixer(gltf.scene);
  const bones = boneNames(gltf.scene);
  const choice = { bone: bones.find((bone) => /head/i.test(bone)) ?? bones[0], radius: 0.35, clip: 0 };
  let socket: EntityId | undefined;

  function hideBone(): void {
    if (socket !== undefined) removeEntity(world, socket);
    socket = addMosaic(world, addSocket(world, owner, { bone: choice.bone }), { ...look(), radius: choice.radius });
  }
  const playClip = (): unknown => mixer.stopAllAction().clipAction(gltf.animations[choice.clip]).play();

  const folder = gui.addFolder(name);
  folder.add(choice, 'bone', bones).onChange(hideBone);
  folder.add(choice, 'radius', 0.02, 1);
  if (gltf.animations.length > 0) {
    const clips = Object.fromEntries(gltf.animations.map((clip, index) => [clip.name, index]));
    folder.add(choice, 'clip', clips).onChange(playClip);
    playClip();
  }
  hideBone();
  scene.add(stand);

  return {
    refresh: () => setMosaic(world, socket as EntityId, { ...look(), radius: choice.radius }),
    update: (delta) => void mixer.update(delta),
    leave() {
      removeEntity(world, owner);
      folder.destroy();
      stand.removeFromParent().traverse((part) => part instanceof Mesh && part.geometry.dispose());
    },
  };
}

/** Shows the last `.glb` dropped on the page, with controls to pick the bone that is hidden. */
export function acceptModels(context: SceneContext, look: () => MosaicOptions): Guest {
  let guest: ReturnType<typeof host> | undefined;
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', async (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    try {
      const next = host(context, file.name, await new GLTFLoader().parseAsync(await file.arrayBuffer(), ''), look);
      guest?.leave();
      guest = next;
    } catch (error) {
      showError(`${file.name} could not be shown. Drop an uncompressed .glb file. (${error})`);
    }
  });
  return { refresh: () => guest?.refresh(), update: (delta) => guest?.update(delta) };
}
