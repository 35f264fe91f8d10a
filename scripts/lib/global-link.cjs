const { lstatSync, mkdirSync, realpathSync, unlinkSync } = require('node:fs');
const { join } = require('node:path');

/**
 * To prepare a git dependency, npm runs `npm install` in a temporary clone. Under `npm i -g git+...` that inner
 * install is global too, and swaps the package's new folder for a link to the clone. npm then unpacks through
 * the link, deletes the clone and reports success. This puts the folder back.
 */
function undoLinkToTemporaryClone(root) {
  const { _PACOTE_NO_PREPARE_: innerInstall, npm_config_global_prefix: prefix } = process.env;
  if (!innerInstall || !prefix) return;
  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'adv-review');
  if (!linksTo(folder, root)) return;
  unlinkSync(folder);
  mkdirSync(folder);
}

function linksTo(path, target) {
  try {
    return lstatSync(path).isSymbolicLink() && realpathSync(path) === realpathSync(target);
  } catch {
    return false;
  }
}

module.exports = { undoLinkToTemporaryClone };
