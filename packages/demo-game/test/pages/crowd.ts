import { createFigure } from '../../src/models/figure.ts';
import { addStudio } from '../../src/studio/studio.ts';

export default function crowd({ scene, aim }) {
  addStudio(scene, { size: 5, mood: 'day' });
  aim([0, 1, 6], [0, 1, 0]);
  const figures = [0, 1, 2, 3, 4].map((variant) => createFigure(variant));
  for (const [k, { object, play, update }] of figures.entries()) {
    scene.add(object.translateX(k - 2).rotateY((k - 1) * 0.7));
    play('walk');
    update(1 + k / 4);
  }
  return {};
}
