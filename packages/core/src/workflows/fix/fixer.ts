// Who edits the copy, and what they are told.
import type { Reviewer, Vendor } from '@adv-review/adapters/types';
import { fields, parseSetting } from '../../config/file.ts';
import { parseChainEntry, type Settings } from '../../config/settings.ts';
import { isReproduced } from '../../findings/verdict.ts';
import { type Context, InputError } from '../../model/context.ts';
import type { Convention } from '../../model/project.ts';
import type { Finding, Result } from '../../model/result.ts';
import { conventionsFor } from '../../review/background.ts';
import { conventionsPrompt } from '../../review/prompts/background.ts';
import type { Identity } from '../../reviewers/host/authors.ts';
import { type Chain, chainFor, type Preference, reordered } from '../../reviewers/routing/chain.ts';
import { fill, marked, paragraphs, quoting } from '../../system/template.ts';
import aboutRuns from '../prove/prompts/run.md?raw';
import type { ReviewJob } from '../review/plan.ts';
import type { FixOptions } from './options.ts';
import followConventions from './prompts/conventions.md?raw';
import fix from './prompts/fix.md?raw';
import rolledBack from './prompts/rolled-back.md?raw';
import running from './prompts/run.md?raw';
import tests from './prompts/tests.md?raw';

const LONGEST_OUTPUT = 3000;

/** Plain data. */
export interface FixJob {
  /** Of the user's own files. */
  review: ReviewJob;
  options: FixOptions;
  fixers: NonNullable<Settings['with']>;
  /** What the result says however it ends. */
  facts: Partial<Result>;
}

const nobody = ({ host }: Identity): Identity => ({ host, authors: [], known: true, coAuthors: [] });

export function fixerChain(fixers: Settings['with'], { settings, identity }: ReviewJob, context: Context): Chain {
  const unfit = ({ can, label }: Reviewer) => (can.useTools ? undefined : `${label} cannot be given our tools`);
  return chainFor(
    { identity: nobody(identity), artifact: 'code', settings: { ...settings, with: fixers }, unfit },
    context,
  );
}

/** An edit is never reviewed by its writer, unless the user's standing `with` names nobody else. */
export function editReviewers(fixer: Vendor, { settings, identity }: ReviewJob): Preference {
  return { never: settings.with && settings.withIsStanding ? [] : [fixer], last: identity.authors };
}

/** Refuses before anything is paid for, when nobody could edit or nobody could review the edit. */
export async function chooseFixers({ fixer }: FixOptions, job: ReviewJob, context: Context) {
  const { settings, identity } = job;
  const candidatesOf = (names: Settings['with']) => fixerChain(names, job, context).candidates.all();
  const named = fixer && parseSetting(fields.with, fixer, '--fixer').map((entry) => parseChainEntry(entry, '--fixer'));
  const [author] = identity.authors;
  const usual = async () => [
    ...(settings.with ? await candidatesOf(settings.with) : []),
    ...(await candidatesOf(undefined)),
  ];
  const able = named
    ? await candidatesOf(named)
    : (await usual()).filter(({ model }) => !author || model.vendor === author);
  if (able.length === 0) {
    const whose = named
      ? `--fixer ${fixer} is not installed, or`
      : author
        ? `No tool for ${author}, the author's vendor, is installed, or it`
        : 'No reviewer is installed, or it';
    throw new InputError(`${whose} cannot edit. Name another with --fixer; \`adv-review doctor\` lists them.`);
  }

  const fixers = [];
  // The first in line finds the faults. Where no vendor wrote the work, it had best review the fix too.
  for (const candidate of named || author ? able : able.toReversed()) {
    const { vendor, id } = candidate.model;
    const request = { identity: { ...nobody(identity), authors: [vendor] }, artifact: 'code' as const, settings };
    const reviewers = await reordered(chainFor(request, context), editReviewers(vendor, job)).candidates.all();
    if (reviewers.length > 0) fixers.push({ reviewer: candidate.reviewer.name, model: id ?? undefined });
  }
  if (fixers.length === 0)
    throw new InputError(
      `No other vendor than ${able[0]?.model.vendor} could review the fix. Add one, or name another --fixer or --with.`,
    );
  return fixers;
}

/** `failure` tells why the last attempt was rolled back. */
export function fixPrompt(
  blockers: Finding[],
  { test, prove }: FixOptions,
  conventions: Convention[] | undefined,
  failure: string | undefined,
): string {
  const listed = blockers.map((finding) => {
    const { id, severity, title, file, line, quote, problem, impact, recommendation, proof } = finding;
    const shown = proof &&
      isReproduced(finding) && {
        test: {
          again: prove ? blockers.filter(isReproduced).indexOf(finding) + 1 : undefined,
          command: proof.command,
          files: proof.files,
          output: proof.output.slice(-LONGEST_OUTPUT),
        },
      };
    const disputed = proof?.outcome === 'refuted' ? proof.reason : undefined;
    return JSON.stringify({
      id,
      severity,
      title,
      file,
      line,
      quote,
      problem,
      impact,
      recommendation,
      disputed,
      ...shown,
    });
  });
  const files = blockers.flatMap(({ file }) => file ?? []);
  return paragraphs(
    fill(fix, { findings: marked('findings', listed.join('\n')) }),
    conventionsPrompt(conventionsFor(conventions ?? [], files), followConventions),
    prove && fill(running, { run: aboutRuns.trim() }),
    quoting(tests, 'command', test),
    quoting(rolledBack, 'attempt', failure),
  );
}
