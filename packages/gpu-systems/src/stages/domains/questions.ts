import type { Batch, Domain } from './domain.ts';

/** Each question is this many `vec4f`, which the body finds in `question`. */
export const QUESTION_VECTORS = 3;

export interface Questions extends Batch {
  numbers: GPUBuffer;
}

/** A frame's questions from the CPU, a thread each. `questionIndex` is the place in the batch. */
export const QUESTIONS: Domain = {
  cannotKill: 'a question has no particle to kill.',
  declare({ bindings }) {
    const type = `array<vec4f, ${QUESTION_VECTORS}>`;
    bindings.bind('tessera_questions', ['read', `array<${type}>`], ({ batch }) => (batch as Questions).numbers);
    return {
      declarations: `var<private> question: ${type};\nvar<private> questionIndex: u32;`,
      enter: [
        `if (i >= ${bindings.value('questions', 'u32', ({ batch }) => batch.threads)}) { return; }`,
        'question = tessera_questions[i];',
        'questionIndex = i;',
      ],
    };
  },
};
