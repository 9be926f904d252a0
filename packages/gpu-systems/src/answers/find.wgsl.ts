export const KINDS = { sphere: 0, box: 1, nearest: 2 };

export const FIND_FUNCTIONS = /* wgsl */ `
fn unrotate(rotation: vec4f, vector: vec3f) -> vec3f {
  return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) - rotation.w * vector);
}`;

/** A question is the centre and the radius; half the box and the kind; and the box's rotation. */
export const FIND = /* wgsl */ `
let sphere = question[0];
let box = question[1];
let rotation = question[2];
var reach = sphere.w;

if (box.w != ${KINDS.nearest}) {
  for (other in near) {
    if (box.w == ${KINDS.sphere} || all(abs(unrotate(rotation, other.offset)) <= box.xyz)) { emitFound(other.entity, questionIndex); }
  }
  return;
}

// The nearest is usually close, so the search starts at one cell and widens until it finds any.
var nearest = 0u;
var least = 0.0;
for (var tried = 0.0; nearest == 0u && tried < sphere.w; tried = reach) {
  reach = min(max(tried * 4.0, params.cellEdge), sphere.w);
  for (other in near) {
    if (nearest == 0u || other.distance < least || (other.distance == least && other.entity < nearest)) {
      nearest = other.entity;
      least = other.distance;
    }
  }
}
if (nearest != 0u) { emitFound(nearest, questionIndex); }`;
