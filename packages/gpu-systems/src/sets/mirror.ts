import {
  arraysOf,
  type Column,
  combineBits,
  type EntitySet,
  planRoute,
  type Route,
  setsOf,
  sharingOf,
  statePer,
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

/** Copies one column to the GPU every frame, for the members of all the sets that mirror it. */
class Channel {
  readonly sets = new Set<EntitySet>();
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

  /** A value that some set simulates stays the GPU's. */
  send(): void {
    const { simulators, simulated } = sharingOf(this.column);
    const key = [...this.sets, ...simulators].map(({ members }) => members.version).join();
    const plan = (): Route => {
      const wanted = [...this.sets].map(({ members }) => members.bits);
      return planRoute(combineBits(wanted, [simulated]), UPLOAD_FILL);
    };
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

const channelsOf = statePer((_: Gpu) => new Map<Column, Channel>());

const subscribe = ownedBy((gpu: Gpu, set: EntitySet) => {
  const channels = channelsOf(gpu);
  for (const { column, simulated } of set.attributes.values()) {
    if (simulated || set.marked.includes(column)) continue;
    const channel = channels.get(column) ?? new Channel(gpu, column);
    channels.set(column, channel);
    channel.sets.add(set);
  }
  const destroy = (): void => {
    for (const { column } of set.attributes.values()) {
      const channel = channels.get(column);
      if (!channel?.sets.delete(set) || channel.sets.size > 0) continue;
      channel.destroy();
      channels.delete(column);
    }
  };
  return { destroy };
});

/** Copies up what the game owns. */
export function mirrorColumns(gpu: Gpu): void {
  for (const set of setsOf(gpu.world)) subscribe(gpu, set);
  for (const channel of channelsOf(gpu).values()) channel.send();
}
