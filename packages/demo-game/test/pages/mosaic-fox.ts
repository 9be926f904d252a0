import { addEntity } from 'bitecs';
import { addMosaic, addSocket, setMosaic } from 'tessera-ecs';
import { bindObject, mosaic } from 'tessera-ecs/three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { pass } from 'three/tsl';
import { AnimationMixer, PerspectiveCamera, Vector3 } from 'three/webgpu';
import { BLOCK, countPairs, createRig, pixelOf, stripedMaterial } from './mosaic-rig.ts';

/** The vertices that follow these bones more than any other. */
function verticesOf(mesh, bones: RegExp): number[] {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  const follows = (vertex, slot) =>
    skinWeight.getComponent(vertex, slot) > 0.5 &&
    bones.test(mesh.skeleton.bones[skinIndex.getComponent(vertex, slot)].name);
  return [...Array(skinIndex.count).keys()].filter((vertex) => [0, 1, 2, 3].some((slot) => follows(vertex, slot)));
}

/** Draws each pose of the running fox twice, with the mosaic and without, and compares them at its head and tail. */
export async function filmFox({ frames, url }) {
  const { world, scene, renderer, pipeline, draw } = await createRig();
  renderer.setSize(192, 128);
  const { scene: fox, animations } = await new GLTFLoader().loadAsync(url);
  const mesh = Object.assign(fox.getObjectByProperty('isSkinnedMesh', true), { material: stripedMaterial() });
  scene.add(fox);
  const mixer = new AnimationMixer(fox);
  const run = mixer.clipAction(animations.find(({ name }) => name === 'Run')).play();
  const camera = new PerspectiveCamera(40, 1.5, 1, 1000);
  camera.position.set(200, 40, 0);
  camera.lookAt(0, 40, 0);

  const head = addSocket(world, bindObject(world, addEntity(world), fox), { bone: 'b_Head_05' });
  addMosaic(world, head, { radius: 33, block: BLOCK });
  pipeline.outputNode = mosaic(world, pass(scene, camera), { camera });

  const film = [];
  for (let frame = 0; frame < frames; frame++) {
    mixer.update(run.getClip().duration / frames);
    setMosaic(world, head, { enabled: true });
    const covered = await draw();
    setMosaic(world, head, { enabled: false });
    const clear = await draw();

    const around = (bones: RegExp) => {
      const places = verticesOf(mesh, bones).map((vertex) =>
        pixelOf(mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3())), camera, clear),
      );
      return (x, y) =>
        places.some(
          ([atX, atY]) =>
            Math.floor(atX / BLOCK) === Math.floor(x / BLOCK) && Math.floor(atY / BLOCK) === Math.floor(y / BLOCK),
        );
    };
    const [atHead, atTail] = [around(/Head/), around(/Tail/)];
    const changed = covered.data.filter(
      (value, at) => value !== clear.data[at] && atTail((at >> 2) % 192, Math.floor(at / 4 / 192)),
    );
    film.push({
      headStripes: [clear, covered].map((picture) => countPairs(picture, atHead).striped),
      tailStripes: countPairs(covered, atTail).striped,
      tailChanges: changed.length,
    });
  }
  await renderer.dispose();
  return film;
}
