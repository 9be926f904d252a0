import type { EntityId, World } from 'bitecs';
import { createAttribute } from 'tessera-ecs';
import type { Colony } from './bats.ts';
import type { Round } from './round.ts';
import type { Swarm } from './swarm.ts';

/** The fireflies are a pool, so entities are few. */
const MOST_ENTITIES = 256;

export function createComponents() {
  const numbers = (): Float32Array => createAttribute('f32', MOST_ENTITIES);
  return {
    Position: createAttribute('vec3f', MOST_ENTITIES),
    Velocity: createAttribute('vec3f', MOST_ENTITIES),
    /** Takes `rate` of the fireflies within `reach` each second. `taken` is a share of all that there can be. */
    Catcher: { reach: numbers(), rate: numbers(), taken: numbers() },
    /** A lily pad with a lantern or a frog on it. `veil` is 1 from afar, and 0 once it has been seen. */
    Pad: { veil: numbers(), secondsSeen: numbers() },
    Wisp: {},
    Lantern: {},
    Frog: {},
    /** A lantern that has been lit, and which of the round's it was. */
    Lit: { order: numbers() },
    Bat: { isScared: createAttribute('u32', MOST_ENTITIES) },
  };
}

/** What the player wants. The presses hold until the end of the next frame. */
export interface Input {
  /** Along x and z, and no longer than 1. */
  steer: [x: number, z: number];
  flash: boolean;
  start: boolean;
}

/** Something that the picture and the sound should mark. */
export interface Happening {
  kind: 'lit' | 'hurt' | 'flash' | 'scared';
  eid: EntityId;
  points?: number;
}

export interface GameWorld extends World {
  components: ReturnType<typeof createComponents>;
  random(): number;
  /** The length of this frame, in seconds. */
  delta: number;
  input: Input;
  round: Round;
  /** Those of this frame. */
  happenings: Happening[];
  /** The player. */
  wisp: EntityId;
  /** The lighthouse's beam, which is a grid. */
  beam: EntityId;
  swarm: Swarm;
  colony: Colony;
}
