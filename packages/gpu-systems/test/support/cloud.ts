import { addComponent, addEntity } from 'bitecs';
import { createAttribute, createParticles, pushAttributes, settle, tesseraSystem } from 'tessera-ecs';
import { seededRandom } from './random.ts';

/** Runs frames, and waits for their results. */
export async function runFrames(world, frames = 1) {
  for (let frame = 0; frame < frames; frame++) tesseraSystem(world);
  await settle(world);
}

/** Points spread evenly over a cube about the origin. */
export function randomPoints(seed: number, count: number, edge: number) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => [0, 0, 0].map(() => Math.fround((random() - 0.5) * edge)));
}

export function write(component, eid, value) {
  if (typeof value === 'number') component[eid] = value;
  else for (const [k, field] of Object.values(component).entries()) field[eid] = value[k];
}

export const read = (component, eid) =>
  component.length === undefined ? Object.values(component).map((field) => field[eid]) : component[eid];

/** Makes an entity from pairs of a component and its value. A tag has no value. */
export function spawn(world, ...pairs) {
  const eid = addEntity(world);
  for (const [component, value] of pairs) {
    addComponent(world, eid, component);
    if (value !== undefined) write(component, eid, value);
  }
  return eid;
}

/** A set with an entity at each point, and attributes of these types that are all read back. */
export function createCloud(world, points, types = {}) {
  const capacity = 8192;
  const components = Object.fromEntries(
    Object.entries({ position: points[0]?.length === 2 ? 'vec2f' : 'vec3f', ...types }).map(([name, type]) => [
      name,
      createAttribute(type, capacity),
    ]),
  );
  const particles = createParticles(world, { simulate: components, readBack: Object.keys(components) });
  const add = (point) =>
    spawn(
      world,
      ...Object.entries(components).map(([name, component]) => [component, name === 'position' ? point : undefined]),
    );
  const ids = points.map(add);
  const moveTo = (places) => {
    for (const [k, eid] of ids.entries()) {
      points[k] = places[k];
      write(components.position, eid, places[k]);
      pushAttributes(world, particles, eid, ['position']);
    }
  };
  return {
    particles,
    ids,
    points,
    add,
    moveTo,
    ...components,
    values: (name) => ids.map((eid) => read(components[name], eid)),
  };
}
