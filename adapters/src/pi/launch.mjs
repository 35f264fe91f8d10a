// Runs inside a Pi that a wrapper started, beside a launch.json of `{ ownArgs, expected, withheld }`. Without `expected`
// it says what the wrapper has set up. With it, it stops a call that the wrapper has set up in another way.
import { createHash } from 'node:crypto';
import { readFileSync, writeSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';

const ROUTING_FLAG = /^(--provider|--models?|--extension|-e)$/;
const ROUTING_VARIABLE = /(?<!^no)_proxy$|_(base_url|endpoint|endpoint_url\w*|gateway_id|resource_name)$/i;

// An address may hold a password, and the answer is stored.
const digest = (value) => createHash('sha256').update(value).digest('hex');
const flagsIn = (args) => args.flatMap((arg, at) => (ROUTING_FLAG.test(arg) ? `${arg} ${args[at + 1]}` : []));

function observe(ownArgs, modelRegistry) {
  const flags = flagsIn(process.argv);
  for (const flag of flagsIn(ownArgs)) if (flags.includes(flag)) flags.splice(flags.lastIndexOf(flag), 1);
  const folder = process.env.PI_CODING_AGENT_DIR || join('~', '.pi', 'agent');
  const variables = Object.entries(process.env).filter(([name, value]) => value && ROUTING_VARIABLE.test(name));
  const addressesOf = (id) => modelRegistry.getAll().flatMap((model) => (model.provider === id ? model.baseUrl : []));
  const registered = modelRegistry.getRegisteredProviderIds().map((id) => [id, [...new Set(addressesOf(id))].join()]);
  const digests = (entries) => Object.fromEntries(entries.map(([name, value]) => [name, digest(value)]));
  return {
    folder: resolve(folder.replace(/^~(?=$|[/\\])/, () => homedir())),
    flags,
    variables: digests(variables),
    registered: digests(registered),
  };
}

function isAsExpected(launch, expected, withheld) {
  const excused = Object.fromEntries(withheld.map((name) => [name, expected.variables[name]]));
  const seen = { ...launch, variables: { ...excused, ...launch.variables } };
  return Object.keys(seen).every((key) => isDeepStrictEqual(seen[key], expected[key]));
}

export default function extend(pi) {
  const { ownArgs, expected, withheld } = JSON.parse(readFileSync(new URL('launch.json', import.meta.url), 'utf8'));
  // Pi refuses to start on a flag that nothing has registered, so it never runs without this file.
  pi.registerFlag('launch-checked', { type: 'boolean' });
  pi.on('session_start', (_event, { model, modelRegistry }) => {
    const leave = (code, words) => {
      writeSync(2, `\n${words}\n`);
      process.exit(code);
    };
    try {
      const launch = observe(ownArgs, modelRegistry);
      if (!expected)
        leave(0, `launch: ${JSON.stringify({ ...launch, model: model && `${model.provider}/${model.id}` })}`);
      if (!isAsExpected(launch, expected, withheld)) leave(1, 'Its wrapper sets Pi up differently for a review.');
    } catch (error) {
      // Pi would carry on after a handler that throws.
      leave(1, `Failed to load extension: ${error.message}`);
    }
  });
}
