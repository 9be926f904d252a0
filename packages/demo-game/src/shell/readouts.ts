import { append, element } from './page.ts';
import type { SceneContext } from './scene.ts';

export interface Readouts {
  add: SceneContext['readout'];
  refresh(): void;
}

/** Fills one of the page's description lists with live values. */
export function createReadouts(id: string): Readouts {
  const lines = new Map<HTMLElement, () => string | number>();
  return {
    add(label, read) {
      append(element(id), 'dt', label);
      lines.set(append(element(id), 'dd'), read);
    },
    refresh() {
      for (const [line, read] of lines) line.textContent = read().toLocaleString('en');
    },
  };
}
