import { hostNamed, hostOfClient, hosts } from '@adv-review/adapters';
import type { Env } from '@adv-review/adapters/types';
import { loadSettings, type SharedOptions } from '@adv-review/core';
import type { Call } from './call.ts';

type Caller = Pick<SharedOptions, 'host' | 'author'>;

/** Who is asking. A parent process is detected as usual; a remote caller is known only by what it says. */
export function callerOf(given: Caller, { site, context: { client, env } }: Call): Caller {
  const named = given.host ?? site.host;
  if (!site.remote) return { host: named, author: given.author };
  const connected = hostOfClient(client);
  const { host = 'unknown', author } = loadSettings({ host: named ?? connected?.name ?? 'unknown' }, env);
  // Our own variables may point that host at another vendor's model. The caller's are not known to.
  const usual = author ? undefined : hostNamed(host)?.authors({});
  return { host, author: given.author ?? (usual?.length ? usual : undefined) };
}

/** Without what the agent that started the server left behind to name itself or its model. */
export function withoutHostTraces(env: Env): Env {
  const isTrace = (name: string) =>
    hosts.some(
      ({ markers, authors }) =>
        markers.includes(name) || (authors({}).length === 0 && authors({ [name]: env[name] }).length > 0),
    );
  return Object.fromEntries(Object.entries(env).filter(([name]) => !isTrace(name)));
}
