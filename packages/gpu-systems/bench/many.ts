import { addEntity, commitRemovals, createWorld, getAllEntities, removeEntity, type World } from 'bitecs';
import {
  addSocket,
  clearPool,
  createAttribute,
  createParticles,
  createPool,
  disposeWorld,
  findTotals,
  getComponents,
  poseSystem,
  spawnParticles,
  tesseraSystem,
} from 'tessera-ecs';
import { addEntities, checkClose, createBenchWorld, MILLION, runFrame } from './cloud.ts';
import { median, type Row } from './harness.ts';
import { timeMainThread } from './mirror.ts';

/** The median of some runs of `work`, each after its own `prepare`. Slow work gets fewer. */
async function timeRuns<Prepared>(
  prepare: () => Prepared | Promise<Prepared>,
  work: (prepared: Prepared) => unknown,
  runs = 41,
): Promise<number> {
  const times: number[] = [];
  for (let spent = 0; times.length < runs && spent < 1500; spent += times[times.length - 1]) {
    const prepared = await prepare();
    const start = performance.now();
    work(prepared);
    times.push(performance.now() - start);
  }
  return median(times);
}

async function spawnCalls(): Promise<Row> {
  const world = createBenchWorld();
  const pool = createPool(world, { capacity: 4096, attributes: { position: 'vec3f', velocity: 'vec3f', age: 'f32' } });
  const spawnAll = (): void => {
    for (let k = 0; k < 1000; k++) spawnParticles(world, pool, { position: [k, 0, 0], velocity: [0, 0.5, 0] });
    tesseraSystem(world);
  };
  const empty = async (): Promise<void> => {
    clearPool(world, pool);
    await runFrame(world);
  };
  // The engine optimises the calls during the first round, as it has in a game after a second.
  await timeRuns(empty, spawnAll);
  const ms = await timeRuns(empty, spawnAll);
  const totals = findTotals(world, pool, 'position');
  await runFrame(world);
  checkClose('Spawning', [totals.value?.count ?? 0, totals.value?.sum[0] ?? 0], [1000, 499_500], 0);
  disposeWorld(world);
  return { work: '1,000 spawnParticles calls of one particle, and their frame', ms };
}

/** Owners at x = 0, 1, 2…, each turned half round, and with a socket in front of it. */
function createOwners(count: number): { world: World; owners: number[]; sockets: number[] } {
  const world = createBenchWorld();
  const [position, rotation] = [createAttribute('vec3f', count + 1), createAttribute('vec4f', count + 1)];
  const owners = addEntities(world, count, [position, rotation]);
  const sockets = owners.map((eid) => addSocket(world, eid, { position, rotation, offset: [0.5, 0, 0] }));
  for (const [k, eid] of owners.entries()) [position.x[eid], rotation.y[eid]] = [k, 1];
  return { world, owners, sockets };
}

async function frameOfSockets(count: number): Promise<Row> {
  const { world, sockets } = createOwners(count);
  const { x } = getComponents(poseSystem(world)).Pose.position;
  checkClose('Sockets', [sockets.filter((eid, k) => x[eid] !== k - 0.5).length], [0], 0);
  const ms = await timeRuns(() => world, tesseraSystem);
  return { work: `A frame of ${count.toLocaleString('en')} sockets`, ms };
}

async function removeOwners(count: number): Promise<Row> {
  const remove = ({ world, owners }: ReturnType<typeof createOwners>): void => {
    for (const eid of owners) removeEntity(world, eid);
    checkClose('Removing owners', [getAllEntities(world).length], [0], 0);
  };
  const ms = await timeRuns(() => createOwners(count), remove, 5);
  return { work: `Removing the owners of ${count.toLocaleString('en')} sockets`, ms };
}

async function joinSets(count: number): Promise<Row> {
  const world = createBenchWorld();
  const [Position, Heat] = [createAttribute('vec3f', count * 2), createAttribute('f32', count * 2).fill(2)];
  const tags = Array.from({ length: count }, () => ({}));
  const sets = tags.map((Tag) =>
    createParticles(world, { simulate: { position: Position }, mirror: { heat: Heat }, with: [Tag] }),
  );
  let members: number[] = [];
  const leave = async (): Promise<void> => {
    for (const eid of members) removeEntity(world, eid);
    await runFrame(world);
  };
  const join = (): void => {
    members = tags.map((Tag) => addEntity(world, Position, Heat, Tag));
    tesseraSystem(world);
  };
  const ms = await timeRuns(leave, join, 21);
  const totals = findTotals(world, sets[count - 1], 'heat');
  await runFrame(world);
  checkClose('Joining', [totals.value?.count ?? 0, totals.value?.sum[0] ?? 0], [1, 2], 0);
  disposeWorld(world);
  return { work: `A join in each of ${count} sets that share components, and its frame`, ms };
}

/** The game's own calls as well as the frame, since observers run inside them. The floor has no Tessera at all. */
async function churn(): Promise<Row> {
  const Position = createAttribute('vec3f', MILLION + 16);
  const time = async (world: World, frame: (world: World) => unknown): Promise<number> => {
    const ids = addEntities(world, MILLION, [Position]);
    frame(world);
    let next = 0;
    const turnOver = (): void => {
      const places = Array.from({ length: 1000 }, () => (next++ * 1009) % MILLION);
      for (const place of places) removeEntity(world, ids[place]);
      for (const [k, eid] of addEntities(world, 1000, [Position]).entries()) ids[places[k]] = eid;
      frame(world);
    };
    await timeMainThread(turnOver);
    return timeMainThread(turnOver);
  };
  const floor = { name: 'bitecs alone', ms: await time(createWorld(), commitRemovals) };
  const world = createBenchWorld();
  const crowd = createParticles(world, { simulate: { position: Position } });
  const ms = await time(world, tesseraSystem);
  const totals = findTotals(world, crowd, 'position');
  await runFrame(world);
  checkClose('Churn', [totals.value?.count ?? 0], [MILLION], 0);
  disposeWorld(world);
  return { work: '1,000 of a million leave and 1,000 join, and their frame', ms, floor };
}

/** What many small things cost the game's own thread. */
export async function* many(): AsyncGenerator<Row> {
  yield await spawnCalls();
  yield await frameOfSockets(50_000);
  for (const count of [5000, 50_000]) yield await removeOwners(count);
  for (const count of [200, 600]) yield await joinSets(count);
  yield await churn();
}
