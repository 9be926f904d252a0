import { currentShape, type Grid, type Population, syncedRemovals } from '@tessera-ecs/core/internal';
import { largestBinding } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import type { Views } from '../device/layout.ts';
import { Reader } from '../device/reader.ts';
import { recorderOf } from '../device/recorder.ts';
import { QUESTION_VECTORS, QUESTIONS, type Questions } from '../stages/domains/questions.ts';
import { describeRecipe, type Recipe } from '../stages/recipe.ts';
import { type EventType, eventBufferOf, eventBytes, RECORD } from '../stages/resources/events.ts';
import { recordRun } from '../stages/run.ts';
import type { Question } from './answer.ts';
import { isGone } from './events.ts';
import { FIND, FIND_FUNCTIONS } from './find.wgsl.ts';

export interface FindQuestion extends Question<number[]> {
  /** As `find.wgsl.ts` lays them out. */
  numbers: number[];
}

interface Asked {
  questions: FindQuestion[];
  /** `Lifetimes.removals`, as it was then. */
  removals: number;
  capacity: number;
}

const NO_TIME = { delta: 0, elapsed: 0, frame: 0, iteration: 0, remaining: 0 };

/** Answers the questions about one set in one grid, all of a frame in one run. */
export class Finder {
  private readonly gpu: Gpu;
  private readonly searched: Population;
  private readonly open: Set<FindQuestion>;
  private readonly found: EventType;
  private readonly recipe: Recipe;
  private readonly questions: GrowingBuffer;
  private readonly reader: Reader<Asked>;
  private largestBatch = Infinity;

  constructor(gpu: Gpu, grid: Grid, searched: Population, open: Set<FindQuestion>) {
    const label = `questions about ${searched.label}`;
    this.gpu = gpu;
    this.searched = searched;
    this.open = open;
    this.questions = new GrowingBuffer(gpu, `the ${label}`);
    this.reader = new Reader(gpu, `the answers to ${label}`);
    const owner = { cleanups: new Set<() => void>() };
    this.recipe = describeRecipe(
      { world: gpu.world, name: label, label: `The search for ${label}`, owner, domain: QUESTIONS, grid, scopes: [] },
      {
        searches: { near: { of: searched.handle, around: 'sphere.xyz', radius: 'reach' } },
        events: { found: { other: searched.handle, values: { question: 'u32' } } },
        params: { cellEdge: 1 },
        functions: FIND_FUNCTIONS,
        wgsl: FIND,
      },
    );
    [this.found] = this.recipe.resources.events.types;
  }

  ask(due: FindQuestion[]): void {
    const { gpu, recipe, found } = this;
    if (this.reader.isFull) return;
    const questions = due.slice(0, this.largestBatch);
    const numbers = new Float32Array(questions.length * QUESTION_VECTORS * 4);
    for (const [k, question] of questions.entries()) {
      numbers.set(question.numbers, k * QUESTION_VECTORS * 4);
      question.sentOn = gpu;
    }
    const batch: Questions = { threads: questions.length, numbers: this.questions.fit(numbers.byteLength) };
    gpu.device.queue.writeBuffer(batch.numbers, 0, numbers);
    const cellEdge = Math.min(...currentShape(recipe.grid as Grid).cellSize);
    recordRun({ gpu, recipe, batch, time: NO_TIME, turn: 0, params: { cellEdge } });
    const answers = eventBufferOf(gpu, found).fit(eventBytes(found));
    this.reader.read(answers, eventBytes(found), {
      questions,
      removals: syncedRemovals(gpu.world),
      capacity: found.capacity,
    });
    recorderOf(gpu).clear(answers, 4);
  }

  land(): boolean {
    this.reader.land((data, batch) => {
      if (data.u[0] <= batch.capacity || !this.makeRoom(data.u[0], batch)) this.answer(data, batch);
      else for (const question of batch.questions) question.sentOn = undefined;
    });
    return this.reader.flights.length > 0;
  }

  destroy(): void {
    for (const cleanup of this.recipe.owner.cleanups) cleanup();
    this.questions.destroy();
    this.reader.destroy();
  }

  /** An answer is never cut short: the batch is asked again, with more room or in parts. */
  private makeRoom(needed: number, { questions, capacity }: Asked): boolean {
    const most = Math.floor(largestBinding(this.gpu) / 4 / this.found.words) - 8;
    this.found.capacity = Math.max(this.found.capacity, Math.min(most, Math.ceil(needed * 1.5)));
    if (needed > most) this.largestBatch = Math.ceil(questions.length / 2);
    return capacity < most || questions.length > 1;
  }

  private answer({ u, i }: Views, { questions, removals, capacity }: Asked): void {
    const { searched, found } = this;
    const ids = questions.map((): number[] => []);
    const end = 1 + Math.min(u[0], capacity) * found.words;
    for (let record = 1; record < end; record += found.words)
      ids[u[record + RECORD.values]].push((searched.kind === 'set' ? i : u)[record + RECORD.other]);
    for (const [k, question] of questions.entries()) {
      question.read = () => ids[k].filter((id) => !isGone(searched, id, removals));
      this.open.delete(question);
    }
  }
}
