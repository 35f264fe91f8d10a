// A change shows only where its commits end. Whoever is given the commits can read all that they ever held.

import { groundSecrets } from '../../findings/ground.ts';
import { counts } from '../../findings/verdict.ts';
import { type Repository, unlessGitFails } from '../../git/git.ts';
import { numberLines } from '../../git/hunks.ts';
import { short } from '../../git/revisions.ts';
import { credentialsIn } from '../../material/target/old-credentials.ts';
import { credentialClaim } from '../../material/target/scrub.ts';
import { touchesSecretFile } from '../../material/target/withhold.ts';
import type { Finding } from '../../model/result.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { PUBLISHED_KIND } from '../../secrets/published.ts';
import { settleCredentials } from '../../store/dismissals.ts';
import { type Holder, type Passage, readHistory } from './history-text.ts';

const TITLE = 'Credential in git history';
const SECRET_FILE = 'secret file';
const MOST_BASES = 10;

interface Leak {
  holder: Holder;
  /** Null in a message. */
  file: string | null;
  line: number | null;
  kind: string;
  quote: string;
  /** Never print or store it. */
  value: string;
}

/**
 * One blocker for each credential that some commits or tags add, in a file or a message, whatever later commits do.
 * `revisions` are as `git log` takes them, such as `[head, '^' + base]`. Dismissed ones are included, as dismissed.
 */
export async function findCredentialsInHistory(repository: Repository, revisions: string[]): Promise<Finding[]> {
  const leaks = new Map<string, Leak>();
  const secretFiles = new Map<string, Leak>();
  const removed = new Set<Leak>();
  const [commits, parents] = [new Set<string>(), new Set<string>()];
  const faults: unknown[] = [];
  for await (const passages of untilFault(readHistory(repository, revisions), faults)) {
    for (const leak of await leaksIn(passages)) {
      const key = JSON.stringify([leak.file, leak.value]);
      if (!leaks.has(key)) leaks.set(key, leak);
    }
    for (const { holder, file } of passages) {
      commits.add(holder.id);
      for (const parent of holder.parents) parents.add(parent);
      if (!file || !touchesSecretFile(file)) continue;
      const added = secretFiles.get(file.path);
      if (added && file.change === 'deleted') removed.add(added);
      if (added || file.change !== 'added') continue;
      const leak = { holder, file: file.path, line: null, kind: SECRET_FILE, quote: '', value: file.newId ?? '' };
      secretFiles.set(file.path, leak);
    }
  }
  const bases = [...parents].filter((id) => !commits.has(id)).slice(-MOST_BASES);
  const fresh = await withoutPublished(repository, [...leaks.values()], bases);
  // Taking a secret file out again says that it should never have gone in, whatever shape its content has.
  const regretted = [...removed].filter(({ file }) => !fresh.some((leak) => leak.file === file));
  const findings = await Promise.all([...fresh, ...regretted].map((leak) => toFinding(leak, repository.root)));
  const settled = settleCredentials(findings, repository.root, repository.context.env);
  // What was found before git failed still blocks.
  if (faults.length > 0 && !settled.some(counts)) throw faults[0];
  return settled;
}

async function* untilFault<T>(items: AsyncIterable<T>, faults: unknown[]): AsyncGenerator<T> {
  try {
    yield* items;
  } catch (error) {
    faults.push(error);
  }
}

async function leaksIn(passages: Passage[]): Promise<Leak[]> {
  // A word between passages keeps a key that is cut off from running into the next.
  const { text, found } = await maskSecrets(passages.map(({ lines }) => `${lines.join('\n')}\nend\n`).join(''));
  if (found.length === 0) return [];
  const masked = text.split('\n');
  const places = passages.flatMap((passage) => {
    const lines = numberLines({ oldStart: 0, newStart: passage.start, lines: passage.lines });
    return [...lines.map(({ line, after }) => ({ passage, sign: line[0], line: after })), null];
  });
  return found.flatMap(({ line: at, kind, value }) => {
    const place = places[at - 1];
    if (place?.sign !== '+' || kind === PUBLISHED_KIND) return [];
    const { holder, file } = place.passage;
    // The rest of a secret file's line may be secret too.
    const quote = file && touchesSecretFile(file) ? `[masked ${kind}]` : (masked[at - 1] ?? '').slice(1);
    return { holder, file: file?.path ?? null, line: file ? place.line : null, kind, quote, value };
  });
}

/** No rewriting of these commits helps with a value that the commits under them hold. */
async function withoutPublished(repository: Repository, leaks: Leak[], bases: string[]): Promise<Leak[]> {
  let fresh = leaks;
  for (const base of bases) {
    const values = fresh.map(({ value }) => value);
    const published = await unlessGitFails(credentialsIn(repository, base, values));
    fresh = fresh.filter(({ value }) => !published?.has(value));
  }
  return fresh;
}

async function toFinding({ holder, file, line, kind, quote, value }: Leak, root: string): Promise<Finding> {
  // The id comes from the value and its file, so that a dismissal outlasts a rebase and covers no other value.
  const claim = credentialClaim({ kind, value }, file, 1, quote);
  const seed = `${root} ${value}`;
  const [finding] = await groundSecrets(
    [{ ...claim, line: null, quote: '', valueHash: undefined }],
    { files: [], root },
    null,
    seed,
  );
  const id = short(holder.id);
  const what = kind === SECRET_FILE ? 'a file that exists to hold credentials' : `what looks like a live ${kind}`;
  const where = holder.type === 'tag' ? `The tag object ${id}` : file ? `Commit ${id}` : `The message of commit ${id}`;
  const rebase = `git rebase -i ${holder.parents.length > 1 ? '--rebase-merges ' : ''}${holder.parents.length > 0 ? `${id}~` : '--root'}`;
  const remedy =
    holder.type === 'tag'
      ? 'Make the tag again without it'
      : `Rewrite that commit without it (\`${rebase}\`), since a later commit that removes it leaves it in the history`;
  return {
    ...(finding as Finding),
    title: `${TITLE}: ${kind}`,
    line,
    quote: claim.quote,
    valueHash: claim.valueHash,
    problem: `${where} holds ${what}.`,
    recommendation: `${remedy}. Then rotate the credential.`,
  };
}

export const isFromHistory = ({ title }: Finding) => title.startsWith(TITLE);
