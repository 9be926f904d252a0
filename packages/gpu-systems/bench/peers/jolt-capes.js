// 100 capes of 32 × 32 on Jolt, in WebAssembly on one thread. They are not skinned, and their capsules stand still.
import startJolt from 'jolt-physics';

const Jolt = await startJolt();

const [CAPES, ACROSS, CAPSULES] = [100, 32, 8];
const [STILL_LAYER, CAPE_LAYER] = [0, 1];
const UPRIGHT = new Jolt.Quat(0, 0, 0, 1);
const BENDING = 50 / 480 ** 2;

/** Across, down and the compliance: for stretch, shear and bend. */
const LINKS = [
  [1, 0, 0],
  [0, 1, 0],
  [1, 1, 0],
  [1, -1, 0],
  [2, 0, BENDING],
  [0, 2, BENDING],
];

function createEngine() {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  pairs.EnableCollision(STILL_LAYER, CAPE_LAYER);
  for (const layer of [STILL_LAYER, CAPE_LAYER])
    layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  const settings = new Jolt.JoltSettings();
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 2, pairs, 2);
  return new Jolt.JoltInterface(settings);
}

/** A square metre that lies level, with its first row pinned. */
function createPattern() {
  const pattern = new Jolt.SoftBodySharedSettings();
  const points = Array.from({ length: ACROSS ** 2 }, (_, k) => [k % ACROSS, Math.floor(k / ACROSS)]);
  for (const [column, row] of points) {
    const vertex = new Jolt.SoftBodySharedSettingsVertex();
    vertex.mPosition = new Jolt.Float3(column / (ACROSS - 1), 0, row / (ACROSS - 1));
    vertex.mInvMass = Number(row > 0);
    pattern.mVertices.push_back(vertex);
  }
  for (const [across, down, compliance] of LINKS) {
    for (const [from, [column, row]] of points.entries()) {
      const [x, y] = [column + across, row + down];
      if (x >= ACROSS || y >= ACROSS || y < 0 || row + y === 0) continue;
      pattern.mEdgeConstraints.push_back(new Jolt.SoftBodySharedSettingsEdge(from, x + y * ACROSS, compliance));
    }
  }
  pattern.CalculateEdgeLengths();
  pattern.Optimize();
  return pattern;
}

function addCape(bodies, pattern, x) {
  for (let k = 0; k < CAPSULES; k++) {
    const [shape, place] = [new Jolt.CapsuleShape(0.3, 0.1), new Jolt.RVec3(x + k / (CAPSULES - 1), -0.7, -0.05)];
    const capsule = new Jolt.BodyCreationSettings(shape, place, UPRIGHT, Jolt.EMotionType_Static, STILL_LAYER);
    bodies.CreateAndAddBody(capsule, Jolt.EActivation_DontActivate);
  }
  const settings = new Jolt.SoftBodyCreationSettings(pattern, new Jolt.RVec3(x, 0, 0), UPRIGHT, CAPE_LAYER);
  Object.assign(settings, { mNumIterations: 8, mAllowSleeping: false, mUpdatePosition: false, mLinearDamping: 2.4 });
  const cape = bodies.CreateSoftBody(settings);
  bodies.AddBody(cape.GetID(), Jolt.EActivation_Activate);
  return Jolt.castObject(cape.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
}

const [engine, pattern] = [createEngine(), createPattern()];
const bodies = engine.GetPhysicsSystem().GetBodyInterface();
const capes = Array.from({ length: CAPES }, (_, k) => addCape(bodies, pattern, 4 * k));

function timeStep() {
  const start = performance.now();
  engine.Step(1 / 60, 1);
  return performance.now() - start;
}

for (let step = 0; step < 120; step++) timeStep();
const times = Array.from({ length: 31 }, timeStep).sort((a, b) => a - b);
const hems = capes.map((cape) => cape.GetVertex(ACROSS * (ACROSS - 0.5)).mPosition.GetY());
// Capsules can hold a hem a little way out.
const astray = hems.find((height) => !(height > -1.02 && height < -0.7));
if (astray !== undefined) throw new Error(`A cape's hem is at ${astray}: it has stretched, or not fallen.`);
console.log(`Jolt: ${CAPES} capes of ${ACROSS} × ${ACROSS}  ${times[15].toFixed(1)} ms`);
