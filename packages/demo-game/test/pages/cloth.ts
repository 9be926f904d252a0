// The page `pixels`, with a camera that measures what is drawn, and sheets whose shape is known.
import * as three from 'three/webgpu';
import pixels from './pixels.ts';

const { mrt, normalWorld, output, positionWorld, vec4, velocity } = three.TSL;
const SIZE = 64;

export default function cloth(context) {
  const { scene } = context;
  pixels(context);
  scene.background = null;

  const camera = new three.OrthographicCamera(-2, 2, 2, -2, -20, 20);
  const target = new three.RenderTarget(SIZE, SIZE, { count: 4, type: three.HalfFloatType });
  const outputs = {
    output,
    place: vec4(positionWorld, 1),
    normal: vec4(normalWorld, 1),
    velocity: vec4(velocity, 0, 1),
  };
  for (const [k, name] of Object.keys(outputs).entries()) target.textures[k].name = name;
  const all = mrt(outputs);

  /** Runs some frames and looks down -z at 4 × 4 m. Gives each pixel that is drawn, with its motion in metres. */
  async function measure(frames = 1) {
    const { renderer, world } = context;
    setDelta(world, 1 / 60);
    for (let frame = 0; frame < frames; frame++) await settle(tesseraSystem(world));
    await new Promise(requestAnimationFrame);
    renderer.setClearAlpha(0);
    renderer.setRenderTarget(target);
    renderer.setMRT(all).render(scene, camera);
    renderer.setMRT(null).setRenderTarget(null);
    const planes = await Promise.all(
      [0, 1, 2, 3].map((k) => renderer.readRenderTargetPixelsAsync(target, 0, 0, SIZE, SIZE, k)),
    );
    return Array.from({ length: SIZE * SIZE }, (_, at) => {
      const [color, place, normal, moved] = planes.map((plane) =>
        Array.from(plane.subarray(4 * at, 4 * at + 3), three.DataUtils.fromHalfFloat),
      );
      return { at, color, place, normal, motion: [2 * moved[0], 2 * moved[1]] };
    }).filter(({ normal }) => normal.some(Boolean));
  }

  const meshOf = ({ attributes, index }) => ({
    positions: attributes.position.array,
    indices: index?.array ?? [...Array(attributes.position.count).keys()],
  });

  /** A sheet of 2 × 2 m, with a bone for each of its five columns. `curl` lays those on a cylinder about y. */
  function createScroll(geometry, material) {
    const bones = [-1, -0.5, 0, 0.5, 1].map((x) => Object.assign(new three.Bone(), { name: `at ${x}` }).translateX(x));
    const { position } = geometry.attributes;
    const [joints, weights] = [[], []];
    for (let vertex = 0; vertex < position.count; vertex++) {
      joints.push(Math.round(2 * position.getX(vertex) + 2), 0, 0, 0);
      weights.push(255, 0, 0, 0);
    }
    geometry.setAttribute('skinIndex', new three.Uint16BufferAttribute(joints, 4));
    geometry.setAttribute('skinWeight', new three.Uint8BufferAttribute(weights, 4, true));
    const skin = new three.SkinnedMesh(geometry, material);
    const root = new three.Group().add(skin, ...bones);
    scene.add(root).updateMatrixWorld();
    skin.bind(new three.Skeleton(bones));
    function curl(radius) {
      for (const [k, bone] of bones.entries()) {
        bone.rotation.y = (k / 2 - 1) / radius;
        bone.position.set(radius * Math.sin(bone.rotation.y), 0, radius * Math.cos(bone.rotation.y));
      }
    }
    return { skin, root, bones, curl };
  }

  Object.assign(window, { measure, meshOf, createScroll });
  return {};
}
