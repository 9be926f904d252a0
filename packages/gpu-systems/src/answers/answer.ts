import type { Gpu } from '../device/gpu.ts';

/** Something asked of the GPU. Keep it, and look again in a frame or two. */
export interface Answer<Value> {
  readonly ready: boolean;
  /** It will never be ready: 65,536 questions about the same set were waiting already. */
  readonly dropped: boolean;
  /** Undefined until it is ready. */
  readonly value: Value | undefined;
}

/** The asker's side of an answer. `read` runs at each look, so that it can leave out entities that have gone since. */
export interface Question<Value> {
  read?: () => Value;
  /** The device that it is under way on. A question that was lost with its device is sent again. */
  sentOn?: Gpu;
  isDropped?: boolean;
}

/** Bounds the memory of a game that goes on asking while the GPU is lost or far behind. */
const MOST_OPEN = 65_536;

export function enqueue<Each extends Question<unknown>>(open: Set<Each>, question: Each): Each {
  if (open.size < MOST_OPEN) open.add(question);
  else question.isDropped = true;
  return question;
}

export const answerTo = <Value>(question: Question<Value>): Answer<Value> => ({
  get ready() {
    return question.read !== undefined;
  },
  dropped: question.isDropped ?? false,
  get value() {
    return question.read?.();
  },
});

export const unsent = <Each extends Question<unknown>>(gpu: Gpu, open: Set<Each>): Each[] =>
  [...open].filter(({ sentOn }) => sentOn !== gpu);
