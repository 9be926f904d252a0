import { framesBegun } from '@tessera-ecs/core/internal';
import type { World } from 'bitecs';
import { attempt, type Gpu } from '../device/gpu.ts';

type Order = (gpu: Gpu) => void;

/** The births that the game has asked of a pool since its last frame, in order. */
export class Orders {
  /** The particles of orders that were never kept. */
  turnedAway = 0;
  private readonly waiting: Order[] = [];
  private particles = 0;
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

  /** While frames pass without the GPU, it keeps no more than would fill the pool. `prepare` runs only if it does. */
  add(count: number, prepare: () => Order): void {
    const frame = framesBegun(this.world);
    if (this.waiting.length === 0) this.oldestFrame = frame;
    if (frame > this.oldestFrame + 1 && this.particles >= this.capacity) {
      this.turnedAway += count;
      return;
    }
    this.waiting.push(prepare());
    this.particles += count;
  }

  take(): Order[] {
    this.particles = 0;
    return this.waiting.splice(0);
  }

  fulfil(gpu: Gpu): void {
    for (const order of this.take()) attempt(gpu, this, () => order(gpu));
  }
}
