const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;

/** The licences of the packages that these bundled modules come from. */
function thirdPartyNotices(moduleIds) {
  const folders = new Set(moduleIds.flatMap((id) => id.replace(/^\0/, '').match(PACKAGE_FOLDER) ?? []));
  const notices = [...folders].map(noticeFor).sort();
  return ['adv-review bundles the packages below, each under its own licence.', ...notices].join(
    `\n\n${'='.repeat(79)}\n`,
  );
}

function noticeFor(folder) {
  const read = (name) => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map(read);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

module.exports = { thirdPartyNotices };
