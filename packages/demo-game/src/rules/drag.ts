import type { World } from 'bitecs';
import { addStage, getPoints, takeEvents } from 'tessera-ecs';
import { type Ray, Vector3 } from 'three/webgpu';

/** In metres: how far a ray may miss a point, and how much around that point comes along. */
const [AIM, GRIP] = [0.12, 0.3];
/** Metres a second. */
const TOP_SPEED = 8;

export interface Drag {
  /** Reaches for what lies on a ray. The GPU takes a few frames to say what that is. */
  grab(ray: Ray): void;
  move(ray: Ray): void;
  release(): void;
  /** Call it once a frame, before the systems. */
  update(): void;
  /** From `grab` until `release`, unless it turns out to have missed. */
  isBusy(): boolean;
}

/** Lets a ray pull any cloth, rope or soft body, by two stages on their points. */
export function addDrag(world: World): Drag {
  const particles = getPoints(world);
  const hand = new Vector3();
  let phase: 'idle' | 'pressed' | 'asking' | 'waiting' | 'closing' | 'holding' = 'idle';
  let [ray, depth, grabs] = [undefined as Ray | undefined, 0, 0];

  // The first point always answers, so that a miss is heard of too.
  const pick = addStage(world, {
    name: 'pick',
    particles,
    params: { origin: [0, 0, 0], direction: [0, 0, 1], grab: 0 },
    events: { near: { values: { grab: 'f32', point: 'i32', depth: 'f32', miss: 'f32' } } },
    when: () => phase === 'asking',
    wgsl: /* wgsl */ `
      let away = me.position - params.origin;
      let depth = dot(away, params.direction);
      let miss = select(1e9, distance(away, params.direction * depth), depth > 0 && me.mass > 0);
      if (miss < ${AIM} || me.index == 0) { emitNear(params.grab, me.index, depth, miss); }`,
  });

  // Speeds leave the moving to the solver, so nothing is pulled through a collider.
  const pull = addStage(world, {
    name: 'pull',
    particles,
    reads: { points: particles },
    state: { fromHand: 'vec3f', grip: 'f32' },
    params: { hand: [0, 0, 0], point: { type: 'i32', value: -1 } },
    writes: ['velocity'],
    when: () => phase === 'closing' || phase === 'holding',
    wgsl: /* wgsl */ `
      let held = pointsByIndex(params.point);
      if (held.valid) {
        me.fromHand = me.position - held.position;
        me.grip = select(0.0, 1 - smoothstep(0.0, ${GRIP}, length(me.fromHand)), me.owner == held.owner);
      }
      let wanted = (params.hand + me.fromHand - me.position) * 0.8 / max(time.delta, 1 / 60.0);
      me.velocity = mix(me.velocity, wanted * min(1, ${TOP_SPEED} / max(length(wanted), 1e-6)), me.grip);`,
  });

  function hear(): void {
    const answers = takeEvents(world, pick, 'near').events.filter(({ grab }) => grab === grabs);
    if (phase !== 'waiting' || answers.length === 0) return;
    // What is in front comes first, and of that what is nearest to the ray.
    const [best] = answers.filter(({ miss }) => miss < AIM).sort((a, b) => a.depth + 5 * a.miss - b.depth - 5 * b.miss);
    phase = best ? 'closing' : 'idle';
    if (best) [depth, pull.params.point] = [best.depth, best.point];
  }

  return {
    grab(from) {
      [ray, phase] = [from, 'pressed'];
      Object.assign(pick.params, { origin: from.origin.toArray(), direction: from.direction.toArray(), grab: ++grabs });
    },
    move(to) {
      ray = to;
    },
    release() {
      phase = 'idle';
    },
    update() {
      if (phase === 'closing') [phase, pull.params.point] = ['holding', -1];
      if (phase === 'asking') phase = 'waiting';
      if (phase === 'pressed') phase = 'asking';
      hear();
      if (ray) pull.params.hand = ray.at(depth, hand).toArray();
    },
    isBusy: () => phase !== 'idle',
  };
}
