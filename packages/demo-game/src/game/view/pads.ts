import { type EntityId, hasComponent, pipe } from 'bitecs';
import { addMosaic, addSocket, setMosaic } from 'tessera-ecs';
import { type BufferGeometry, Group, MathUtils, type Scene, Vector3 } from 'three/webgpu';
import { FROG, LANTERN } from '../rules/pads.ts';
import { onCircle, POND_RADIUS, placeOf } from '../rules/pond.ts';
import { LANTERNS_TO_WIN } from '../rules/round.ts';
import type { GameWorld } from '../rules/world.ts';
import { type Actor, castActors } from './cast.ts';
import { createLight } from './lights.ts';
import { PAD_COLORS, PALETTE } from './palette.ts';
import { createModel } from './parts.ts';
import { FROG_SHAPE, LANTERN_SHAPE, LILY_PAD } from './shapes.ts';

const BLOCKS_ACROSS = { far: 4, near: 14 };

/** What frogs and lanterns share: a lily pad, a colour, and a mosaic that gets finer as the wisp comes closer. */
function createSitter(world: GameWorld, eid: EntityId, shape: BufferGeometry) {
  const { Position, Pad } = world.components;
  const color = PAD_COLORS[Math.floor(Math.random() * PAD_COLORS.length)];
  const [body, lily, halo] = [createModel(shape, color), createModel(LILY_PAD), createLight('halo', color, 4, 0.35)];
  const object = new Group().add(body, lily, halo.translateZ(0.1));
  object.position.set(Position.x[eid], 0, Position.z[eid]);
  object.scale.setScalar(0);

  const socket = addSocket(world, eid, { position: Position });
  addMosaic(world, socket, { radius: 1.3, unit: 'across', block: BLOCKS_ACROSS.far, travel: true });
  function update(size: number): void {
    const veil = Pad.veil[eid];
    setMosaic(world, socket, { enabled: veil > 0, block: MathUtils.lerp(BLOCKS_ACROSS.near, BLOCKS_ACROSS.far, veil) });
    object.scale.setScalar(MathUtils.damp(object.scale.x, size, 9, world.delta));
  }
  return { object, body, lily, halo, update };
}

/** It brightens as it fills, and once lit it floats to its place in the ring around the pond. */
function createLantern(world: GameWorld, eid: EntityId): Actor {
  const { Lit, Catcher } = world.components;
  const { object, body, lily, halo, update } = createSitter(world, eid, LANTERN_SHAPE);
  return {
    object,
    update() {
      const isLit = hasComponent(world, eid, Lit);
      const fill = isLit ? 1 : Math.min(1, Catcher.taken[eid] / LANTERN.need);
      update(isLit ? 0.7 : 1 + 0.25 * fill);
      body.userData.shine = 0.2 + 1.6 * fill;
      halo.userData.power = 0.35 + fill;
      lily.visible = !isLit;
      if (!isLit) return;
      const berth = new Vector3(...onCircle(POND_RADIUS + 1.8, (Lit.order[eid] * 7) / LANTERNS_TO_WIN - 0.25));
      object.position.lerp(berth, 1 - Math.exp(-1.5 * world.delta));
    },
  };
}

/** Once seen it turns to the wisp, and a ring spreads to where it will snap. */
function createFrog(world: GameWorld, eid: EntityId): Actor {
  const { Pad } = world.components;
  const { object, body, update } = createSitter(world, eid, FROG_SHAPE);
  const ring = createLight('ring', PALETTE.danger, 0).translateZ(0.12);
  return {
    object: object.add(ring),
    update() {
      const seconds = Pad.secondsSeen[eid];
      const [x, , z] = placeOf(world, world.wisp);
      const toWisp = Math.atan2(x - object.position.x, z - object.position.z);
      update(seconds < FROG.until - 0.25 ? 1 : 0);
      body.rotation.y = MathUtils.clamp(toWisp, -0.9, 0.9) * Math.min(1, seconds * 4);
      body.position.y = seconds > FROG.from ? 0.6 * Math.abs(Math.sin((seconds - FROG.from) * 9)) : 0;
      ring.scale.setScalar(FROG.reach * Math.min(1, seconds / FROG.from));
      ring.userData.power = seconds > FROG.from ? 1.6 : 0.6;
    },
  };
}

export const drawPads = (world: GameWorld, scene: Scene): (() => void) =>
  pipe(
    castActors(world, scene, world.components.Lantern, (eid) => createLantern(world, eid)),
    castActors(world, scene, world.components.Frog, (eid) => createFrog(world, eid)),
  );
