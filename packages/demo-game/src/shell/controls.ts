import type GUI from 'lil-gui';

/** A folder of three sliders that change `vector` in place. */
export function addVectorControl(gui: GUI, name: string, vector: number[], least: number, most: number): GUI {
  const folder = gui.addFolder(name);
  for (const [axis, letter] of [...'xyz'].entries()) folder.add(vector, axis, least, most).name(`${name} ${letter}`);
  return folder;
}
