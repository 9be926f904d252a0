import type { Camera, Matrix4, Node, Object3D, PassNode, Texture } from 'three/webgpu';
import type { Doubts } from '../../mosaic/shapes.ts';
import { type Area, areaOf, type Render, type RenderLog } from './render-log.ts';

/** How the picture that a mosaic node gets was drawn. */
export interface Shot extends Doubts {
  view: Matrix4;
  projection: Matrix4;
  /** The parts of the picture that the camera drew, which are all the same unless there is a fault. */
  areas: Area[];
  /** Undefined unless it can be trusted. */
  depth?: Texture;
  /** What the camera last drew. */
  scene?: Object3D;
  /** Those that it drew in this frame. */
  scenes: Object3D[];
}

/** Where the picture comes from: `pass` is there if it is a pass's own texture. */
export interface Origin {
  node: Node;
  pass?: PassNode;
  camera: Camera;
}

/** A pass at a lower resolution rounds its viewport to its own pixels. */
const isSameArea = (a: Area, b: Area): boolean =>
  a.viewport.every((value, at) => {
    const [own, other] = [a.size[at % 2], b.size[at % 2]];
    return Math.abs(value / own - b.viewport[at] / other) <= (own === other ? 0 : 1 / Math.min(own, other));
  });

function passesBehind(node: Node): PassNode[] {
  const nodes = new Set([node]);
  for (const each of nodes) for (const child of each.getChildren()) nodes.add(child);
  return [...nodes].filter((each) => 'isPassNode' in each) as PassNode[];
}

/** For a picture that was not seen being drawn. */
function guessAreas({ node, pass, camera }: Origin, last?: Shot): Area[] {
  if (pass) return [areaOf(pass.renderTarget)];
  if (last) return last.areas;
  return passesBehind(node).flatMap((each) => (each.camera === camera ? [areaOf(each.renderTarget)] : []));
}

function faultOf(areas: Area[], strangers: Render[], last?: Shot): string | undefined {
  if (!areas.every((area) => isSameArea(area, areas[0]))) {
    return 'its camera draws into several viewports. Give each a camera of its own, or give mosaic() the pass itself.';
  }
  if (strangers.some(({ camera, area }) => 'isArrayCamera' in camera || !isSameArea(area, strangers[0].area))) {
    return 'its pass draws several views. Give each a pass and a mosaic node of its own.';
  }
  if (strangers.some(({ scene }) => scene === last?.scene)) {
    return "its pass has changed to another camera. Set the mosaic node's camera too.";
  }
  return undefined;
}

/**
 * Goes by what the renderer did, and not by the graph of nodes, in which a function can hide a pass. Behind other
 * nodes, any render by the node's camera may be in the picture.
 */
export function findShot(log: RenderLog, origin: Origin, last?: Shot): Shot {
  const { pass, camera } = origin;
  const isOwn = (render: Render): boolean =>
    render.camera === camera ||
    (render.view.equals(camera.matrixWorldInverse) && render.projection.equals(camera.projectionMatrix));
  const renders = log.renders.filter(({ target }) => !pass || target === pass.renderTarget);
  const own = renders.filter(isOwn);
  const areas = own.length > 0 ? own.map(({ area }) => area) : guessAreas(origin, last);

  // A depth says nothing of what another scene, or other layers, lay over the picture.
  const { depthRender: deep } = log;
  const isDepthOwn =
    deep &&
    isOwn(deep) &&
    areas.every((area) => isSameArea(area, deep.area)) &&
    own.every(({ scene, layers }) => scene === deep.scene && layers === deep.layers);
  const exposures = [...new Set([...own, deep])].flatMap((render) => render?.exposure ?? []);

  return {
    view: own.length === 1 ? own[0].view : camera.matrixWorldInverse,
    projection: own.length === 1 ? own[0].projection : camera.projectionMatrix,
    areas,
    depth: isDepthOwn ? log.opaqueDepth.texture : undefined,
    scene: own[0]?.scene ?? last?.scene,
    scenes: own.map(({ scene }) => scene),
    fault: faultOf(areas, pass && own.length === 0 ? renders : [], last),
    showsThroughWalls: (shape) => exposures.some((exposure) => exposure.reaches(shape)),
  };
}

/** In the pixels of a picture of this size. After a fault, all of it is covered. */
export function viewportIn({ areas: [area], fault }: Shot, size: number[]): number[] | undefined {
  if (!area || fault) return undefined;
  const [x, y, width, height] = area.viewport.map((value, at) => (value * size[at % 2]) / area.size[at % 2]);
  return [x, y, Math.max(width, 1), Math.max(height, 1)];
}

/** How many pixels further than its own a pixel reaches, once it has been scaled up to a picture of this size. */
export function spreadIn({ areas }: Shot, [width]: number[]): number {
  const scale = Math.max(1, ...areas.map(({ size }) => width / size[0]));
  return scale > 1 ? Math.ceil(1.5 * scale) : 0;
}
