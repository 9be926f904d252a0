import type { GameWorld, Happening } from '../rules/world.ts';

/** In semitones above middle C. */
const TUNES: Record<Happening['kind'], number[]> = {
  lit: [7, 12, 16],
  hurt: [-11, -17],
  flash: [24],
  scared: [19, 26],
};
/** Each lantern of a streak rings higher. */
const STREAK_STEPS = [0, 0, 0, 2, 5, 7];

function ring(audio: AudioContext, semitones: number, delay: number): void {
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: 'triangle', frequency: 261.6 * 2 ** (semitones / 12) });
  const volume = new GainNode(audio, { gain: 0.12 });
  volume.gain.setTargetAtTime(0, start, 0.12);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 1);
}

/** Plays a few notes for each happening, while `enabled`. */
export function createChimes(world: GameWorld): { enabled: boolean; update(): void } {
  let audio: AudioContext | undefined;
  const chimes = { enabled: true, update };
  function update(): void {
    // A browser allows no sound before the first press.
    if (!chimes.enabled || !navigator.userActivation.hasBeenActive) return;
    for (const { kind } of world.happenings) {
      audio ??= new AudioContext();
      for (const [k, note] of TUNES[kind].entries()) ring(audio, note + STREAK_STEPS[world.round.streak], k * 0.07);
    }
  }
  return chimes;
}
