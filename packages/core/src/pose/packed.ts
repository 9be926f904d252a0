import type { Components } from '../world/components.ts';
import type { ComponentFields, PositionComponent, RotationComponent } from './sources.ts';

interface Packable {
  readonly slot: number;
  /** Its place in the lists, or -1. */
  packedAt: number;
}

/**
 * The sockets that only read components, as lists that one tight loop goes through. That is several times as quick as
 * visiting each socket's record, and gives the same poses.
 */
export class PackedSockets<Socket extends Packable> {
  private readonly sockets: Socket[] = [];
  private readonly slots: number[] = [];
  private readonly ownerSlots: number[] = [];
  private readonly positions: PositionComponent[] = [];
  private readonly rotations: (RotationComponent | undefined)[] = [];

  add(socket: Socket, { slot, position, rotation }: ComponentFields): void {
    socket.packedAt = this.sockets.push(socket) - 1;
    this.slots.push(socket.slot);
    this.ownerSlots.push(slot);
    this.positions.push(position);
    this.rotations.push(rotation);
  }

  /** The last fills the gap. */
  delete(socket: Socket): void {
    const at = socket.packedAt;
    if (at < 0) return;
    this.sockets[this.sockets.length - 1].packedAt = at;
    socket.packedAt = -1;
    for (const list of [this.sockets, this.slots, this.ownerSlots, this.positions, this.rotations]) {
      list[at] = list[list.length - 1];
      list.pop();
    }
  }

  /** Returns those whose components threw when they were read. */
  follow({ Pose, Socket }: Components): Socket[] {
    const { slots, ownerSlots, positions, rotations } = this;
    const { x: offsetX, y: offsetY, z: offsetZ } = Socket.offset;
    const { x: turnX, y: turnY, z: turnZ, w: turnW } = Socket.rotation;
    const { x: positionX, y: positionY, z: positionZ } = Pose.position;
    const { x: rotationX, y: rotationY, z: rotationZ, w: rotationW } = Pose.rotation;
    const faulty: Socket[] = [];
    for (let k = 0; k < slots.length; k++) {
      try {
        const slot = slots[k];
        const owner = ownerSlots[k];
        const position = positions[k];
        const rotation = rotations[k];
        let x = rotation ? +rotation.x[owner] : 0;
        let y = rotation ? +rotation.y[owner] : 0;
        let z = rotation ? +rotation.z[owner] : 0;
        let w = rotation ? +rotation.w[owner] : 1;
        if (x || y || z) {
          const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
          x *= scale;
          y *= scale;
          z *= scale;
          w *= scale;
        } else {
          x = y = z = 0;
          w = 1;
        }

        const ox = offsetX[slot];
        const oy = offsetY[slot];
        const oz = offsetZ[slot];
        const cx = 2 * (y * oz - z * oy);
        const cy = 2 * (z * ox - x * oz);
        const cz = 2 * (x * oy - y * ox);
        positionX[slot] = +position.x[owner] + (ox + cx * w + (y * cz - z * cy));
        positionY[slot] = +position.y[owner] + (oy + cy * w + (z * cx - x * cz));
        positionZ[slot] = (position.z ? +position.z[owner] : 0) + (oz + cz * w + (x * cy - y * cx));

        const tx = turnX[slot];
        const ty = turnY[slot];
        const tz = turnZ[slot];
        const tw = turnW[slot];
        rotationX[slot] = x * tw + w * tx + y * tz - z * ty;
        rotationY[slot] = y * tw + w * ty + z * tx - x * tz;
        rotationZ[slot] = z * tw + w * tz + x * ty - y * tx;
        rotationW[slot] = w * tw - x * tx - y * ty - z * tz;
      } catch {
        faulty.push(this.sockets[k]);
      }
    }
    return faulty;
  }
}
