import { expect, test } from 'vitest';
import { createBot } from './bot.ts';
import { createSmallGame, play } from './support.ts';

async function playRound(seconds, player?) {
  const world = createSmallGame();
  world.input.start = true;
  await play(world, seconds, player, 1 / 8);
  return world.round;
}

test('a player who does nothing loses without a point', async () => {
  expect(await playRound(30)).toMatchObject({ phase: 'lost', score: 0 });
});

test('a player who heeds what the mosaic gives away thrives, where one who does not has lost', async () => {
  expect(await playRound(25, createBot({ reaction: Infinity }))).toMatchObject({ phase: 'lost' });
  const { phase, lanterns } = await playRound(25, createBot());
  expect(phase).toBe('playing');
  expect(lanterns).toBeGreaterThanOrEqual(5);
});
