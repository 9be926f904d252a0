import { scenes } from './scenes/list.ts';
import { showMessage, showScenes } from './shell/page.ts';
import { start } from './shell/start.ts';

const name = new URLSearchParams(location.search).get('scene') ?? scenes[0].name;
const entry = scenes.find((scene) => scene.name === name);

showScenes(scenes, entry);
if (entry) start(entry);
else showMessage(`There is no scene called "${name}". Choose among ${scenes.map((scene) => scene.name).join(', ')}.`);
