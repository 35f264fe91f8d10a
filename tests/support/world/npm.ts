import { findProgram } from './programs.ts';
import type { World } from './world.ts';

const REGISTRY_SETTINGS =
  /^(HOME|XDG_(CACHE|CONFIG|DATA)_HOME|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|(https?|no)_proxy|p?npm_config_(registry|userconfig|cache|store_dir))$/i;

/** Adds `npm` and `npx`. They alone get the contributor's own registry settings and caches. */
export function addNpm(world: World) {
  const settings = Object.entries(process.env)
    .filter(([name]) => REGISTRY_SETTINGS.test(name))
    .map(([name, value]) => `${name}=${value}`);
  for (const name of ['npm', 'npx']) {
    world.addExecutable(name, ['env', '-u', 'HTTP_PROXY', '-u', 'HTTPS_PROXY', ...settings, `${findProgram(name)}`]);
  }
}
