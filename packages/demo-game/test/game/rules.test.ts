import { entityExists, hasComponent, pipe, query } from 'bitecs';
import { describe, expect, test } from 'vitest';
import { addBat } from '../../src/game/rules/bats.ts';
import { addPad, frogSystem, lanternSystem, padSupplySystem, veilSystem } from '../../src/game/rules/pads.ts';
import { gapBetween, gapToWisp, placeOf } from '../../src/game/rules/pond.ts';
import { hurtWisp, roundSystem, scoreLantern } from '../../src/game/rules/round.ts';
import { hatchCloud } from '../../src/game/rules/swarm.ts';
import { wispSystem } from '../../src/game/rules/wisp.ts';
import { createBareGame, createSmallGame, play } from './support.ts';

function repeat(times, system, world) {
  for (let time = 0; time < times; time++) system(world);
}

describe('a round', () => {
  test('pays more for each lantern of a streak, up to five times, and a hurt ends the streak', () => {
    const world = createBareGame();
    repeat(6, scoreLantern, world);
    hurtWisp(world);
    scoreLantern(world);
    expect(world.happenings.flatMap(({ points }) => points ?? [])).toEqual([100, 200, 300, 400, 500, 500, 100]);
    expect(world.round).toMatchObject({ score: 2100, lanterns: 7, light: 1 });
  });

  test('spares the wisp for a moment after a hurt', () => {
    const world = createBareGame();
    repeat(2, hurtWisp, world);
    expect(world.round.light).toBe(0.875);
    repeat(16, roundSystem, world);
    hurtWisp(world);
    expect(world.happenings).toHaveLength(2);
  });

  test('is lost when the light runs out, and won at the twentieth lantern with a bonus for what is left', () => {
    const [lost, won] = [createBareGame(), createBareGame()];
    repeat(359, roundSystem, lost);
    expect(lost.round.phase).toBe('playing');
    repeat(2, roundSystem, lost);
    expect(lost.round).toMatchObject({ phase: 'lost', light: 0 });

    Object.assign(won.round, { lanterns: 20, light: 0.5 });
    roundSystem(Object.assign(won, { delta: 0 }));
    expect(won.round).toMatchObject({ phase: 'won', score: 1000 });
  });
});

test.each([
  ['the shore', 1, 15],
  ['the island', -1, 1.8],
])('the wisp stops at %s', (_, direction, radius) => {
  const world = createBareGame();
  world.input.steer = [0, direction];
  repeat(40, wispSystem, world);
  expect(placeOf(world, world.wisp)[2]).toBeCloseTo(radius);
});

describe('a pad', () => {
  test('loses its veil as the wisp comes closer, and never gets it back once it has been seen', () => {
    const world = createBareGame();
    const pad = addPad(world, 'Lantern', [0, 1, 13]);
    const veils = [9, 6.5, 9, 4, 9].map((x) => {
      world.components.Position.x[world.wisp] = x;
      return veilSystem(world).components.Pad.veil[pad];
    });
    expect(veils).toEqual([1, 0.5, 1, 0, 0]);
  });

  test('is replaced only along with another, out of sight and apart from the rest', () => {
    const world = createSmallGame();
    const { Pad, Lantern, Catcher } = world.components;
    const lightOne = () => {
      Catcher.taken[query(world, [Pad, Lantern])[0]] = 1;
      return [...query(pipe(lanternSystem, padSupplySystem)(world), [Pad])];
    };
    expect(lightOne()).toHaveLength(5);
    const pads = lightOne();
    expect([pads.length, query(world, [Pad, Lantern]).length]).toEqual([6, 3]);
    expect(Math.min(...pads.map((pad) => gapToWisp(world, pad)))).toBeGreaterThan(8.5);
    const places = pads.map((pad) => placeOf(world, pad));
    expect(Math.min(...places.flatMap((a, k) => places.slice(0, k).map((b) => gapBetween(a, b))))).toBeGreaterThan(4.5);
  });

  test.each([
    [2, 0.875],
    [3, 1],
  ])('with a frog %d away gives warning, leaves a light of %d, and goes', (gap, light) => {
    const world = createBareGame();
    const frog = addPad(world, 'Frog', [gap, 1, 13]);
    repeat(8, pipe(veilSystem, frogSystem), world);
    expect([world.round.light, entityExists(world, frog)]).toEqual([1, true]);
    repeat(21, pipe(veilSystem, frogSystem), world);
    expect([world.round.light, entityExists(world, frog)]).toEqual([light, false]);
  });
});

describe('on the GPU', () => {
  test('a lantern is lit by the fireflies that it takes, and not by the wisp alone', async () => {
    const world = createBareGame();
    const lantern = addPad(world, 'Lantern', [1, 1, 13]);
    await play(world, 0.5);
    expect(world.components.Catcher.taken[lantern]).toBe(0);

    hatchCloud(world, [0, 1, 13], 0.5);
    await play(world, 1.5);
    expect([world.round.score, hasComponent(world, lantern, world.components.Lit)]).toEqual([100, true]);
    expect(world.swarm.census.alive + world.components.Catcher.taken[lantern]).toBeCloseTo(0.5, 5);
  });

  test('fireflies follow only from near the wisp, and the beam scatters them', async () => {
    // The beam comes round to here after 2.5 seconds.
    const world = createBareGame([0, 1, -7]);
    hatchCloud(world, [0, 1, -7], 0.5);
    hatchCloud(world, [0, 1, 12], 0.5);
    await play(world, 1);
    expect(world.swarm.census.following).toBeCloseTo(0.47, 1);
    await play(world, 3);
    expect(world.swarm.census).toMatchObject({ alive: 1, following: expect.toSatisfy((share) => share < 0.15) });
  });

  test('a bat flies to the wisp, bites once and goes home', async () => {
    const world = createBareGame();
    const bat = addBat(world, [6, 1, 13]);
    await play(world, 2);
    expect([world.round.safeFor > 0, world.components.Bat.isScared[bat]]).toEqual([true, 1]);
    await play(world, 1.5);
    expect(entityExists(world, bat)).toBe(false);
  });

  test('a flash scares the bats within its radius, and then has to recharge', async () => {
    const world = createBareGame();
    const bats = [5, -7].map((x) => addBat(world, [x, 1, 13]));
    await play(world, 1, () => Object.assign(world.input, { flash: true }));
    expect([world.round.score, ...bats.map((bat) => world.components.Bat.isScared[bat])]).toEqual([50, 1, 0]);
  });
});
