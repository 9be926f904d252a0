import type { Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import { ownedBy } from '../device/owned.ts';
import type { EventType } from './recipe/events.ts';

export const eventBytes = ({ capacity, words }: EventType): number => (1 + capacity * words) * 4;

/** Where the events of one type gather on the GPU, until they are read. */
export class EventBuffer extends GrowingBuffer {
  /** Whether a stage may have added to it since it was last read. */
  isDirty = false;
}

export const eventBufferOf = /* @__PURE__ */ ownedBy((gpu: Gpu, event: EventType) => new EventBuffer(gpu, event.label));
