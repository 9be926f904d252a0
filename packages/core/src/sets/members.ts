import { SlotBits, withRoom } from './slot-set.ts';

let latestVersion = 0;

/** The slots of a set, as a packed list and as bits. */
export class Members {
  count = 0;
  /** Rises when a slot comes or goes. No two sets with members have the same. */
  version = 0;
  /** By index, up to `count`. */
  slots: Uint32Array = new Uint32Array(0);
  /** By slot, and 0 for a slot that is no member. */
  entities: Int32Array = new Int32Array(0);
  readonly bits = new SlotBits();
  private indices: Uint32Array = new Uint32Array(0);

  /** Returns the index that changed. */
  add(slot: number): number {
    this.slots = withRoom(this.slots, this.count + 1);
    this.entities = withRoom(this.entities, slot + 1);
    this.indices = withRoom(this.indices, slot + 1);
    this.slots[this.count] = slot;
    this.indices[slot] = this.count;
    this.bits.add(slot);
    this.version = ++latestVersion;
    return this.count++;
  }

  /** The last member fills the gap. Returns the index that changed. */
  remove(slot: number): number {
    const index = this.indices[slot];
    const last = this.slots[--this.count];
    this.slots[index] = last;
    this.indices[last] = index;
    this.entities[slot] = 0;
    this.bits.delete(slot);
    this.version = ++latestVersion;
    return index;
  }
}
