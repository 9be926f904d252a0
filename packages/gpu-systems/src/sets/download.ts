import {
  arraysOf,
  type Column,
  type EntitySet,
  editsOf,
  hasLeft,
  type Route,
  SlotList,
  scalarOf,
  scatterField,
  widthOf,
} from '@tessera-ecs/core/internal';
import { readColumn } from '../columns/column-buffer.ts';
import type { Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import type { Views } from '../device/layout.ts';
import { Reader } from '../device/reader.ts';
import { pack, type SentRoute } from './transfer.ts';

/** One column's share of a read-back that is under way. */
interface Parcel {
  column: Column;
  route: Route;
  /** In words. */
  start: number;
  /** The slots that have left or been pushed meanwhile, and so keep what their components hold. */
  stale: SlotList;
  /** All of them have been pushed. */
  isStale?: boolean;
}

/** The read-backs of one set. All the columns of one travel together, so they land from the same frame. */
export class Downloads {
  private readonly gpu: Gpu;
  private readonly set: EntitySet;
  private readonly outbox: GrowingBuffer;
  private readonly reader: Reader<Parcel[]>;

  constructor(gpu: Gpu, set: EntitySet) {
    this.gpu = gpu;
    this.set = set;
    this.outbox = new GrowingBuffer(gpu, `the read-back of ${set.label}`);
    this.reader = new Reader(gpu, `the read-back of ${set.label}`);
  }

  get isFull(): boolean {
    return this.reader.isFull;
  }

  start(wanted: [Column, SentRoute][]): void {
    let words = 0;
    const parcels = wanted.map(([column, { route }]): Parcel => {
      const start = words;
      words += route.length * widthOf(column.type);
      return { column, route, start, stale: new SlotList() };
    });
    if (words === 0) return;
    const buffer = this.outbox.fit(words * 4);
    for (const [k, [column, sent]] of wanted.entries())
      pack(this.gpu, column, sent, { buffer, start: parcels[k].start });
    this.reader.read(
      buffer,
      words * 4,
      parcels,
      wanted.flatMap(([column, sent]) => [readColumn(this.gpu, column), sent.buffer]),
    );
  }

  /** Has to run before a sync or an upload of edits forgets them. */
  noteStale(): void {
    const { set, reader } = this;
    if (reader.flights.length === 0) return;
    const left = set.pending.slots.filter((slot) => hasLeft(set, slot));
    for (const parcel of reader.flights.flatMap((flight) => flight.note)) {
      const { column, stale } = parcel;
      parcel.isStale ||= editsOf(set.world).get(column)?.whole !== undefined;
      for (const slot of left) stale.add(slot);
      for (const [slot, edit] of editsOf(set.world).get(column)?.later ?? []) if (edit.replaces) stale.add(slot);
    }
  }

  land(): void {
    if (!this.reader.hasArrived) return;
    this.noteStale();
    this.reader.land((data, parcels, newer = []) => {
      const isOutdated = ({ column, route }: Parcel) =>
        newer.some((other) => other.column === column && other.route === route);
      for (const parcel of parcels) if (!parcel.isStale && !isOutdated(parcel)) landParcel(parcel, data);
    });
  }

  destroy(): void {
    this.outbox.destroy();
    this.reader.destroy();
  }
}

/** Putting back the few stale values lets all the others move as plain copies. */
function landParcel({ column, route, start, stale }: Parcel, data: Views): void {
  for (const [k, field] of arraysOf(column).entries()) {
    const kept = stale.slots.map((slot) => field[slot]);
    scatterField(route, field, data[scalarOf(column.type)], start + k * route.length);
    for (const [item, slot] of stale.slots.entries()) field[slot] = kept[item] ?? 0;
  }
}
