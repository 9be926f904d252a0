import { hasComponent, query } from 'bitecs';
import { FLASH } from '../../src/game/rules/bats.ts';
import { gapToWisp, placeOf } from '../../src/game/rules/pond.ts';

/**
 * Flies to the nearest pad, and sees no more than a player does: it knows a frog `reaction` seconds after the
 * mosaic has lifted. Short of fireflies, it laps the pond. It pays no heed to the beam.
 */
export const createBot =
  ({ reaction = 0.25, flashes = true } = {}) =>
  (world) => {
    const { Pad, Frog, Bat } = world.components;
    const [x, , z] = placeOf(world, world.wisp);
    const toward = (eid, weight) => {
      const [place, gap] = [placeOf(world, eid), Math.max(1, gapToWisp(world, eid))];
      return [((place[0] - x) / gap) * weight, ((place[2] - z) / gap) * weight];
    };
    const pads = [...query(world, [Pad])].sort((a, b) => gapToWisp(world, a) - gapToWisp(world, b));
    const frogs = pads.filter((eid) => Pad.secondsSeen[eid] > reaction && hasComponent(world, eid, Frog));
    const radius = Math.hypot(x, z);
    const lap = [-z + x * (9 - radius) * 0.4, x + z * (9 - radius) * 0.4].map((share) => share / radius);
    const goal = pads.find((eid) => !frogs.includes(eid));
    const urges = [
      world.swarm.census.following < 0.04 ? lap : toward(goal, 1),
      ...frogs.map((eid) => toward(eid, -Math.max(0, 4.5 - gapToWisp(world, eid)) * 2)),
    ];
    const course = [0, 1].map((axis) => urges.reduce((sum, urge) => sum + urge[axis], 0));
    world.input.steer = course.map((share) => share / Math.max(1, Math.hypot(...course)));
    const isThreat = (eid) => !Bat.isScared[eid] && gapToWisp(world, eid) < FLASH.radius / 2;
    world.input.flash = flashes && query(world, [Bat]).some(isThreat);
  };
