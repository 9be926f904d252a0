import type { SceneEntry } from '../shell/scene.ts';

/** In the order of the page's menu. The first is the front page. */
export const scenes: SceneEntry[] = [
  {
    name: 'sockets',
    title: 'Sockets',
    description: 'A socket is an entity that follows a bone, or any named part of a model. Each ring rides one.',
    load: () => import('./sockets.ts'),
  },
];
