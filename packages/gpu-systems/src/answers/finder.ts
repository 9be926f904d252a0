import { describePopulation, type Grid, type Population, syncedMoment } from '@tessera-ecs/core/internal';
import { COUNT_OFFSET } from '../columns/census.wgsl.ts';
import { rosterOf } from '../columns/roster.ts';
import { largestBinding } from '../device/buffers.ts';
import type { Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import type { Views } from '../device/layout.ts';
import { Reader } from '../device/reader.ts';
import { recorderOf } from '../device/recorder.ts';
import { eventBufferOf, eventBytes } from '../stages/event-buffer.ts';
import { describeEvent, type EventType, RECORD } from '../stages/recipe/events.ts';
import { describeRecipe, type Recipe } from '../stages/recipe/recipe.ts';
import { runRecipe } from '../stages/run.ts';
import type { Question } from './answer.ts';
import { isGone } from './events.ts';
import { FIND, FIND_FUNCTIONS, QUESTION_VECTORS } from './find.wgsl.ts';

export interface FindQuestion extends Question<number[]> {
  /** As `find.wgsl.ts` lays them out. */
  numbers: number[];
}

interface Batch {
  questions: FindQuestion[];
  /** A moment of `Lifetimes`. */
  moment: number;
  capacity: number;
}

const NO_TIME = { delta: 0, elapsed: 0, frame: 0, iteration: 0, remaining: 0 };

/** Answers the questions about one set in one grid, all of a frame in one run. */
export class Finder {
  private readonly gpu: Gpu;
  private readonly searched: Population;
  private readonly open: Set<FindQuestion>;
  private readonly askers: Population & { runs: number };
  private readonly found: EventType;
  private readonly recipe: Recipe;
  private readonly questions: GrowingBuffer;
  private readonly reader: Reader<Batch>;
  private largestBatch = Infinity;

  constructor(gpu: Gpu, grid: Grid, searched: Population, open: Set<FindQuestion>) {
    const label = `questions about ${searched.label}`;
    this.gpu = gpu;
    this.searched = searched;
    this.open = open;
    this.questions = new GrowingBuffer(gpu, `the ${label}`);
    this.reader = new Reader(gpu, `the answers to ${label}`);
    this.askers = { ...describePopulation(gpu.world, 'pool', label, [], 0), runs: 0 };
    this.found = describeEvent(label, this.askers, 'found', { other: searched.handle, values: { question: 'i32' } });
    this.recipe = describeRecipe(
      { label: `The search for ${label}`, population: this.askers, grid, events: [this.found] },
      {
        searches: { near: { of: searched.handle, around: 'sphere.xyz', radius: 'reach' } },
        params: { cellEdge: 1 },
        inputs: { questions: { resource: this.questions.fit(), type: 'array<vec4f>' } },
        functions: FIND_FUNCTIONS,
        wgsl: FIND,
      },
    );
  }

  ask(due: FindQuestion[]): void {
    const { gpu, recipe, askers, found } = this;
    if (this.reader.isFull) return;
    const questions = due.slice(0, this.largestBatch);
    const numbers = new Float32Array(questions.length * QUESTION_VECTORS * 4);
    for (const [k, question] of questions.entries()) {
      numbers.set(question.numbers, k * QUESTION_VECTORS * 4);
      question.sentOn = gpu;
    }
    const roster = Object.assign(rosterOf(gpu, askers), { bound: questions.length });
    recipe.inputs.live.questions = this.questions.fit(numbers.byteLength);
    recipe.params.live.cellEdge = Math.min(...(recipe.grid as Grid).shape.cellSize);
    gpu.device.queue.writeBuffer(this.questions.fit(), 0, numbers);
    gpu.device.queue.writeBuffer(roster.census, COUNT_OFFSET, Uint32Array.of(questions.length));

    runRecipe(gpu, askers, recipe, NO_TIME, { ownsInputs: true });
    const answers = eventBufferOf(gpu, found).fit(eventBytes(found));
    this.reader.read(answers, eventBytes(found), {
      questions,
      moment: syncedMoment(gpu.world),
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
    for (const cleanup of [...this.askers.cleanups, ...this.found.cleanups]) cleanup();
    this.questions.destroy();
    this.reader.destroy();
  }

  /** An answer is never cut short: the batch is asked again, with more room or in parts. */
  private makeRoom(needed: number, { questions, capacity }: Batch): boolean {
    const most = Math.floor(largestBinding(this.gpu) / 4 / this.found.words) - 8;
    this.found.capacity = Math.max(this.found.capacity, Math.min(most, Math.ceil(needed * 1.5)));
    if (needed > most) this.largestBatch = Math.ceil(questions.length / 2);
    return capacity < most || questions.length > 1;
  }

  private answer({ u, i }: Views, { questions, moment, capacity }: Batch): void {
    const { searched, found } = this;
    const ids = questions.map((): number[] => []);
    const end = 1 + Math.min(u[0], capacity) * found.words;
    for (let record = 1; record < end; record += found.words)
      ids[u[record + RECORD.values]].push((searched.kind === 'set' ? i : u)[record + RECORD.other]);
    for (const [k, question] of questions.entries()) {
      question.read = () => ids[k].filter((id) => !isGone(searched, id, moment));
      this.open.delete(question);
    }
  }
}
