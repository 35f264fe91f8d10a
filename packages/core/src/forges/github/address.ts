import { InputError } from '../../model/context.ts';

export interface RepositoryAddress {
  host: string;
  /** `owner/name`. */
  slug: string;
}

export interface PullAddress extends RepositoryAddress {
  number: number;
}

// Narrow on purpose: these go into API paths, where gh expands braces, and into arguments.
const HOST = String.raw`(\w[\w.-]*)`;
const SLUG = String.raw`(\w[\w-]*/(?!\.\.?(?:/|$))[\w.-]+?)`;
const NUMBER = String.raw`([1-9]\d{0,9})`;
const PULL_URL = new RegExp(String.raw`^(?:https?://)?${HOST}(?::\d+)?/${SLUG}/pull/${NUMBER}(?:[/?#].*)?$`, 'i');
const REMOTE_URL = new RegExp(
  String.raw`^(?:[\w+]+://(?:[^/]*@)?${HOST}(?::\d+)?/|(?:[^/:]*@)?${HOST}:/?)${SLUG}(?:\.git)?/?$`,
);

const hostOf = (name: string) => name.toLowerCase().replace(/^(?:www|ssh)\.(?=github\.com$)/, '');

export const isPullUrl = (url: string): boolean => PULL_URL.test(url);

/** Any URL of the pull request's pages. */
export function parsePullUrl(url: string): PullAddress {
  const [, host, slug, number] = PULL_URL.exec(url) ?? [];
  if (host && slug) return { host: hostOf(host), slug, number: Number(number) };
  throw new InputError(`--pr: expected a number or a pull request's URL, got ${JSON.stringify(url)}.`);
}

/** Undefined for a remote that cannot be a GitHub repository, such as a folder. */
export function parseRemoteUrl(url: string): RepositoryAddress | undefined {
  const [, urlHost, scpHost, slug] = REMOTE_URL.exec(url) ?? [];
  return slug ? { host: hostOf(urlHost ?? scpHost ?? ''), slug } : undefined;
}

/** `[HOST/]OWNER/NAME`, as gh takes it. */
export function parseRepositoryName(name: string, defaultHost: string): RepositoryAddress | undefined {
  return (
    parseRemoteUrl(name) ?? parseRemoteUrl(`https://${name.split('/').length > 2 ? '' : `${defaultHost}/`}${name}`)
  );
}

export const sameSlug = (a: string, b: string | undefined): boolean => a.toLowerCase() === b?.toLowerCase();
