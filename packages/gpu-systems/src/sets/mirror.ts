import {
  arraysOf,
  type Column,
  combineBits,
  type EntitySet,
  planRoute,
  setsOf,
  simulatorsOf,
  widthOf,
} from '@tessera-ecs/core/internal';
import type { Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import type { Views } from '../device/layout.ts';
import { ownedBy } from '../device/owned.ts';
import { Writer } from '../device/writer.ts';
import { gatherFields, type SentRoute, StandingRoute, UPLOAD_FILL, unpack, upload } from './transfer.ts';

/** Below this, mapping a buffer costs more than the copy that it saves. */
const SMALL_BYTES = 1 << 15;

/** Copies one column of one set to the GPU, every frame. */
class Channel {
  private readonly gpu: Gpu;
  private readonly column: Column;
  private readonly route: StandingRoute;
  private readonly writer: Writer;
  private readonly inbox: GrowingBuffer;

  constructor(gpu: Gpu, column: Column) {
    this.gpu = gpu;
    this.column = column;
    this.route = new StandingRoute(gpu, column.label);
    this.writer = new Writer(gpu, `the staging of ${column.label}`);
    this.inbox = new GrowingBuffer(gpu, `the upload of ${column.label}`);
  }

  /** Leaves alone the members of `others`. */
  send(set: EntitySet, others: EntitySet[]): void {
    const key = [set, ...others].map(({ members }) => members.version).join();
    const plan = () =>
      planRoute(
        combineBits(
          [set.members.bits],
          others.map(({ members }) => members.bits),
        ),
        UPLOAD_FILL,
      );
    const sent = this.route.get(key, plan);
    const bytes = sent.route.length * widthOf(this.column.type) * 4;
    if (bytes < SMALL_BYTES || !this.sendMapped(sent, bytes))
      upload(this.gpu, this.column, sent, arraysOf(this.column));
  }

  destroy(): void {
    for (const part of [this.route, this.writer, this.inbox]) part.destroy();
  }

  private sendMapped(sent: SentRoute, bytes: number): boolean {
    const { gpu, column } = this;
    const buffer = this.inbox.fit(bytes);
    const fill = (views: Views): void => gatherFields(column, sent.route, arraysOf(column), views, 0);
    if (!this.writer.write(buffer, bytes, fill)) return false;
    unpack(gpu, column, sent, { buffer, start: 0 });
    return true;
  }
}

const channelsOf = ownedBy((gpu: Gpu, set: EntitySet) => {
  const everyFrame = [...set.attributes.values()].filter(
    ({ column, simulated }) => !simulated && !set.marked.includes(column),
  );
  const channels = new Map(everyFrame.map(({ column }) => [column, new Channel(gpu, column)]));
  const destroy = (): void => {
    for (const channel of channels.values()) channel.destroy();
  };
  return { channels, destroy };
});

/** Copies up what the game owns. A value that some set simulates stays the GPU's, and none goes up twice. */
export function mirrorColumns(gpu: Gpu): void {
  const sets = setsOf(gpu.world);
  for (const [order, set] of sets.entries()) {
    for (const [column, channel] of channelsOf(gpu, set).channels) {
      const served = sets.slice(0, order).filter((earlier) => channelsOf(gpu, earlier).channels.has(column));
      channel.send(set, [...simulatorsOf(gpu.world, column), ...served]);
    }
  }
}
