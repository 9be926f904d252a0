import { framesBegun } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { attempt, type Gpu } from '../device/gpu.ts';

export interface Order {
  count: number;
  /** An emitter's, which waits out a pause. */
  isEmission: boolean;
  fulfil(gpu: Gpu): void;
}

/** The births that the game has asked of a pool since its last frame, in order. */
export class Orders {
  /** The particles of orders that were never kept. */
  turnedAway = 0;
  private waiting: Order[] = [];
  private particles = 0;
  private added = 0;
  private oldestFrame = 0;
  private readonly world: World;
  private readonly capacity: number;

  constructor(world: World, capacity: number) {
    this.world = world;
    this.capacity = capacity;
  }

  get length(): number {
    return this.waiting.length;
  }

  /** The one that a further `spawnParticles` may join. */
  get newest(): Order | undefined {
    return this.waiting.at(-1);
  }

  /** `prepare` runs only if the order is kept, with a number that no other waiting order has. */
  add(count: number, isEmission: boolean, prepare: (number: number) => Order['fulfil']): Order | undefined {
    if (!this.admit(count)) return undefined;
    this.waiting.push({ count, isEmission, fulfil: prepare(this.added++) });
    return this.newest;
  }

  /** Says whether the particles are kept. */
  extend(order: Order, count: number): boolean {
    const isKept = this.admit(count);
    if (isKept) order.count += count;
    return isKept;
  }

  /** While frames pass without fulfilling them, it keeps no more than would fill the pool. */
  private admit(count: number): boolean {
    const frame = framesBegun(this.world);
    if (this.waiting.length === 0) [this.oldestFrame, this.particles, this.added] = [frame, 0, 0];
    const isKept = frame <= this.oldestFrame + 1 || this.particles < this.capacity;
    if (isKept) this.particles += count;
    else this.turnedAway += count;
    return isKept;
  }

  clear(): void {
    this.waiting = [];
  }

  fulfil(gpu: Gpu, isPaused: boolean): void {
    const all = this.waiting;
    this.waiting = isPaused ? all.filter(({ isEmission }) => isEmission) : [];
    for (const { count, isEmission, fulfil } of all) {
      if (isPaused && isEmission) continue;
      this.particles -= count;
      attempt(gpu, this, () => fulfil(gpu));
    }
  }
}
