import { Matrix4, Vector3 } from 'three/webgpu';
import type { Corners, Handles } from './handles.ts';

/** An edge that leaves a handle: the point at its other end, and the way there at rest. */
export interface Spoke {
  point: number;
  edge: Vector3;
}

/** The triangles around a handle, each as its two spokes. */
export type Fan = [Spoke, Spoke][];

/** Along a seam, into the cloth beside it, and out of its plane. */
function axesAt(fan: Fan, point: number, side: number): Matrix4 {
  const pair = fan.find((spokes) => spokes.some((spoke) => spoke.point === point)) as Fan[number];
  const [seam, other] = pair[0].point === point ? pair : [pair[1], pair[0]];
  const along = seam.edge.clone().normalize();
  const inward = other.edge.clone().projectOnPlane(along).setLength(side);
  return new Matrix4().makeBasis(along, inward, along.clone().cross(inward));
}

/** Another part's triangles, laid beside these as the seam between them will lay them. */
function unfold(own: Fan, other: Fan): Fan {
  const theirs = new Set(other.flat().map(({ point }) => point));
  const shared = own.flat().flatMap(({ point }) => (theirs.has(point) ? point : []));
  if (shared.length === 0) return [];
  // Both parts have to choose the same edge, or they would be drawn apart.
  const point = Math.min(...shared);
  const turn = axesAt(own, point, -1).multiply(axesAt(other, point, 1).transpose());
  const turned = ({ point, edge }: Spoke): Spoke => ({ point, edge: edge.clone().applyMatrix4(turn) });
  return other.map(([first, second]) => [turned(first), turned(second)]);
}

/** Gives the fan of any handle, which goes on across seams. */
export function fansOf({ points, places, ofPoint, faces }: Handles): (handle: number) => Fan {
  const around = points.map((): Corners[] => []);
  for (const face of faces) for (const corner of face) around[corner].push(face);

  function ownFan(handle: number): Fan {
    const spokeTo = (end: number): Spoke => ({
      point: points[end],
      edge: new Vector3().subVectors(places[end], places[handle]),
    });
    return around[handle].map((face) => {
      const corner = face.indexOf(handle);
      return [spokeTo(face[(corner + 1) % 3]), spokeTo(face[(corner + 2) % 3])];
    });
  }

  return (handle) => {
    const own = ownFan(handle);
    return ofPoint[points[handle]].flatMap((other) => (other === handle ? own : unfold(own, ownFan(other))));
  };
}
