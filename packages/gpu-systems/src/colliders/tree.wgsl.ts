import { BODY_TEXELS } from './body.ts';
import { readBody } from './body.wgsl.ts';
import { ROW_BITS } from './texels.ts';

export const TREE = /* @__PURE__ */ (() => /* wgsl */ `
fn tessera_texelAt(k: u32) -> vec2u { return vec2u(k & ${2 ** ROW_BITS - 1}u, k >> ${ROW_BITS}u); }

fn tessera_bodyTexel(k: u32) -> vec4u { return textureLoad(tessera_bodies, tessera_texelAt(k), 0); }

fn tessera_bodyAt(place: u32) -> Tessera_Body {
  let at = place * ${BODY_TEXELS}u;
  return ${readBody((k) => `tessera_bodyTexel(at + ${k}u)`)};
}

// All within reach of a path, up to the share of it that is its end. That of a point has no length.
struct Tessera_Probe { start: vec3f, way: vec3f, inverse: vec3f, reach: f32, end: f32, isPoint: bool, closest: f32 }

fn tessera_pointProbe(point: vec3f, reach: f32) -> Tessera_Probe {
  return Tessera_Probe(point, vec3f(), vec3f(1e18), reach, 1.0, true, reach);
}

fn tessera_pathProbe(start: vec3f, way: vec3f, reach: f32, end: f32) -> Tessera_Probe {
  return Tessera_Probe(start, way, 1.0 / select(way, vec3f(1e-18), abs(way) < vec3f(1e-18)), reach, end, false, reach);
}

fn tessera_distanceToBox(point: vec3f, low: vec3f, high: vec3f) -> f32 {
  return length(max(max(low - point, point - high), vec3f()));
}

fn tessera_touches(probe: Tessera_Probe, low: vec3f, high: vec3f) -> bool {
  if (probe.isPoint) { return tessera_distanceToBox(probe.start, low, high) <= probe.reach; }
  let a = (low - probe.start - probe.reach) * probe.inverse;
  let b = (high - probe.start + probe.reach) * probe.inverse;
  let enter = min(a, b);
  let leave = max(a, b);
  return max(max(enter.x, enter.y), max(enter.z, 0.0)) <= min(min(leave.x, leave.y), min(leave.z, probe.end)) + 1e-6;
}

// Where a walk from a point begins. One from NaN might touch every node, so it is over at once.
fn tessera_firstNode(point: vec3f) -> u32 {
  let isSound = all((bitcast<vec3u>(point) & vec3u(0x7fffffffu)) < vec3u(bitcast<u32>(1e17f)));
  return select(tessera_colliders.nodeCount, 0u, isSound);
}

// One more than the place of the next body whose box the probe touches, or 0.
fn tessera_nextBody(probe: Tessera_Probe, node: ptr<function, u32>) -> u32 {
  return tessera_nextBodyBefore(probe, node, tessera_colliders.nodeCount);
}

// Nodes lie depth first, so any range of them can be walked by itself.
fn tessera_nextBodyBefore(probe: Tessera_Probe, node: ptr<function, u32>, end: u32) -> u32 {
  var item = 0u;
  while ((item == 0u) & (*node < end)) {
    let at = tessera_colliders.firstNodeTexel + *node * 2u;
    let low = tessera_bodyTexel(at);
    let high = tessera_bodyTexel(at + 1u);
    let touches = tessera_touches(probe, bitcast<vec3f>(low.xyz), bitcast<vec3f>(high.xyz));
    *node = select(low.w, *node + 1u, touches);
    item = select(0u, high.w, touches);
  }
  return item;
}`)();
