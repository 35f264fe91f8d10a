// Prints the figures of contributing/performance.md. Arguments pick sections: npm run bench -- startup packing
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { productNode } from '../support/index.ts';
import { closeWorlds } from '../support/world/world.ts';
import { bytes } from './bytes.ts';
import { check } from './check.ts';
import { day, parts } from './day.ts';
import { failover } from './failover.ts';
import { interfaces, overlap } from './interfaces.ts';
import { repository } from './repository.ts';
import { sandbox } from './sandbox.ts';
import { packing, stored } from './scale.ts';
import { startup } from './startup.ts';
import { workflows } from './workflows.ts';

const SECTIONS = {
  failover,
  bytes,
  day,
  check,
  parts,
  startup,
  packing,
  stored,
  interfaces,
  workflows,
  overlap,
  repository,
  sandbox,
};
const chosen = process.argv.slice(2);
if (chosen.some((name) => !Object.hasOwn(SECTIONS, name))) {
  console.error(`The sections are: ${Object.keys(SECTIONS).join(', ')}.`);
  process.exit(1);
}

const version = execFileSync(productNode(), ['--version'], { encoding: 'utf8' }).trim();
console.log(`Node ${version} on ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}. Every model is scripted.`);
for (const name of chosen.length > 0 ? chosen : Object.keys(SECTIONS)) {
  await SECTIONS[name]();
  closeWorlds();
}
