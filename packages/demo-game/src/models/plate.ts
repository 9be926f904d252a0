import { CanvasTexture, Mesh, MeshBasicNodeMaterial, PlaneGeometry, SRGBColorSpace } from 'three/webgpu';

const [WIDTH, HEIGHT] = [0.72, 0.2];

/** The sphere about a plate's origin that holds all of it. */
export const PLATE_RADIUS = Math.hypot(WIDTH, HEIGHT) / 2;

/** A number plate that faces +z. */
export function createPlate(text: string): Mesh {
  const canvas = new OffscreenCanvas(540, 150);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  pen.fillStyle = '#fbfaf2';
  pen.fillRect(0, 0, 540, 150);
  pen.fillStyle = '#2456c9';
  pen.fillRect(0, 0, 52, 150);
  Object.assign(pen, { fillStyle: '#14161c', strokeStyle: '#14161c', lineWidth: 12 });
  Object.assign(pen, { font: 'bold 112px Arial, sans-serif', textAlign: 'center', textBaseline: 'middle' });
  pen.strokeRect(0, 0, 540, 150);
  pen.fillText(text, 292, 82, 450);

  const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 8 });
  return new Mesh(new PlaneGeometry(WIDTH, HEIGHT), new MeshBasicNodeMaterial({ map }));
}
