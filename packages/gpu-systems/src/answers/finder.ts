import { type Grid, type Population, syncedRemovals } from '@tessera-ecs/core/internal';
import { readColumn } from '../columns/column-buffer.ts';
import { membershipOf } from '../columns/membership.ts';
import { largestBinding } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import { dispatch, type Kernel } from '../device/kernel.ts';
import type { Views } from '../device/layout.ts';
import { Reader } from '../device/reader.ts';
import { recorderOf } from '../device/recorder.ts';
import { prepareGrid } from '../grid/frame.ts';
import { tableOf } from '../grid/tables.ts';
import type { Question } from './answer.ts';
import { isGone } from './events.ts';
import {
  ANSWERS,
  FIND_UNIFORMS,
  FOUND,
  findKernel,
  findWideKernel,
  KINDS,
  NEAREST,
  NOBODY,
  QUESTION,
} from './find.wgsl.ts';
import { Room } from './room.ts';

export interface FindQuestion extends Question<number[]> {
  /** As `find.wgsl.ts` lays them out. */
  numbers: number[];
  /** For the nearest, or the first on a ray: who it was, and its squared distance or its distance along the ray. */
  best?: { id: number; measure: number };
}

interface Asked {
  questions: FindQuestion[];
  /** `Lifetimes.removals`, as it was then. */
  removals: number;
  capacity: number;
}

/** Enough to keep a large GPU busy. */
const WIDE_THREADS = 65_536;

/** Threads that share a question are about so many times as quick as its own. */
const WIDE_GAIN = 4096;
const LEAST_BUDGET = 4096;

const wantsOne = ({ numbers }: FindQuestion): boolean => numbers[QUESTION.kind] >= KINDS.nearest;

/** What does not fit in a question's own words goes after all questions. */
function layOut(questions: FindQuestion[]): Float32Array<ArrayBuffer> {
  const words = new Float32Array(
    questions.reduce((sum, { numbers }) => sum + Math.max(numbers.length, QUESTION.words), 0),
  );
  let end = questions.length * QUESTION.words;
  for (const [k, { numbers }] of questions.entries()) {
    const hasMore = numbers.length > QUESTION.words;
    words.set(hasMore ? numbers.slice(0, QUESTION.words) : numbers, k * QUESTION.words);
    if (!hasMore) continue;
    words[k * QUESTION.words + QUESTION.more] = end / 4;
    words.set(numbers.slice(QUESTION.words), end);
    end += numbers.length - QUESTION.words;
  }
  return words;
}

/** The words that come before the records. */
const headWords = (questions: number): number => ANSWERS.words + questions * NEAREST.words;

/** Answers the questions about one set in one grid, all of a frame in one batch. */
export class Finder {
  private readonly gpu: Gpu;
  private readonly grid: Grid;
  private readonly searched: Population;
  private readonly open: Set<FindQuestion>;
  private readonly buffers: Record<'questions' | 'wide' | 'answers', GrowingBuffer>;
  private readonly reader: Reader<Asked>;
  private readonly room = { questions: new Room(), records: new Room() };
  private largestBatch = Infinity;

  constructor(gpu: Gpu, grid: Grid, searched: Population, open: Set<FindQuestion>) {
    const label = `questions about ${searched.label}`;
    this.gpu = gpu;
    this.grid = grid;
    this.searched = searched;
    this.open = open;
    this.buffers = {
      questions: new GrowingBuffer(gpu, `the ${label}`),
      wide: new GrowingBuffer(gpu, `the wide ${label}`),
      answers: new GrowingBuffer(gpu, `the answers to ${label}`),
    };
    this.reader = new Reader(gpu, `the answers to ${label}`);
  }

  ask(due: FindQuestion[]): void {
    const { gpu, buffers, room } = this;
    if (this.reader.isFull) return;
    const questions = due.slice(0, this.largestBatch);
    const { length } = questions;
    const capacity = questions.every(wantsOne) ? 0 : Math.min(room.records.size, this.mostRecords(length));
    const bytes = (headWords(length) + capacity * FOUND.words) * 4;
    const numbers = layOut(questions);
    room.questions.need(length);
    gpu.device.queue.writeBuffer(buffers.questions.fit(numbers.byteLength), 0, numbers);
    const answers = buffers.answers.fit(bytes);
    const origins = this.search(questions, capacity);
    for (const question of questions) question.sentOn = gpu;
    this.reader.read(answers, bytes, { questions, removals: syncedRemovals(gpu.world), capacity }, origins);
    recorderOf(gpu).clear(answers, ANSWERS.words * 4);
  }

  land(): boolean {
    this.reader.land((data, batch) => {
      const needed = data.u[ANSWERS.found];
      this.room.records.need(needed);
      if (needed <= batch.capacity || !this.canAskAgain(needed, batch)) this.answer(data, batch);
      else for (const question of batch.questions) question.sentOn = undefined;
    });
    const shrunk = Object.values(this.room).filter((room) => room.endFrame());
    if (shrunk.length > 0) this.shrink();
    return this.reader.flights.length > 0;
  }

  destroy(): void {
    this.shrink();
    this.reader.destroy();
  }

  /** Returns the buffers that the answers depend on. */
  private search(questions: FindQuestion[], capacity: number): GPUBuffer[] {
    const { gpu, grid, searched, buffers } = this;
    const { bound } = membershipOf(gpu, searched);
    const frame = prepareGrid(gpu, grid, bound);
    const table = tableOf(gpu, grid, searched);
    table.refresh(frame);
    const resources = [
      buffers.questions.fit(),
      table.buffers.entries.fit(),
      table.buffers.starts.fit(),
      readColumn(gpu, searched.entityColumn),
      buffers.wide.fit(questions.length * 4),
      buffers.answers.fit(),
    ];
    const values = {
      questions: questions.length,
      capacity,
      // Wide questions take turns, and the others run at once. So the more there are, the more each does alone.
      budget: Math.max(LEAST_BUDGET, (questions.length * bound) / WIDE_GAIN),
      cellEdge: Math.min(...frame.shape.cellSize),
      threads: Math.min(bound, WIDE_THREADS),
    };
    const run = (kernel: Kernel, threads: number, breaksTies = 0): void => {
      const uniforms = recorderOf(gpu).uniforms(FIND_UNIFORMS, { ...values, breaksTies });
      dispatch(gpu, kernel, threads, [frame.uniforms, uniforms], resources);
    };
    run(findKernel(gpu, frame.buckets.space), questions.length);
    run(findWideKernel(gpu, frame.buckets.space), values.threads);
    if (questions.some(wantsOne)) run(findWideKernel(gpu, frame.buckets.space), values.threads, 1);
    return resources;
  }

  private mostRecords(questions: number): number {
    return Math.floor((largestBinding(this.gpu) / 4 - headWords(questions)) / FOUND.words) - 8;
  }

  /** An answer is never cut short: the batch is asked again, with more room or in parts. */
  private canAskAgain(needed: number, { questions: { length }, capacity }: Asked): boolean {
    if (needed > this.mostRecords(length)) this.largestBatch = Math.ceil(length / 2);
    return capacity < this.mostRecords(length) || length > 1;
  }

  private shrink(): void {
    for (const buffer of Object.values(this.buffers)) buffer.destroy();
    this.reader.shrink();
    this.largestBatch = Infinity;
  }

  private answer({ u, i, f }: Views, { questions, removals, capacity }: Asked): void {
    const { searched } = this;
    const words = searched.kind === 'set' ? i : u;
    const found = questions.map((_, k): number[] =>
      u[headWords(k) + NEAREST.measure] === NOBODY ? [] : [words[headWords(k) + NEAREST.id]],
    );
    const first = headWords(questions.length);
    const end = first + Math.min(u[ANSWERS.found], capacity) * FOUND.words;
    for (let record = first; record < end; record += FOUND.words)
      found[u[record + FOUND.question]].push(words[record + FOUND.id]);
    for (const [k, question] of questions.entries()) {
      if (wantsOne(question) && found[k].length > 0)
        question.best = { id: found[k][0], measure: f[headWords(k) + NEAREST.measure] };
      question.read = living(searched, found[k], removals);
      this.open.delete(question);
    }
  }
}

/** Apart from the batch, so that an answer that the game keeps holds on to no other's ids. */
const living = (searched: Population, ids: number[], removals: number) => (): number[] =>
  ids.filter((id) => !isGone(searched, id, removals));
