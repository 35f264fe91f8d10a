import { hostNamed, hosts } from '@adv-review/adapters';
import { UNKNOWN_VENDOR, vendorNamed, vendorOf, vendors } from '@adv-review/adapters/common/vendors';
import type { Host } from '@adv-review/adapters/host';
import type { Artifact, Env, Vendor } from '@adv-review/adapters/types';
import type { Settings } from '../../config/settings.ts';
import { InputError } from '../../model/context.ts';
import type { Target } from '../../model/target.ts';
import { readIfThere } from '../../system/files.ts';
import { homeFolder } from '../../system/folders.ts';
import { suggest } from '../../system/suggest.ts';
import type { HostDetection } from './detect.ts';

/** Who is asking, and whose models wrote the work. */
export interface Identity {
  host: string;
  authors: Vendor[];
  /** False when nobody can say who wrote it. A person is a known author with no vendor. */
  known: boolean;
  /** The authors that only commits name, the one that wrote least first. */
  coAuthors: Vendor[];
}

type Work = { artifact: Artifact; signatures?: Target['signatures'] };

/** Who the user says wrote this kind of work. */
export function namedAuthors({ author }: Pick<Settings, 'author'>, artifact: Artifact): string[] | undefined {
  return Array.isArray(author) ? author : author?.[artifact];
}

/** The project's authors join all others. Unlike a commit's co-authors, they never review for want of anyone else. */
export function withProjectAuthors(identity: Identity, settings: Settings, artifact: Artifact): Identity {
  const named = namedAuthors(settings.project ?? {}, artifact);
  if (!named) return identity;
  const added = named.flatMap((name) => vendorsNamed(name, settings, {}));
  return {
    ...identity,
    authors: [...new Set([...identity.authors, ...added])],
    coAuthors: identity.coAuthors.filter((vendor) => !added.includes(vendor)),
    // A host that hides its model leaves a doubt that the project cannot settle.
    known: identity.known || (identity.host === 'unknown' && identity.authors.length === 0),
  };
}

export function identify(detection: HostDetection, work: Work, settings: Settings, env: Env): Identity {
  const named = namedAuthors(settings, work.artifact);
  const suspects = detection.host === 'unknown' ? Object.keys(detection.markers) : [detection.host];
  const sole = signingVendors(work.signatures?.filter(({ sole }) => sole) ?? []);
  const presumed = sole.length > 0 ? sole : suspects.flatMap((name) => authorsUnder(hostNamed(name), env));
  const main = named ? named.flatMap((name) => vendorsNamed(name, settings, env)) : presumed;
  const coAuthors = signingVendors(work.signatures ?? []).filter((vendor) => !main.includes(vendor));
  const authors = [...new Set([...main, ...coAuthors])];
  const isGuess = (named ?? (sole.length > 0 ? [] : suspects)).some((name) => {
    const host = hostNamed(name.toLowerCase());
    return host && (host.hidesModel || authorsUnder(host, env).length === 0);
  });
  return { host: detection.host, authors, known: !isGuess && (Boolean(named) || authors.length > 0), coAuthors };
}

/** The vendors whose models may be writing in this host's session. */
function authorsUnder(host: Host | undefined, env: Env): Vendor[] {
  const vendor = vendorOf(host?.sessionModel?.({ env, home: homeFolder(env), readFile: readIfThere }) ?? '');
  return vendor === UNKNOWN_VENDOR ? (host?.authors(env) ?? []) : [vendor];
}

/** Whether the vendors that answered are all strangers to the work. Null when that cannot be told. */
export function isIndependent(
  { authors, known }: Pick<Identity, 'authors' | 'known'>,
  answered: readonly Vendor[],
): boolean | null {
  if (answered.some((vendor) => authors.includes(vendor))) return false;
  const unsure = !known || answered.length === 0 || (authors.length > 0 && answered.includes(UNKNOWN_VENDOR));
  return unsure ? null : true;
}

function vendorsNamed(given: string, settings: Settings, env: Env): Vendor[] {
  const name = given.toLowerCase();
  if (name === 'user') return [];
  const host = hostNamed(name);
  const declared = Object.values(settings.reviewers).some(({ vendor }) => vendor === name);
  const found = host ? [...host.authors({}), ...authorsUnder(host, env)] : [declared ? name : vendorNamed(name)];
  if (found.length > 0 && !found.includes(UNKNOWN_VENDOR)) return found;
  const valid = ['user', ...hosts.map((each) => each.name), ...vendors];
  const advice = host ? `${host.label} serves several: name the model or its vendor.` : suggest(name, valid);
  throw new InputError(`--author: cannot tell the vendor of ${JSON.stringify(given)}. ${advice}`);
}

function signingVendors(signatures: Target['signatures']): Vendor[] {
  const lines = new Map<Vendor, number>();
  for (const signature of signatures) {
    const vendor = vendorOfSignature(signature.name);
    if (vendor !== UNKNOWN_VENDOR) lines.set(vendor, (lines.get(vendor) ?? 0) + signature.lines);
  }
  return [...lines].sort(([, a], [, b]) => a - b).map(([vendor]) => vendor);
}

// People are called Claude and Gemma too. An agent signs with one word, a version, a product's name or a no-reply address.
const AGENT_SIGNATURE =
  /^[\w-]+ *(<|$)|^[^<]*(\d|\b(code|codex|cli|agent|bot|build|opus|sonnet|haiku|fable)\b)|<no-?reply@/i;

function vendorOfSignature(signature: string): Vendor {
  if (!AGENT_SIGNATURE.test(signature)) return UNKNOWN_VENDOR;
  const byName = vendorOf(signature.replace(/<.*/, '').trim());
  return byName === UNKNOWN_VENDOR ? vendorOf(/<no-?reply@(anthropic|openai)\.com/.exec(signature)?.[1] ?? '') : byName;
}
