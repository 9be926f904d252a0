// An empty black scene of 420 × 300, in which a unit at z = 0 is a pixel. The libraries are globals, for `evaluate`.
import * as bitecs from 'bitecs';
import * as tessera from 'tessera-ecs';
import * as tesseraThree from 'tessera-ecs/three';
import * as three from 'three/webgpu';
import * as backend from '../../../gpu-systems/src/three/backend.ts';

export default function pixels({ world, scene, camera, renderer, aim }) {
  aim([0, 0, 150 / Math.tan(three.MathUtils.degToRad(camera.fov / 2))]);
  scene.background = new three.Color(0);
  renderer.toneMapping = three.NoToneMapping;

  const [Position, Color] = [1, 2].map(() => tessera.createAttribute('vec3f', 50_000));
  const dots = tessera.createParticles(world, { name: 'dots', simulate: { position: Position, color: Color } });

  function addDot(position, color = [1, 1, 1]) {
    const eid = bitecs.addEntity(world);
    bitecs.addComponents(world, eid, Position, Color);
    [Position.x[eid], Position.y[eid], Position.z[eid] = 0] = position;
    [Color.x[eid], Color.y[eid], Color.z[eid]] = color;
    return eid;
  }

  /** Unlit squares, 10 pixels wide. */
  function drawSquares(particles, options = {}) {
    const look = { geometry: new three.PlaneGeometry(10, 10), material: new three.MeshBasicNodeMaterial() };
    const mesh = tesseraThree.createParticleMesh(world, particles, { ...look, ...options });
    scene.add(mesh);
    return mesh;
  }

  /** An ordinary unlit mesh, 100 pixels wide. */
  const drawScreen = (colorNode) =>
    void scene.add(new three.Mesh(new three.PlaneGeometry(100, 100), new three.MeshBasicNodeMaterial({ colorNode })));

  Object.assign(window, bitecs, tessera, tesseraThree, { three, backend });
  Object.assign(window, { world, scene, dots, Position, addDot, drawSquares, drawScreen });
  return {};
}
