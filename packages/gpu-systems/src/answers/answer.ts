import type { Gpu } from '../device/gpu.ts';

/** Something asked of the GPU. Keep it, and look again in a frame or two. */
export interface Answer<Value> {
  readonly ready: boolean;
  /** Undefined until it is ready. */
  readonly value: Value | undefined;
}

/** The asker's side of an answer. `read` runs at each look, so that it can leave out entities that have gone since. */
export interface Question<Value> {
  read?: () => Value;
  /** The device that it is under way on. A question that was lost with its device is sent again. */
  sentOn?: Gpu;
}

export const answerTo = <Value>(question: Question<Value>): Answer<Value> => ({
  get ready() {
    return question.read !== undefined;
  },
  get value() {
    return question.read?.();
  },
});

export const unsent = <Each extends Question<unknown>>(gpu: Gpu, open: Set<Each>): Each[] =>
  [...open].filter(({ sentOn }) => sentOn !== gpu);
