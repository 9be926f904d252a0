import { type Population, statePer } from '@tessera-ecs/core/internal';
import type { EntityId, World } from 'bitecs';
import { type Answer, answerTo, enqueue, type Question, reportAnswers } from '../answers/answer.ts';
import { readColumn } from '../columns/column-buffer.ts';
import type { Gpu } from '../device/gpu.ts';
import { GrowingBuffer } from '../device/growing-buffer.ts';
import type { Views } from '../device/layout.ts';
import { ownedBy } from '../device/owned.ts';
import { Reader } from '../device/reader.ts';
import { recorderOf } from '../device/recorder.ts';
import { pointsOf } from './points.ts';
import { type Deformable, deformableOf, deformablesOf } from './record.ts';

interface PointsQuestion extends Question<Float32Array> {
  deformable: Deformable;
  /** Whom it wants, and the points that those are among. */
  pointOfVertex: Uint32Array;
  first: number;
  count: number;
}

const LABEL = 'the points that were asked for';
const gatheredOf = ownedBy((gpu: Gpu, _: Population) => new GrowingBuffer(gpu, LABEL));
const readerOf = ownedBy((gpu: Gpu, _: Population) => new Reader<Map<PointsQuestion, number>>(gpu, LABEL));

const openQuestionsOf = statePer((population: Population) => {
  const open = new Set<PointsQuestion>();
  const answer = (question: PointsQuestion, value: Float32Array): void => {
    question.read = () => value;
    open.delete(question);
  };
  const receive = ({ f }: Views, starts: Map<PointsQuestion, number>): void => {
    for (const [question, start] of starts) {
      const { pointOfVertex, first } = question;
      const wordOf = (k: number): number => 4 * (start + pointOfVertex[Math.floor(k / 3)] - first) + (k % 3);
      answer(
        question,
        new Float32Array(3 * pointOfVertex.length).map((_, k) => f[wordOf(k)]),
      );
    }
  };
  const ask = (gpu: Gpu, due: PointsQuestion[]): void => {
    const isGone = ({ deformable }: PointsQuestion): boolean =>
      deformablesOf(gpu.world).get(deformable.eid) !== deformable || deformable.count === 0;
    for (const question of due.filter(isGone)) answer(question, new Float32Array(0));
    send(
      gpu,
      population,
      due.filter((question) => open.has(question)),
    );
  };
  const land = (gpu: Gpu): boolean => {
    readerOf(gpu, population).land(receive);
    return readerOf(gpu, population).flights.length > 0;
  };
  population.cleanups.add(reportAnswers('finds', population, open, ask, land));
  population.cleanups.add(() => [...open].forEach((question) => void answer(question, new Float32Array(0))));
  return open;
});

function send(gpu: Gpu, population: Population, questions: PointsQuestion[]): void {
  const reader = readerOf(gpu, population);
  if (reader.isFull || questions.length === 0) return;
  // However many ask for the same points, they come down once.
  const copies = new Map<string, { slot: number; count: number; start: number }>();
  const starts = new Map<PointsQuestion, number>();
  let total = 0;
  for (const question of questions) {
    const { deformable, first, count } = question;
    const key = `${deformable.first + first} ${count}`;
    const copy = copies.get(key) ?? { slot: deformable.first + first, count, start: total };
    if (!copies.has(key)) total += count;
    copies.set(key, copy);
    starts.set(Object.assign(question, { sentOn: gpu }), copy.start);
  }
  const [positions, gathered] = [
    readColumn(gpu, pointsOf(gpu.world).columns.position),
    gatheredOf(gpu, population).fit(16 * total),
  ];
  for (const { slot, count, start } of copies.values())
    recorderOf(gpu).copy(positions, 16 * slot, gathered, 16 * start, 16 * count);
  reader.read(gathered, 16 * total, starts, [positions]);
}

/** For one point, or for every vertex. */
export function askForPoints(deformable: Deformable, point?: number): Answer<Float32Array> {
  const { world, figure } = deformable;
  const wanted =
    point === undefined
      ? { pointOfVertex: figure.pointOfVertex, first: 0, count: figure.count }
      : { pointOfVertex: Uint32Array.of(point), first: point, count: 1 };
  return answerTo(enqueue(openQuestionsOf(pointsOf(world).population), { deformable, ...wanted } as PointsQuestion));
}

/**
 * Where the vertices of a cloth, a rope or a soft body are in the world, in the order that they were given, as of the
 * next frame's last step. It is empty if the entity goes first.
 */
export function findPoints(world: World, eid: EntityId): Answer<Float32Array> {
  return askForPoints(deformableOf('findPoints', world, eid));
}
