import { readClock } from '@tessera-ecs/core/internal';
import { findGpu, type Gpu } from '../../device/gpu.ts';
import { GrowingBuffer } from '../../device/growing-buffer.ts';
import { dispatch } from '../../device/kernel.ts';
import { viewsOf } from '../../device/layout.ts';
import { Reader } from '../../device/reader.ts';
import { recorderOf } from '../../device/recorder.ts';
import { addReporter } from '../../device/tasks.ts';
import type { Time } from '../../stages/run.ts';
import { BODY_WORDS, type Body, placeOf } from '../body.ts';
import type { BodyTable } from '../table.ts';
import { Account } from './account.ts';
import { ACCOUNT_BYTES } from './push.wgsl.ts';
import { REPORT_WORDS, ROW, ROW_WORDS, TWIN_UNIFORMS, twinKernel } from './twin.wgsl.ts';

/** Whose reports a read holds, for how many seconds of the stages' work, and the clock's time at their end. */
interface Note {
  accounts: readonly (Account | undefined)[];
  seconds: number;
  until: number;
}

/** The bodies of one input whose impulses are counted, on their way to the GPU and back. */
export class Accounts {
  size = 0;
  private readonly gpu: Gpu;
  private readonly table: BodyTable;
  private readonly wake: (body: Body) => void;
  private readonly buffers: Record<'rows' | 'accounts' | 'reports', GrowingBuffer>;
  private readonly reader: Reader<Note>;
  private readonly stopReporting: () => void;
  /** By index. Reads that are under way share it, so a change works on a copy. */
  private list: (Account | undefined)[] = [];
  private isListShared = false;
  private readonly freeIndices: number[] = [];
  private readonly twins = new Set<Account>();
  private rows = viewsOf(new ArrayBuffer(0));
  private isNewLook = false;
  /** Whether a run may have added to the sums since they were last taken in. */
  private isPushed = false;
  /** The clock's time at the end of the last run, and the seconds that have been run since the last read. */
  private time = Number.NEGATIVE_INFINITY;
  private unread?: number;
  private remaining = 0;
  private lastSeconds = 0;

  /** `wake` asks for a look at a body. */
  constructor(gpu: Gpu, table: BodyTable, wake: (body: Body) => void) {
    this.gpu = gpu;
    this.table = table;
    this.wake = wake;
    const label = 'the impulses of colliders';
    const buffer = (): GrowingBuffer => new GrowingBuffer(gpu, label, true);
    this.buffers = { rows: new GrowingBuffer(gpu, label), accounts: buffer(), reports: buffer() };
    this.reader = new Reader(gpu, label);
    const send = (current: Gpu): void => (current === gpu ? this.send() : this.destroy());
    this.stopReporting = addReporter(gpu.world, 'impulses', { send, catchUp: send, land: () => this.land() });
  }

  /** For a stage that pushes, as it is about to run. */
  lend(): GPUBuffer {
    this.isPushed = true;
    return this.buffers.accounts.fit(Math.max(this.list.length, 1) * ACCOUNT_BYTES);
  }

  open(body: Body): void {
    const index = this.freeIndices.pop() ?? this.list.length;
    body.account = new Account(body, index);
    this.enter(index, body.account);
    this.size++;
    if (this.rows.u.length > index * ROW_WORDS) return;
    const old = this.rows.u;
    this.rows = viewsOf(new ArrayBuffer((index + 1) * 2 * ROW_WORDS * 4));
    this.rows.u.set(old);
  }

  close(body: Body): void {
    const { account } = body;
    if (!account) return;
    account.close();
    body.account = undefined;
    this.enter(account.index, undefined);
    this.size--;
    this.twins.delete(account);
    this.freeIndices.push(account.index);
    this.rowOf(account).fill(0);
    this.isNewLook = true;
  }

  /** For a body that the table has just been given, `since` seconds after the last look. */
  follow(account: Account, since: number, hasTravelled: boolean): void {
    const hasMass = account.body.collider.mass > 0;
    const [row, from] = [this.rowOf(account), placeOf(account.body) * BODY_WORDS];
    this.rows.u.set(this.table.data.u.subarray(from, from + BODY_WORDS), account.index * ROW_WORDS);
    if (hasMass) account.follow(row, since, hasTravelled, this.remaining);
    else row.fill(0, BODY_WORDS);
    row[ROW.hasMass] = Number(hasMass);
    row[ROW.reset] = account.takeReset();
    this.twins[hasMass ? 'add' : 'delete'](account);
    this.isNewLook = true;
  }

  /** Readies the twins for a run. */
  advance({ delta, remaining }: Time): void {
    const time = readClock(this.gpu.world).elapsed - remaining;
    // Runs may share a substep, and the time that a group drops is not made up for.
    const seconds = time - this.time > delta / 2 ? delta : 0;
    [this.time, this.remaining] = [time, remaining];
    this.unread = (this.unread ?? 0) + seconds;
    if (this.isNewLook || (this.twins.size > 0 && (this.isPushed || seconds > 0))) this.move(seconds);
  }

  destroy(): void {
    this.stopReporting();
    for (const account of this.list) account?.close();
    for (const buffer of [...Object.values(this.buffers), this.reader]) buffer.destroy();
  }

  private enter(index: number, account: Account | undefined): void {
    if (this.isListShared) this.list = [...this.list];
    this.isListShared = false;
    this.list[index] = account;
  }

  private rowOf({ index }: Account): Float32Array {
    return this.rows.f.subarray(index * ROW_WORDS, (index + 1) * ROW_WORDS);
  }

  private move(seconds: number): void {
    const { gpu, buffers, isNewLook, remaining } = this;
    const count = this.list.length;
    const rows = buffers.rows.fit(count * ROW_WORDS * 4);
    if (isNewLook) gpu.device.queue.writeBuffer(rows, 0, this.rows.u, 0, count * ROW_WORDS);
    const step = recorderOf(gpu).uniforms(TWIN_UNIFORMS, {
      count,
      isNewLook: Number(isNewLook),
      seconds,
      pushedFor: this.lastSeconds,
      remaining,
    });
    this.lastSeconds = seconds;
    const [accounts, reports] = [this.lend(), buffers.reports.fit(count * REPORT_WORDS * 4)];
    dispatch(gpu, twinKernel(gpu), count, [step], [rows, accounts, reports, this.table.texels.view as GPUTextureView]);
    this.isNewLook = this.isPushed = false;
  }

  /** While every staging buffer is in flight the impulses go on gathering, so none is lost to a slow read. */
  private send(): void {
    if (this.isPushed) this.move(0);
    if (this.unread === undefined || this.reader.isFull) return;
    const reports = this.buffers.reports.fit();
    const note = { accounts: this.list, seconds: this.unread, until: this.time };
    this.reader.read(reports, this.list.length * REPORT_WORDS * 4, note);
    recorderOf(this.gpu).clear(reports);
    this.isListShared = true;
    this.unread = undefined;
  }

  private land(): void {
    if (findGpu(this.gpu.world) !== this.gpu) return;
    this.reader.land(({ f }, { accounts, seconds, until }) => {
      const now = readClock(this.gpu.world).elapsed;
      for (const account of accounts) {
        const isBusy = account?.credit(f, account.index * REPORT_WORDS, seconds, until, now);
        if (isBusy && account?.body.account === account) this.wake((account as Account).body);
      }
    });
  }
}
