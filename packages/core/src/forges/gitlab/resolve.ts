import * as z from 'zod/mini';
import type { Repository } from '../../git/git.ts';
import { InputError } from '../../model/context.ts';
import { commitId, unlessMissing } from '../api.ts';
import type { ResolvedPull } from '../forge.ts';
import { besideFork, hostBehind, listRemotes } from '../remotes.ts';
import { hostOf, parseRemoteUrl, parseRequestUrl } from './address.ts';
import { credentialHelper, findInstance, type Instance } from './glab.ts';
import { addressOf, openRequest, projectPath, type RequestApi, slugIn } from './request.ts';

const requestSchema = z.object({
  web_url: z.url(),
  state: z.string(),
  title: z.string(),
  description: z.nullable(z.string()),
  target_branch: z.string(),
  /** Null once a fork is deleted. */
  source_project_id: z.nullable(z.number()),
  /** Empty until GitLab has prepared a new merge request. */
  diff_refs: z.catch(z.nullable(z.object({ start_sha: commitId, head_sha: commitId })), null),
});

interface Remote {
  name: string;
  url: string;
  instance: Instance;
  slug: string;
}

/** One that is foreign to the clone is refused. */
export async function resolve(given: string | number, clone: Repository): Promise<ResolvedPull | undefined> {
  const { root, context } = clone;
  const remotes = await readRemotes(clone);
  const address =
    typeof given === 'string' ? await addressOf(given, context) : remotes[0] && { ...remotes[0], number: given };
  if (!address) return undefined;
  const { instance, slug, number } = address;
  const foreign = new InputError(
    `Merge request ${number} belongs to ${instance.host}/${slug}, which is no remote of ${root}. Run this in a clone of it, or add it with \`git remote add\`.`,
  );
  const onHost = remotes.filter((remote) => remote.instance.host === instance.host);
  if (onHost.length === 0) throw foreign;

  const opened = openRequest(address, context);
  const request = await unlessMissing(opened.api.get(opened.path, requestSchema));
  if (!request) throw opened.missing;
  const { web_url, state, title, description, target_branch: ref, diff_refs: refs } = request;
  if (!refs) throw new InputError(`GitLab has not prepared merge request ${number} yet. Try again in a moment.`);
  // A project that was moved answers under its old path too, but takes no note there.
  const url = Object.assign(new URL(web_url), { port: '', host: instance.host });
  const current = slugIn(instance, parseRequestUrl(url.href).path);
  const own = onHost.find((remote) => [slug, current].some((name) => name.toLowerCase() === remote.slug.toLowerCase()));
  const fork = own ? undefined : await findFork(opened, onHost, request.source_project_id);
  const source = own?.name ?? (fork && besideFork(fork, current));
  if (!source) throw foreign;
  return {
    noun: 'merge request',
    name: `${current}!${number}`,
    host: instance.host,
    number,
    url: url.href,
    description: `${title}\n\n${description ?? ''}`,
    // `locked` is the moment in which it is being merged.
    state: state === 'opened' ? 'open' : state === 'closed' ? state : 'merged',
    base: { ref, sha: refs.start_sha },
    head: refs.head_sha,
    source,
    login: [`credential.${url.origin}.helper`, credentialHelper(context)],
  };
}

async function findFork({ api }: RequestApi, remotes: Remote[], id: number | null): Promise<Remote | undefined> {
  for (const remote of remotes) {
    const project = await unlessMissing(api.get(projectPath(remote.slug), z.object({ id: z.number() })));
    if (project?.id === id) return remote;
  }
  return undefined;
}

/** The remotes on a GitLab host, the one that a bare number means first. */
async function readRemotes(repository: Repository): Promise<Remote[]> {
  const { context } = repository;
  const remotes = await Promise.all(
    (await listRemotes(repository, 'gitlab')).map(async ({ name, urls }) => {
      for (const url of urls) {
        const location = parseRemoteUrl(url);
        if (!location) continue;
        let instance = await findInstance(location.host, context);
        const real = !instance && (await hostBehind(location.host, url, context));
        if (real && real !== location.host) instance = await findInstance(hostOf(real), context);
        if (instance) return [{ name, url, instance, slug: slugIn(instance, location.path, url) }];
      }
      return [];
    }),
  );
  return remotes.flat();
}
