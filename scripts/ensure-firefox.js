// Installs Debian's Firefox where it may.
import { findFirefox } from './browsers.js';
import { checkNamedBrowser, install, stop } from './install.js';

checkNamedBrowser('FIREFOX');
if (!findFirefox()) install('Firefox', ['firefox-esr']);
if (!findFirefox()) {
  stop(
    'The tests need Firefox. Run:\n\n  sudo apt-get install firefox-esr\n\nFIREFOX can name a browser off the PATH.',
  );
}
