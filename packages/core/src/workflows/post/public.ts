import type { Env } from '@adv-review/adapters/types';
import { realPath } from '../../git/root.ts';
import type { Finding, Result } from '../../model/result.ts';
import type { Fingerprints } from '../../model/target.ts';
import { cleanReply } from '../../secrets/mask.ts';
import { homeFolder, statePath } from '../../system/folders.ts';
import { temporaryFolder } from '../../system/scratch.ts';

export const LONGEST = { name: 300, sentence: 600, paragraph: 1500, problem: 3000, frameLine: 200 };
const MOST_FRAME_LINES = 12;

export type Publish = (text: string, limit: number) => Promise<string>;

/** Takes this machine's paths and any secret out of a text, and cuts it to a length. */
export function publisherOf(root: string | undefined, env: Env, known?: Fingerprints): Publish {
  const withoutPaths = pathRemover(root, env);
  // Cut last, or half of a secret could pass for plain text.
  return async (text, limit) => cut(withoutPaths(await cleanReply(text, known)), limit);
}

/** A local server may name its model by the file that it loaded. */
export const withPublicModel = async <Who extends { model: string }>(who: Who, publish: Publish): Promise<Who> => ({
  ...who,
  model: await publish(who.model, LONGEST.name),
});

export async function publicFinding(
  { merged: _merged, frame, proof, ...rest }: Finding,
  publish: Publish,
): Promise<Finding> {
  const lines = frame?.lines.slice(0, MOST_FRAME_LINES).map((line) => publish(line, LONGEST.frameLine)) ?? [];
  return {
    ...rest,
    title: await publish(rest.title, LONGEST.name),
    file: rest.file && (await publish(rest.file, LONGEST.sentence)),
    quote: await publish(rest.quote, LONGEST.sentence),
    problem: await publish(rest.problem, LONGEST.problem),
    impact: await publish(rest.impact, LONGEST.paragraph),
    recommendation: await publish(rest.recommendation, LONGEST.paragraph),
    reason: rest.reason && (await publish(rest.reason, LONGEST.sentence)),
    frame: frame && { ...frame, lines: await Promise.all(lines) },
    proof: proof && {
      ...proof,
      files: [],
      reason: await publish(proof.reason, LONGEST.sentence),
      command: await publish(proof.command, LONGEST.sentence),
      // Its end is what tells.
      output: Buffer.from((await publish(proof.output, proof.output.length * 2)).slice(-LONGEST.paragraph)).toString(),
    },
  };
}

/** A run with nothing of this machine or its secrets in the text, and no text so long that a forge would refuse it. */
export async function forPublic(result: Result, env: Env, known?: Fingerprints): Promise<Result> {
  const publish = publisherOf(result.root, env, known);
  // What other work left in the base is not this pull request's business, and may be a hole that is still open.
  const own = result.findings.filter(({ state }) => state !== 'inherited');
  const attempts = result.attempts.map(async (attempt) => ({
    ...(await withPublicModel(attempt, publish)),
    // After our own sentence come a provider's words, which may name an account.
    whyMaterial: attempt.whyMaterial?.split(/(?<=\.) /)[0],
  }));
  return {
    ...result,
    target: await publish(result.target, LONGEST.sentence),
    summary: await publish(result.summary, LONGEST.problem),
    notes: await Promise.all(result.notes.map((note) => publish(note, LONGEST.sentence))),
    findings: await Promise.all(own.map((finding) => publicFinding(finding, publish))),
    attempts: await Promise.all(attempts),
  };
}

/** Reviewers cite files by the absolute path of the snapshot that they read. */
function pathRemover(root: string | undefined, env: Env): (text: string) => string {
  const pattern = (...folders: string[]) => {
    const spellings = new Set(folders.flatMap((folder) => [folder, realPath(folder)]));
    const escaped = [...spellings].map((folder) =>
      folder.replace(/[\\/]+$/, '').replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'),
    );
    return `(?:${escaped.filter(Boolean).join('|').replaceAll('\\\\', '[\\\\/]') || '(?!)'})`;
  };
  const scratch = String.raw`${pattern(temporaryFolder(env), env.TMPDIR ?? '/')}[\\/]adv-[\w-]+(?:[\\/]tree)?`;
  const state = String.raw`${pattern(statePath(env))}(?:(?:[\\/][\w-]+){3}[\\/]tree)?`;
  const folder = (source: string) => String.raw`(?<![\w.-])(?:file://)?(?:${source})(?![\w-])`;
  const tree = new RegExp(String.raw`${folder([scratch, state, pattern(root ?? '/')].join('|'))}([\\/])?`, 'g');
  const home = new RegExp(folder(pattern(homeFolder(env))), 'g');
  return (text) => text.replace(tree, (_, slash) => (slash ? '' : '.')).replace(home, '~');
}

/** Through a buffer, which mends half a surrogate pair. */
const cut = (text: string, limit: number): string =>
  text.length > limit ? `${Buffer.from(text.slice(0, limit))}…` : text;
