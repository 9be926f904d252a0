import { vec3n } from 'wgpu-matrix';
import { beginDesign, type Design, noteSpan } from './design.ts';
import { distanceIn, type Figure, findEdges, nextCorner, placePoints } from './figure.ts';

/** A triangle as seen from one of its edges, in its own vertices: a sewn one may lie far from its neighbour. */
interface Wing {
  tip: number;
  start: number;
  length: number;
  /** Where the tip is: at a share of the way along the edge, and at a height in some direction from there. */
  along: number;
  height: number;
  up: number[];
}

function wingOf({ positions, corners, triangles }: Figure, corner: number, from: number): Wing {
  const [next, last] = [nextCorner(corner), nextCorner(nextCorner(corner))];
  const [start, end] = triangles[corner] === from ? [corners[corner], corners[next]] : [corners[next], corners[corner]];
  const towards = (vertex: number): number[] => [
    positions[3 * vertex] - positions[3 * start],
    positions[3 * vertex + 1] - positions[3 * start + 1],
    positions[3 * vertex + 2] - positions[3 * start + 2],
  ];
  const [edge, up] = [towards(end), towards(corners[last])];
  const along = vec3n.dot(edge, up) / vec3n.lengthSq(edge);
  const height = vec3n.length(vec3n.addScaled(up, edge, -along, up));
  return {
    tip: triangles[last],
    start,
    length: vec3n.length(edge),
    along,
    height,
    up: vec3n.divScalar(up, height, up),
  };
}

/** Whether the angle at its tip is nearly right, or wider: the edge is then a quad's diagonal. */
const isHalfOfQuad = ({ length, along, height }: Wing): boolean =>
  height * height - along * (1 - along) * length * length < 0.25 * height * length;

/** Cloth: a link along each edge, and a hinge across it. */
export function designSheet(figure: Figure): Design {
  const design = beginDesign(figure, placePoints(figure));
  const { links, hinges, shortcuts } = design;
  design.measures = design.sails;
  for (const sides of findEdges(figure)) {
    const [a, b] = [figure.triangles[sides[0]], figure.triangles[nextCorner(sides[0])]];
    const wings = sides.map((corner) => wingOf(figure, corner, a));
    const length = wings.reduce((sum, wing) => sum + wing.length, 0) / wings.length;
    const width = wings.reduce((sum, wing) => sum + wing.height, 0) / 2;
    const isDiagonal = wings.length === 2 && wings.every(isHalfOfQuad);
    links.points.push(a, b);
    links.numbers.push(length, length / (isDiagonal ? -4 * width : width));
    noteSpan(design, a, b, length);

    for (let k = 1; k < wings.length; k++) {
      const [c, d] = [wings[k - 1], wings[k]];
      if (c.tip === d.tip) continue;
      const scale = Math.sqrt((2 * length) / (c.height + d.height));
      const [forC, forD] = [scale / c.height, scale / d.height];
      const forB = -c.along * forC - d.along * forD;
      // Parts that are sewn together would lie flat.
      const isSewn = distanceIn(figure.positions, c.start, d.start) + Math.abs(c.length - d.length) > 1e-3 * length;
      hinges.points.push(a, b, c.tip, d.tip);
      hinges.numbers.push(
        -forB - forC - forD,
        forB,
        forC,
        forD,
        isSewn ? 0 : scale * vec3n.length(vec3n.add(c.up, d.up)),
      );
      shortcuts.points.push(c.tip, d.tip);
      shortcuts.numbers.push(Math.hypot((c.along - d.along) * length, c.height + d.height));
    }
  }
  return design;
}
