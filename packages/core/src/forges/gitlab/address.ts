import { InputError } from '../../model/context.ts';

/** Where a project or a merge request is, as a URL says it. The path may begin with the instance's own folder. */
export interface Location {
  /** With its port, for a URL of the web. */
  host: string;
  path: string;
}

// Narrow on purpose: these go into API paths, where glab expands `:id` and the like, and into arguments.
const HOST = String.raw`\w[\w.-]*`;
const PATH = String.raw`((?:\w[\w.-]*/)+\w[\w.-]*?)`;
const REQUEST_URL = new RegExp(
  String.raw`^(?:https?://)?(${HOST}(?::\d+)?)/${PATH}(?:/-)?/merge_requests/([1-9]\d{0,9})(?:[/?#].*)?$`,
  'i',
);
const REMOTE_URL = new RegExp(
  String.raw`^(?:https?://(?:[^/]*@)?(${HOST}(?::\d+)?)/|[\w+]+://(?:[^/]*@)?(${HOST})(?::\d+)?/|(?:[^/:]*@)?(${HOST}):/?)${PATH}(?:\.git)?/?$`,
);

export const hostOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/:(?:443|80)$/, '')
    .replace(/^(?:www|altssh)\.(?=gitlab\.com$)/, '');

export const isRequestUrl = (url: string): boolean => REQUEST_URL.test(url);

/** Any URL of the merge request's pages. */
export function parseRequestUrl(url: string): Location & { number: number } {
  const [, host, path, number] = REQUEST_URL.exec(url) ?? [];
  if (host && path) return { host: hostOf(host), path, number: Number(number) };
  throw new InputError(`--pr: expected a number or a merge request's URL, got ${JSON.stringify(url)}.`);
}

/** Undefined for a remote that cannot be a GitLab project, such as a folder. */
export function parseRemoteUrl(url: string): Location | undefined {
  const [, webHost, sshHost, scpHost, path] = REMOTE_URL.exec(url) ?? [];
  return path ? { host: hostOf(webHost ?? sshHost ?? scpHost ?? ''), path } : undefined;
}
