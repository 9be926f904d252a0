import { type Views, viewsOf } from '../device/layout.ts';

/**
 * A node is two texels: its low corner with the node that follows all of its descendants, and its high corner with
 * its items, or 0. Nodes lie depth first, so a shader walks them with no stack.
 */
export const NODE_WORDS = 8;

export interface Tree {
  nodes: Views;
  nodeCount: number;
  /** The items, in the order of their leaves. */
  order: Uint32Array;
}

/** Gives the word, other than 0, by which a leaf names a range of `order`. */
export type LeafNamer = (order: Uint32Array, first: number, count: number, node: number) => number;

/** A side that lies further out has no end, and says nothing of where its box is. */
const FAR = 1e17;
const RADIX = 1024;
/** Fewer are sorted quicker by insertion. */
const FEW = 48;

/** Puts two zeros after each of ten bits. */
function spread(value: number): number {
  let bits = (value | (value << 16)) & 0x030000ff;
  bits = (bits | (bits << 8)) & 0x0300f00f;
  bits = (bits | (bits << 4)) & 0x030c30c3;
  return (bits | (bits << 2)) & 0x09249249;
}

function middleOf(low: number, high: number): number {
  if (low < -FAR) return high > FAR ? 0 : high;
  return (low + high) / 2;
}

function sortByCode(codes: Uint32Array, order: Uint32Array): void {
  const { length } = codes;
  if (length < FEW) {
    for (let k = 1; k < length; k++) {
      const [code, item] = [codes[k], order[k]];
      let to = k;
      for (; to > 0 && codes[to - 1] > code; to--) [codes[to], order[to]] = [codes[to - 1], order[to - 1]];
      [codes[to], order[to]] = [code, item];
    }
    return;
  }
  const [sortedCodes, sortedOrder] = [new Uint32Array(length), new Uint32Array(length)];
  for (let shift = 0; shift < 30; shift += 10) {
    const starts = new Uint32Array(RADIX + 1);
    for (let k = 0; k < length; k++) starts[((codes[k] >> shift) & (RADIX - 1)) + 1]++;
    for (let digit = 0; digit < RADIX; digit++) starts[digit + 1] += starts[digit];
    for (let k = 0; k < length; k++) {
      const to = starts[(codes[k] >> shift) & (RADIX - 1)]++;
      sortedCodes[to] = codes[k];
      sortedOrder[to] = order[k];
    }
    codes.set(sortedCodes);
    order.set(sortedOrder);
  }
}

/** Sorts items along a Morton curve through the cube around their middles. */
function sortAlongCurve(boxes: Float32Array, codes: Uint32Array, order: Uint32Array): void {
  const lows = [Infinity, Infinity, Infinity];
  let edge = 0;
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let k = 0; k < order.length; k++) {
      const middle = middleOf(boxes[order[k] * 6 + axis], boxes[order[k] * 6 + axis + 3]);
      if (middle < low) low = middle;
      if (middle > high) high = middle;
    }
    lows[axis] = low;
    edge = Math.max(edge, high - low);
  }
  if (!(edge > 0)) return;
  const scale = (RADIX - 0.5) / edge;
  for (let k = 0; k < order.length; k++) {
    let code = 0;
    for (let axis = 0, at = order[k] * 6; axis < 3; axis++, at++) {
      code |= spread(((middleOf(boxes[at], boxes[at + 3]) - lows[axis]) * scale) | 0) << axis;
    }
    codes[k] = code;
  }
  sortByCode(codes, order);
}

/** The first item with the highest bit in which the range's codes differ. */
function splitOf(codes: Uint32Array, first: number, end: number): number {
  if (codes[first] === codes[end - 1]) return (first + end) >> 1;
  const bit = 1 << (31 - Math.clz32(codes[first] ^ codes[end - 1]));
  let low = first;
  let high = end - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (codes[middle] & bit) high = middle;
    else low = middle;
  }
  return high;
}

/**
 * A bounding volume hierarchy, in linear time. `boxes` has six numbers an item: the low corner and the high one.
 * The root is numbered `firstNode`.
 */
export function buildTree(boxes: Float32Array, leafSize: number, nameLeaf: LeafNamer, firstNode = 0): Tree {
  const count = boxes.length / 6;
  const [codes, order] = [new Uint32Array(count), new Uint32Array(count)];
  for (let k = 0; k < count; k++) order[k] = k;
  const nodes = viewsOf(new ArrayBuffer(count * 2 * NODE_WORDS * 4));
  const { f, u } = nodes;
  let nodeCount = 0;

  function fitLeaf(at: number, first: number, end: number): void {
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let k = first; k < end; k++) {
        low = Math.min(low, boxes[order[k] * 6 + axis]);
        high = Math.max(high, boxes[order[k] * 6 + axis + 3]);
      }
      f[at + axis] = low;
      f[at + axis + 4] = high;
    }
  }

  function addNode(first: number, end: number): number {
    const node = nodeCount++;
    const at = node * NODE_WORDS;
    if (end - first <= leafSize) {
      fitLeaf(at, first, end);
      u[at + 7] = nameLeaf(order, first, end - first, firstNode + node);
    } else {
      // Those that share a cell get a curve of their own, so one far outlier does not blur the rest.
      if (codes[first] === codes[end - 1])
        sortAlongCurve(boxes, codes.subarray(first, end), order.subarray(first, end));
      const split = splitOf(codes, first, end);
      const left = addNode(first, split);
      const right = addNode(split, end);
      for (let axis = 0; axis < 3; axis++) {
        f[at + axis] = Math.min(f[left + axis], f[right + axis]);
        f[at + axis + 4] = Math.max(f[left + axis + 4], f[right + axis + 4]);
      }
    }
    u[at + 3] = firstNode + nodeCount;
    return at;
  }

  if (count > 0) addNode(0, count);
  return { nodes, nodeCount, order };
}
