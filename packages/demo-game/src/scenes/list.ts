import type { SceneEntry } from '../shell/scene.ts';

/** In the order of the page's menu. The first is the front page. */
export const scenes: SceneEntry[] = [
  {
    name: 'color-copy',
    title: 'Colour copy',
    description:
      'Each small particle takes the colour of the closest big one in its own cell. With none there, its colour stays.',
    load: () => import('./color-copy.ts'),
  },
  {
    name: 'grid-transform',
    title: 'Grid transform',
    description:
      'A grid is an entity with a pose, so it can turn and move. The particles inside it turn green and grow.',
    load: () => import('./grid-transform.ts'),
  },
  {
    name: 'max-per-cell',
    title: 'Max per cell',
    description:
      'One cloud in two grids, each with a cap on what a cell stores. White particles got in; black ones did not.',
    load: () => import('./max-per-cell.ts'),
  },
  {
    name: 'sockets',
    title: 'Sockets',
    description: 'A socket is an entity that follows a bone, or any named part of a model. Each ring rides one.',
    load: () => import('./sockets.ts'),
  },
];
