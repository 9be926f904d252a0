import { Matrix4, type Object3D, type SkinnedMesh } from 'three/webgpu';
import type { Skin } from '../../deformables/record.ts';
import { drawnBoneOf } from '../objects/skins.ts';
import { beginReading } from '../objects/world-matrix.ts';
import { bindingOf, stretchOf } from './bones.ts';
import type { ChannelReader } from './paint.ts';

/** The bones of a cloth. Only those that move it are read. */
export interface Rig {
  skin: Skin;
  /** From the geometry to the shape at rest, which has the size that the cloth has in the world. */
  stretch: Matrix4;
  /** The bone that it hangs from, and the origin of the shape at rest in that bone's space. */
  bone: Object3D;
  place: Matrix4;
  /** Brings the skin's matrices up to date. */
  update(): void;
}

/** The weights of each vertex add up to 1, and its joints are places in `used`. */
function readWeights({ skeleton: { bones, boneInverses } }: SkinnedMesh, find: ChannelReader) {
  const [givenJoints, givenWeights] = ['skinIndex', 'skinWeight'].map((name) => {
    const attribute = find(name);
    if (attribute?.size !== 4) throw new Error(`bindCloth: the mesh has no ${name} of four numbers. Give it one.`);
    return [0, 1, 2, 3].map(attribute.read);
  });
  const { length } = givenJoints[0];
  const [joints, weights, used] = [new Uint32Array(4 * length), new Float32Array(4 * length), [] as number[]];
  for (let vertex = 0; vertex < length; vertex++) {
    const total = givenWeights.reduce((sum, each) => sum + each[vertex], 0);
    if (!(total > 0 && Number.isFinite(total))) {
      throw new Error(`bindCloth: the skin weights of vertex ${vertex} add up to ${total}. Weight it to a bone.`);
    }
    for (let k = 0; k < 4; k++) {
      const [joint, weight] = [givenJoints[k][vertex], givenWeights[k][vertex]];
      if (weight === 0) continue;
      if (!bones[joint] || !boneInverses[joint]) {
        throw new Error(`bindCloth: vertex ${vertex} follows bone ${joint}, which the skeleton lacks. Mend the model.`);
      }
      joints[4 * vertex + k] = used.includes(joint) ? used.indexOf(joint) : used.push(joint) - 1;
      weights[4 * vertex + k] = weight / total;
    }
  }
  return { joints, weights, used };
}

/** `isPinned` chooses the vertices whose strongest bone it hangs from. With none, all count. */
export function createRig(mesh: SkinnedMesh, find: ChannelReader, isPinned: (vertex: number) => boolean): Rig {
  const { joints, weights, used } = readWeights(mesh, find);
  const [ofPins, ofAll] = [used.map(() => 0), used.map(() => 0)];
  weights.forEach((weight, at) => {
    ofAll[joints[at]] += weight;
    if (isPinned(at >> 2)) ofPins[joints[at]] += weight;
  });
  const totals = ofPins.some(Boolean) ? ofPins : ofAll;
  const main = totals.indexOf(Math.max(...totals));

  const bones = used.map((joint) => mesh.skeleton.bones[joint]);
  const bindings = used.map((joint) => bindingOf(mesh, joint));
  const matrix = new Matrix4();
  beginReading();
  const stretch = stretchOf(drawnBoneOf(mesh, bones[main], matrix).multiply(bindings[main]));
  if (!stretch) {
    throw new Error(`bindCloth: bone "${bones[main].name}" is scaled flat, or not finite. Bind it at its full size.`);
  }
  const unstretch = stretch.clone().invert();
  for (const binding of bindings) binding.multiply(unstretch);

  const matrices = new Float32Array(16 * used.length);
  function update(): void {
    for (let k = 0; k < bones.length; k++) {
      matrices.set(drawnBoneOf(mesh, bones[k], matrix).multiply(bindings[k]).elements, 16 * k);
    }
  }
  const skin = { joints, weights, boneCount: used.length, read: () => matrices };
  return { skin, stretch, bone: bones[main], place: bindings[main], update };
}
