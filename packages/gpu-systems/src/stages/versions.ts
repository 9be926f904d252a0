import { findGpu, type Gpu, track } from '../device/gpu.ts';
import { buildOf } from './build.ts';
import type { Recipe } from './recipe.ts';
import { type Run, recordRun } from './run.ts';

/**
 * The code that a stage or an emitter has been given, newest first. The GPU knows before the CPU whether new code
 * compiles, so the old stays until the CPU knows too, and each run goes to the newest version that is valid.
 */
export class Versions {
  all: readonly Recipe[] = [];
  private readonly onChange?: () => void;
  private judgedOn?: Gpu;

  constructor(onChange?: () => void) {
    this.onChange = onChange;
  }

  get newest(): Recipe {
    return this.all[0];
  }

  /** Check each with `draftShader` first. It starts compiling, so that errors come early and no frame waits. */
  set(all: readonly Recipe[]): void {
    this.all = all;
    this.judgedOn = undefined;
    this.onChange?.();
    const gpu = findGpu(this.newest.world);
    if (gpu) this.judge(gpu);
  }

  /** Forgets the versions that have failed or been superseded, as the compiler's verdicts come in. */
  judge(gpu: Gpu): void {
    if (this.judgedOn === gpu) return;
    this.judgedOn = gpu;
    for (const recipe of this.all) {
      const { compiled, compilation } = buildOf(gpu, recipe);
      if (compilation.isValid) {
        this.settle(recipe, true);
        break;
      }
      track(
        gpu,
        compiled.then((isValid) => this.settle(recipe, isValid)),
      );
    }
  }

  private settle(recipe: Recipe, isValid: boolean): void {
    const place = this.all.indexOf(recipe);
    if (place < 0 || this.all.length === 1) return;
    this.all = isValid ? this.all.slice(0, place + 1) : this.all.toSpliced(place, 1);
    this.onChange?.();
  }
}

/** With more than one version, the batch has to be one that can be closed. */
export function runVersions(versions: readonly Recipe[], run: Omit<Run, 'recipe'>): void {
  const { gpu, batch, time, lastDelta, turn, params } = run;
  for (let place = 0; place < versions.length; place++) {
    recordRun({ gpu, recipe: versions[place], batch, time, lastDelta, turn, params }, place < versions.length - 1);
  }
}
