// The snippets of docs/getting-started.md, between imports and exports.
import { addEntity, createWorld, pipe } from 'bitecs';
import { addMotion, addSocket, attachDevice, createAttribute, getComponents, setDelta, setPose, tesseraSystem } from 'tessera-ecs';

const world = createWorld();
attachDevice(world, device); // In three: attachRenderer(world, renderer).

const inputSystem = (world) => world;
const update = pipe(inputSystem, tesseraSystem);

function frame(seconds) {
  setDelta(world, seconds); // It holds until it is set again.
  update(world);
}
frame(1 / 60);

const Position = createAttribute('vec3f', 100);
const ship = addEntity(world);
const mast = addSocket(world, ship, { position: Position, offset: [0, 2, 0] });

const buoy = addEntity(world);
setPose(world, buoy, { position: [5, 0, 0], rotation: [0, 0, 0, 1] });
addMotion(world, buoy, { axis: [0, 1, 0], spin: 0.3, velocity: [1, 0, 0] });

const { Pose } = getComponents(world);
Pose.position.y[buoy] += 1; // Systems may query and animate Tessera's components.

export { world, inputSystem, update, frame, Position, ship, mast, buoy, Pose };
