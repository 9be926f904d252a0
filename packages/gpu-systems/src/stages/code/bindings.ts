import type { Slice } from '../../device/arena.ts';
import type { Bindable } from '../../device/bind-groups.ts';
import type { Binding, KernelSource } from '../../device/kernel.ts';
import { defineStruct, type Struct, type UniformType } from '../../device/layout.ts';
import { recorderOf } from '../../device/recorder.ts';
import type { Run } from '../run.ts';

export type Limits = Pick<GPUSupportedLimits, 'maxStorageBuffersPerShaderStage' | 'maxUniformBuffersPerShaderStage'> & {
  largestBinding: number;
};

/** The most that a stage takes by itself: `time`, `params`, the run, the grid and the count of its domain. */
const OWN_UNIFORMS = 5;

interface Named<Value> {
  name: string;
  find(run: Run): Value;
  /** What the limit's error calls it, if the user's options can add more like it. */
  kind?: string;
}

/** What a shader binds, each with the way to find it for a run. */
export class Bindings {
  private readonly uniforms: (Named<Slice> & { struct: Struct })[] = [];
  private readonly resources: (Named<Bindable> & { binding: Binding })[] = [];
  private readonly values: (Named<number> & { type: UniformType })[] = [];

  uniform(name: string, struct: Struct, find: (run: Run) => Slice, kind?: string): void {
    this.uniforms.push({ name, struct, find, kind });
  }

  bind(name: string, binding: Binding, find: (run: Run) => Bindable, kind?: string): void {
    this.resources.push({ name, binding, find, kind });
  }

  /** A number that may differ from run to run. Returns its WGSL. */
  value(name: string, type: 'u32' | 'f32', find: (run: Run) => number): string {
    this.values.push({ name, type, find });
    return `tessera_run.${name}`;
  }

  /** The storage bindings that are left for columns and tables. Throws if there is none, or too many uniforms. */
  checkRoom(label: string, limits: Limits): number {
    const withAccess = (...wanted: string[]) =>
      this.resources.filter(({ binding: [access] }) => wanted.includes(access as string));
    const check = (taken: Named<unknown>[], limit: keyof Limits, reserved: number): void => {
      if (taken.length + reserved <= limits[limit]) return;
      const kinds = [...new Set(taken.flatMap(({ kind }) => kind ?? []))].join(', ');
      throw new Error(
        `${label} has ${taken.length} ${kinds}, and this device has room for ${limits[limit] - reserved}. ` +
          `Split the stage, or raise ${limit} in the requiredLimits of requestDevice.`,
      );
    };
    const uniforms = [...this.uniforms, ...withAccess('uniform')].filter(({ kind }) => kind);
    check(uniforms, 'maxUniformBuffersPerShaderStage', OWN_UNIFORMS);
    const storage = withAccess('read', 'read_write');
    check(storage, 'maxStorageBuffersPerShaderStage', 1);
    return limits.maxStorageBuffersPerShaderStage - storage.length;
  }

  /** Ends the naming. `find` gives what `dispatch` takes, and records whatever brings that up to date. */
  seal(): Pick<KernelSource, 'uniforms' | 'bindings'> & { find(run: Run): [Slice[], Bindable[]] } {
    const { uniforms, resources, values } = this;
    const struct = defineStruct(Object.fromEntries(values.map(({ name, type }) => [name, type])));
    const writeValues = (run: Run): Slice => {
      const slice = recorderOf(run.gpu).arena.allocate(struct.words);
      for (const [k, { scalar, offset }] of struct.fields.entries()) {
        slice.views[scalar][slice.start + offset] = values[k].find(run);
      }
      return slice;
    };
    if (values.length > 0) this.uniform('tessera_run', struct, writeValues);
    return {
      uniforms: Object.fromEntries(uniforms.map(({ name, struct }) => [name, struct])),
      bindings: Object.fromEntries(resources.map(({ name, binding }) => [name, binding])),
      find(run) {
        const bound = resources.map(({ find }) => find(run));
        return [uniforms.map(({ find }) => find(run)), bound];
      },
    };
  }
}
