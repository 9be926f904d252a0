// A striped disc that jumps by more than its own width in every frame.
import { addComponent, addEntity } from 'bitecs';
import {
  addMosaic,
  addSocket,
  addStage,
  addStageGroup,
  createAttribute,
  createParticles,
  tesseraSystem,
} from 'tessera-ecs';
import { bindObject, createParticleMesh, type MosaicNode, mosaic } from 'tessera-ecs/three';
import { bloom } from 'three/addons/tsl/display/BloomNode.js';
import { traa } from 'three/addons/tsl/display/TRAANode.js';
import { mrt, output, pass, velocity } from 'three/tsl';
import {
  Bone,
  CircleGeometry,
  DoubleSide,
  Mesh,
  MeshBasicNodeMaterial,
  OrthographicCamera,
  PerspectiveCamera,
  PlaneGeometry,
  Vector3,
} from 'three/webgpu';
import { BLOCK, countPairs, createRig, pixelOf, stripedMaterial } from './mosaic-rig.ts';

const RADIUS = 0.4;
const placeAt = (frame: number) => new Vector3(2 * Math.cos(frame * 0.9), 1.4 * Math.sin(frame * 0.9), 0);
// Flat, since with multisampling SwiftShader gives the slivers at a ball's rim a depth that pokes through walls.
const disc = () => new CircleGeometry(RADIUS, 24);

/** Each makes the marker, and returns its socket and what a frame does before it is drawn. */
const CARRIERS = {
  bone({ world, scene }) {
    const bone = Object.assign(new Bone(), { name: 'Tip' }).add(new Mesh(disc(), stripedMaterial()));
    scene.add(bone);
    const socket = addSocket(world, bindObject(world, addEntity(world), scene), { bone: 'Tip' });
    function step(frame: number) {
      // The systems run first, and so see the pose of the frame before.
      tesseraSystem(world);
      bone.position.copy(placeAt(frame));
    }
    return { socket, step };
  },
  particle: (rig) => addParticle(rig),
  interpolated: (rig) =>
    addParticle(rig, addStageGroup(rig.world, { name: 'slow', fixedStep: 1 / 25, interpolate: true })),
};

function addParticle({ world, scene }, group?) {
  const Position = createAttribute('vec3f', 16);
  const particles = createParticles(world, { simulate: { position: Position } });
  const wgsl = 'let angle = f32(time.frame) * 0.9; me.position = vec3f(2.0 * cos(angle), 1.4 * sin(angle), 0.0);';
  addStage(world, { name: 'circle', particles, group, writes: ['position'], wgsl });
  const eid = addEntity(world);
  addComponent(world, eid, Position);
  scene.add(createParticleMesh(world, particles, { geometry: disc(), material: stripedMaterial() }));
  return { socket: addSocket(world, eid, { particles }), step: () => tesseraSystem(world) };
}

/** Each returns the last node, given a function that lays the mosaic over a node. */
const CHAINS = {
  plain: (scenePass, cover) => cover(scenePass),
  computed: (scenePass, cover) => cover(scenePass.mul(0.9)),
  effects(scenePass, cover) {
    scenePass.setMRT(mrt({ output, velocity }));
    const [color, depth, motion] = ['output', 'depth', 'velocity'].map((name) => scenePass.getTextureNode(name));
    const covered = cover(traa(color, depth, motion, scenePass.camera));
    return covered.add(bloom(covered, 0.02));
  },
};

/** A third of the way through, the canvas is resized. Two thirds through, the camera cuts to behind the marker. */
export async function filmMarker({ frames, carrier = 'bone', chain = 'plain', enabled = true, ...options }) {
  const { orthographic, wall, renderer: rendererOptions, pixelRatio = 1 } = options;
  const rig = await createRig(rendererOptions);
  const { world, scene, renderer, pipeline } = rig;
  renderer.setPixelRatio(pixelRatio);
  const camera = orthographic
    ? new OrthographicCamera(-3, 3, 2.25, -2.25, 0.1, 50)
    : new PerspectiveCamera(50, 4 / 3, 0.1, 50);
  camera.position.z = 5;

  const { socket, step } = CARRIERS[carrier](rig);
  addMosaic(world, socket, { radius: RADIUS, block: BLOCK, unit: 'css', enabled });
  if (wall) {
    // It looks like the background, and hides the left half of the marker's path from either side.
    const material = new MeshBasicNodeMaterial({ colorNode: scene.backgroundNode, side: DoubleSide });
    for (const z of [-0.6, 0.6]) scene.add(new Mesh(new PlaneGeometry(10, 10), material).translateX(-5).translateZ(z));
  }
  const scenePass = pass(scene, camera);
  const depth = wall ? scenePass.getTextureNode('depth') : undefined;
  let node: MosaicNode;
  pipeline.outputNode = CHAINS[chain](scenePass, (color) => {
    node = mosaic(world, color, { camera, depth });
    return node;
  });

  const film = [];
  for (let frame = 0; frame < frames; frame++) {
    if (frame === frames / 3) renderer.setSize(150, 113);
    if (frame === (2 * frames) / 3) {
      camera.position.set(0, 0.5, -6);
      camera.lookAt(0, 0, 0);
      camera.setViewOffset(400, 300, 10, -10, 380, 285);
    }
    step(frame);
    const picture = await rig.draw();
    const [centreX, centreY] = pixelOf(placeAt(frame), camera, picture);
    const isFar = (x, y) => Math.hypot(x - centreX, y - centreY) > (13 + 1.5 * BLOCK) * pixelRatio;
    const count = (where) => countPairs(picture, where, BLOCK * pixelRatio);
    const { all, background } = count(isFar);
    const whole = count();
    film.push({
      shows: whole.colored > 0,
      striped: whole.striped,
      clearFarOff: background / all,
      untouched: whole.background === whole.all,
      x: placeAt(frame).x,
    });
  }
  node.dispose();
  await renderer.dispose();
  return film;
}
