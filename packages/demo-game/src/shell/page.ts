import type { SceneEntry } from './scene.ts';

export const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

export function append<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: Tag,
  text = '',
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

export function showScenes(entries: SceneEntry[], current?: SceneEntry): void {
  for (const entry of entries) {
    const link = append(element('scenes'), 'a', entry.title);
    link.href = `?scene=${entry.name}`;
    if (entry === current) link.ariaCurrent = 'page';
  }
  if (!current) return;
  document.querySelector('[aria-current]')?.scrollIntoView({ inline: 'center' });
  document.title = `${current.title} · Tessera`;
  element('about').hidden = false;
  element('title').textContent = current.title;
  element('description').textContent = current.description;
}

/** An empty text takes the message away. */
export function showMessage(text: string): void {
  element('message').textContent = text;
}

const MOST_ERRORS = 5;
const shownErrors = new Set<string>();

/** A fault may come again with every frame, so each is shown once, and only the first few. */
export function showError(error: unknown): void {
  const text = error instanceof Error ? error.message : String(error);
  if (shownErrors.has(text) || shownErrors.size === MOST_ERRORS) return;
  shownErrors.add(text);
  console.error(error);
  append(element('errors'), 'li', text);
}

// The edit may have mended what they are about.
import.meta.hot?.on('vite:beforeUpdate', () => {
  shownErrors.clear();
  element('errors').replaceChildren();
});
