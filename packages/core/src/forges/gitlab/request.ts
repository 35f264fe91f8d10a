import { type Context, InputError } from '../../model/context.ts';
import { parseRequestUrl } from './address.ts';
import { findInstance, type Instance, logIn, openGitLab } from './glab.ts';

export interface RequestAddress {
  instance: Instance;
  /** `group/subgroup/name`. */
  slug: string;
  number: number;
}

export type RequestApi = ReturnType<typeof openRequest>;

/** A project's path, from that of a URL. SSH leaves the instance's folder out. */
export const slugIn = ({ folder }: Instance, path: string, url = 'http:'): string =>
  /^https?:/i.test(url) && path.startsWith(folder) ? path.slice(folder.length) : path;

export async function addressOf(url: string, context: Context): Promise<RequestAddress> {
  const { host, path, number } = parseRequestUrl(url);
  const instance = await findInstance(host, context);
  if (!instance) throw new InputError(`glab is not logged in to ${host}. ${logIn(host)}`);
  return { instance, slug: slugIn(instance, path), number };
}

export const projectPath = (slug: string): string => `projects/${encodeURIComponent(slug)}`;

/** One merge request's part of the API. */
export function openRequest(address: RequestAddress, context: Context) {
  const { instance, slug, number } = address;
  const missing = new InputError(
    `There is no merge request ${number} in ${instance.host}/${slug}, or glab's account cannot see it. For one in another project, give its URL.`,
  );
  return {
    ...address,
    api: openGitLab(instance, context),
    path: `${projectPath(slug)}/merge_requests/${number}`,
    missing,
  };
}
