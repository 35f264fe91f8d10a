// Runs inside Pi, beside a launch.json of `{ expected }`. Without `expected` it says what the options of the user's
// wrapper come to. With it, it stops a call in which their extensions have registered something else.
import { readFileSync, writeSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';

function leave(code, words) {
  writeSync(2, `\n${words}\n`);
  process.exit(code);
}

export default function extend(pi) {
  const { expected } = JSON.parse(readFileSync(new URL('launch.json', import.meta.url), 'utf8'));
  // Pi refuses to start on a flag that nothing has registered, so it never runs without this file.
  pi.registerFlag('launch-checked', { type: 'boolean' });
  pi.on('session_start', (_event, { model, modelRegistry }) => {
    try {
      const addressesOf = (id) => modelRegistry.getAll().flatMap((each) => (each.provider === id ? each.baseUrl : []));
      const ids = modelRegistry.getRegisteredProviderIds();
      const registered = Object.fromEntries(ids.map((id) => [id, [...new Set(addressesOf(id))].join()]));
      if (!expected) leave(0, `launch: ${JSON.stringify({ registered, provider: model?.provider, model: model?.id })}`);
      if (!isDeepStrictEqual(registered, expected)) leave(1, 'Its wrapper sets Pi up differently for a review.');
    } catch (error) {
      // Pi would carry on after a handler that throws.
      leave(1, `Failed to load extension: ${error.message}`);
    }
  });
}
