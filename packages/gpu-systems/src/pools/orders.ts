import { framesBegun } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { attempt, type Gpu } from '../device/gpu.ts';

interface Order {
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

  /**
   * While frames pass without fulfilling them, it keeps no more than would fill the pool. `prepare` runs only if it
   * does, with a number that no other waiting order has.
   */
  add(count: number, isEmission: boolean, prepare: (number: number) => Order['fulfil']): void {
    const frame = framesBegun(this.world);
    if (this.waiting.length === 0) [this.oldestFrame, this.particles, this.added] = [frame, 0, 0];
    if (frame > this.oldestFrame + 1 && this.particles >= this.capacity) {
      this.turnedAway += count;
      return;
    }
    this.waiting.push({ count, isEmission, fulfil: prepare(this.added++) });
    this.particles += count;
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
