import { Box3, Line3, Triangle, Vector3 } from 'three/webgpu';
import type { Corners } from './handles.ts';

/** A place on a surface, as shares of a face's corners. */
export interface Spot {
  corners: Corners;
  shares: Vector3;
  place: Vector3;
}

interface Branch {
  box: Box3;
  faces: Corners[];
  halves?: Branch[];
}

const LEAF = 6;

/** Finds the closest spot on some faces, through a tree of boxes that grows where it is searched. */
export function closestOn(places: Vector3[], faces: Corners[]): (to: Vector3) => Spot {
  const [triangle, line, point] = [new Triangle(), new Line3(), new Vector3()];

  function branchOf(faces: Corners[]): Branch {
    const box = new Box3();
    for (const face of faces) for (const corner of face) box.expandByPoint(places[corner]);
    return { box, faces };
  }

  function split({ box, faces }: Branch): Branch[] {
    const size = box.getSize(point).toArray();
    const axis = (['x', 'y', 'z'] as const)[size.indexOf(Math.max(...size))];
    const middleOf = (face: Corners): number => places[face[0]][axis] + places[face[1]][axis] + places[face[2]][axis];
    const sorted = [...faces].sort((a, b) => middleOf(a) - middleOf(b));
    return [sorted.slice(0, faces.length >> 1), sorted.slice(faces.length >> 1)].map(branchOf);
  }

  function placeOn([a, b, c]: Corners, to: Vector3): Vector3 {
    if (b === c) return line.set(places[a], places[b]).closestPointToPoint(to, true, point);
    return triangle.set(places[a], places[b], places[c]).closestPointToPoint(to, point);
  }

  function spotOn(corners: Corners, to: Vector3): Spot {
    const [place, shares] = [placeOn(corners, to).clone(), new Vector3(1, 0, 0)];
    if (corners[1] !== corners[2]) triangle.getBarycoord(place, shares);
    else shares.setY(line.closestPointToPointParameter(to, true)).setX(1 - shares.y);
    return { corners, shares, place };
  }

  const root = branchOf(faces);
  return (to) => {
    let [best, least] = [faces[0], Number.POSITIVE_INFINITY];
    const open = [root];
    for (let branch = open.pop(); branch; branch = open.pop()) {
      if (branch.box.distanceToPoint(to) >= least) continue;
      if (branch.faces.length > LEAF) {
        branch.halves ??= split(branch);
        const [first, second] = branch.halves;
        if (first.box.distanceToPoint(to) < second.box.distanceToPoint(to)) open.push(second, first);
        else open.push(first, second);
        continue;
      }
      for (const face of branch.faces) {
        const distance = placeOn(face, to).distanceTo(to);
        if (distance < least) [best, least] = [face, distance];
      }
    }
    return spotOn(best, to);
  };
}
