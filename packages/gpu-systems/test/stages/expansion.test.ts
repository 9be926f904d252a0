import { addEntity } from 'bitecs';
import fc from 'fast-check';
import { addGrid, addStage, removeStage, replaceStage } from 'tessera-ecs';
import { expect, test } from 'vitest';
import { createCloud, runFrames } from '../support/cloud.ts';
import { createGpuWorld } from '../support/device.ts';

const gap = fc.constantFrom(
  ' ',
  ' ',
  '\n',
  '\t',
  '\r\n',
  '\u2028',
  ' /* } for (x in y) { */ ',
  ' // { break;\n',
  '/*/* ) */\n*/',
);

/** Statements as tokens, with what each does to a counter when every particle has three neighbours. */
const { block } = fc.letrec((tie) => ({
  block: fc.array(tie('statement'), { maxLength: 3 }).map((statements) => ({
    tokens: statements.flatMap(({ tokens }) => tokens),
    count: statements.reduce((sum, { count }) => sum + count, 0),
  })),
  statement: fc.oneof(
    { maxDepth: 3 },
    fc.constant({ tokens: ['me', '.', 'count', '+=', '1u', ';'], count: 1 }),
    fc
      .tuple(
        fc.constantFrom('other', 'n', 'größe'),
        tie('block'),
        fc.constantFrom([], ['break', ';'], ['continue', ';']),
      )
      .map(([name, body, last]) => ({
        tokens: ['for', '(', name, 'in', 'neighbors', ')', '{', ...body.tokens, ...last, '}'],
        count: body.count * (last[0] === 'break' ? 1 : 3),
      })),
    tie('block').map((body) => ({
      tokens: ['for', '(', 'var k = 0', ';', 'k < 2', ';', 'k++', ')', '{', ...body.tokens, '}'],
      count: body.count * 2,
    })),
  ),
}));

const spell = (tokens, gaps) => tokens.map((token, k) => token + gaps[k % gaps.length]).join('');
const gaps = fc.array(gap, { minLength: 5, maxLength: 11 });

function createScene() {
  const world = createGpuWorld();
  const cloud = createCloud(
    world,
    [0, 1, 2, 3].map((k) => [k / 2, k / 3, 0]),
    { count: 'u32' },
  );
  const grid = addGrid(world, addEntity(world), { size: [4, 4, 4], cellSize: 1 });
  return {
    world,
    cloud,
    options: { name: 'fuzz', particles: cloud.particles, grid, neighbors: { radius: 3 }, writes: ['count'] },
  };
}

test('comments, nesting and odd spacing leave the meaning of a search loop alone', async () => {
  const { world, cloud, options } = createScene();
  const small = block.filter(({ tokens, count }) => count > 1 && tokens.length < 70);
  const property = fc.asyncProperty(small, gaps, async ({ tokens, count }, spacing) => {
    const stage = addStage(world, { ...options, wgsl: `me.count = 0u; ${spell(tokens, spacing)}` });
    await runFrames(world);
    removeStage(world, stage);
    expect(cloud.values('count')).toEqual(Array(4).fill(count));
  });
  await fc.assert(property, { seed: 11, numRuns: 15 });
});

test("a bracket too many or too few is an error at one of the user's lines", () => {
  const { world, options } = createScene();
  const stage = addStage(world, { ...options, wgsl: '' });
  const property = fc.property(
    block,
    gaps,
    fc.nat(),
    fc.constantFrom(...'{}()[]', '/*'),
    ({ tokens }, spacing, place, stray) => {
      const broken = tokens.toSpliced(place % (tokens.length + 1), 0, stray);
      const wgsl = spell(broken, spacing);
      const lines = wgsl.split(/\r\n|[\n\u2028]/);
      let message = 'Nothing was thrown.';
      try {
        replaceStage(world, stage, { wgsl });
      } catch (error) {
        message = error.message;
      }
      const pinned = /^Stage "fuzz", line (\d+) of `wgsl`: .*\n {4}(.*)$/;
      expect(message).toMatch(pinned);
      const [, line, quoted] = pinned.exec(message);
      expect(quoted).toBe(lines[line - 1].trim());
    },
  );
  fc.assert(property, { seed: 12, numRuns: 300 });
});
