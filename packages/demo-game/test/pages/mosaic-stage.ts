// A striped face, and the ways in which a game can draw it.
import { addEntity } from 'bitecs';
import { onError } from 'tessera-ecs';
import { bindObject, fitMosaic, mosaic } from 'tessera-ecs/three';
import { Fn, pass } from 'three/tsl';
import {
  AdditiveBlending,
  AlwaysDepth,
  AmbientLight,
  Bone,
  BufferAttribute,
  BundleGroup,
  CircleGeometry,
  DetachedBindMode,
  GreaterDepth,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshPhysicalMaterial,
  OrthographicCamera,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  Skeleton,
  SkinnedMesh,
} from 'three/webgpu';
import { BLOCK, countPairs, createRig, stripedMaterial } from './mosaic-rig.ts';

const disc = () => new CircleGeometry(1, 24);
const sheet = (material, z = 2, width = 10) => new Mesh(new PlaneGeometry(width, 10), material).translateZ(z);
const faint = () => new MeshBasicMaterial({ transparent: true, opacity: 0.05, color: 0x0000ff });
/** Pure blue, which the background is only in every other column. */
const solid = () => new MeshBasicMaterial({ color: 0x0000ff });
const last = (mesh) => Object.assign(mesh, { renderOrder: 1 });
const pole = () => sheet(solid(), 1.5, 0.25).translateX(0.1);

/** Each changes the stage, and may return the node to cover. */
const CHANGES = {
  pole: ({ scene }) => void scene.add(pole()),
  pane: ({ scene }) => void scene.add(sheet(faint())),
  transmission: ({ scene }) =>
    void scene.add(sheet(new MeshPhysicalMaterial({ transmission: 1, roughness: 0, ior: 1 })), new AmbientLight()),
  alphaHash: ({ scene }) => void scene.add(sheet(new MeshBasicMaterial({ alphaHash: true, opacity: 0.3, color: 0 }))),
  additive: ({ scene }) =>
    void scene.add(last(sheet(new MeshBasicMaterial({ blending: AdditiveBlending, color: 0x000010 })))),
  colorless: ({ scene }) => void scene.add(last(sheet(new MeshBasicMaterial({ colorWrite: false })))),
  bundledPane: ({ scene }) => void scene.add(new BundleGroup().add(sheet(faint()))),
  paneAtTheLastMoment({ scene }) {
    const pane = last(sheet(solid()));
    pane.onBeforeRender = () => Object.assign(pane.material, { colorWrite: false });
    scene.add(pane);
  },
  xRay({ scene, face }) {
    scene.add(sheet(solid()));
    Object.assign(last(face).material, { depthFunc: GreaterDepth, depthWrite: false });
  },
  erasedDepth({ scene, face }) {
    const eraser = last(sheet(new MeshBasicMaterial({ colorWrite: false, depthFunc: AlwaysDepth }), -2));
    scene.add(sheet(solid()), eraser);
    face.renderOrder = 2;
  },
  overlay({ scene, face, camera, scenePass }) {
    scene.add(sheet(solid()));
    return scenePass.add(pass(new Scene().add(face), camera));
  },

  viewport: ({ scenePass }) => void scenePass.setViewport(64, 8, 64, 64),
  scissor: ({ scenePass }) => void scenePass.setScissor(70, 0, 58, 60),
  halfResolution: ({ scenePass }) => void scenePass.setResolutionScale(0.5),
  pixelRatio: ({ renderer }) => void renderer.setPixelRatio(1.5),
  viewOffset: ({ camera }) => void camera.setViewOffset(400, 300, 60, 40, 300, 250),
  textureNode: ({ scenePass }) => scenePass.getTextureNode(),
  hiddenPass({ scenePass, renderer }) {
    // three 0.186 clears a pass that is drawn for a texture to opaque, whatever the renderer says.
    renderer.setClearAlpha(1);
    return Fn(() => scenePass.mul(0.9))();
  },
  secondViewport({ scene, camera, scenePass }) {
    const second = pass(scene, camera);
    second.setViewport(0, 0, 64, 64);
    return scenePass.max(second);
  },

  movedOnceDrawn: ({ face }) =>
    void Object.assign(face, { onAfterRender: () => face.position.setX(face.position.x ? 0 : 2) }),
};

/** Each returns the face's mesh, and the part to fit. */
const FACES = {
  plain: () => ({ face: new Mesh(disc(), stripedMaterial()) }),
  instance() {
    const face = new InstancedMesh(disc().translate(30, 0, 0), stripedMaterial(), 1);
    face.setMatrixAt(0, new Matrix4().makeScale(1.5, 1, 1).setPosition(-44, 0, 0));
    return { face, instance: 0 };
  },
  /** Mirrored, and drawn far from its skeleton. */
  skin(scene) {
    const geometry = disc().translate(201, 0, 0);
    const { count } = geometry.attributes.position;
    geometry.setAttribute('skinIndex', new BufferAttribute(new Uint16Array(4 * count), 4));
    geometry.setAttribute('skinWeight', new BufferAttribute(new Float32Array(4 * count).fill(0.25), 4));
    const bone = Object.assign(new Bone(), { name: 'Head' });
    const face = Object.assign(new SkinnedMesh(geometry, stripedMaterial()), { bindMode: DetachedBindMode });
    face.bind(new Skeleton([bone]));
    face.translateX(200).scale.x = -1;
    scene.add(bone.translateY(0.5));
    return { face, bone: 'Head' };
  },
};

async function requestCompatibleDevice() {
  const adapter = await navigator.gpu.requestAdapter({ featureLevel: 'compatibility' });
  const requiredLimits = { maxComputeInvocationsPerWorkgroup: 256, maxComputeWorkgroupSizeX: 256 };
  const device = await adapter.requestDevice({ requiredLimits });
  if (device.features.has('core-features-and-limits')) throw new Error('This browser has no compatibility mode.');
  return device;
}

/**
 * Draws the stage without a mosaic node, and then twice with one, the second time at another size. Counts the striped
 * pairs in each, and the pixels that differ from the first picture: down the face, down the pole, and in the top rows.
 */
export async function shoot({
  changes = [],
  face: kind = 'plain',
  depth = false,
  orthographic = false,
  renderer: options,
  compatible = false,
}) {
  const rig = await createRig(compatible ? { device: await requestCompatibleDevice() } : options);
  const { world, scene, renderer, pipeline } = rig;
  const camera = orthographic
    ? new OrthographicCamera(-3, 3, 2.25, -2.25, 0.1, 50)
    : new PerspectiveCamera(50, 4 / 3, 0.1, 50);
  camera.position.z = 5;
  const { face, ...part } = FACES[kind](scene);
  scene.add(face);
  const scenePass = pass(scene, camera);
  const color = changes.map((name) => CHANGES[name]({ ...rig, face, camera, scenePass })).find(Boolean) ?? scenePass;
  pipeline.outputNode = color;
  const clear = await rig.draw();

  const errors = [];
  onError(world, ({ message }) => errors.push(message));
  fitMosaic(world, bindObject(world, addEntity(world), face), { ...part, block: BLOCK });
  const node = mosaic(world, color, { camera, depth: depth ? scenePass.getTextureNode('depth') : undefined });
  Object.assign(pipeline, { outputNode: node, needsUpdate: true });
  const covered = await rig.draw({ isFaulty: changes.includes('secondViewport') });
  renderer.setSize(144, 104);
  const resized = await rig.draw();
  node.dispose();
  await renderer.dispose();

  const changed = (where) =>
    covered.data.filter(
      (value, at) => Math.abs(value - clear.data[at]) > 1 && where((at >> 2) % clear.width, (at >> 2) / clear.width),
    ).length;
  // At half the resolution, a block is twice as wide on the canvas.
  const block = changes.includes('halfResolution') ? 2 * BLOCK : BLOCK;
  const counts = (x, width) => {
    if (changes.includes('pole')) return Math.abs(x / width - 0.52) > 0.045;
    return !changes.includes('halfResolution') || (x % block > 0 && x % block < block - 2);
  };
  const striped = [clear, covered, resized].map(
    (picture) => countPairs(picture, (x) => counts(x, picture.width), block).striped,
  );
  return {
    striped,
    onFace: changed((x) => x === 50),
    onPole: changed((x) => x === 66),
    atTop: changed((_, y) => y < 4),
    errors,
  };
}
