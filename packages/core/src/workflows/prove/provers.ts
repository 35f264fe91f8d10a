// Gives blockers to reviewers that can run tests.
import { failure } from '@adv-review/adapters/common/failures';
import type { Answer, Vendor } from '@adv-review/adapters/types';
import pLimit from 'p-limit';
import * as z from 'zod/mini';
import { ground } from '../../findings/ground.ts';
import { jsonBlocks } from '../../findings/json-blocks.ts';
import { PROOFS_SCHEMA } from '../../findings/reply-schema.ts';
import { versionsIn } from '../../git/versions.ts';
import { pack } from '../../material/packing/index.ts';
import type { Context } from '../../model/context.ts';
import type { Attempt, Finding, Proof } from '../../model/result.ts';
import type { Reading } from '../../reviewers/dispatch/turn.ts';
import { walk } from '../../reviewers/dispatch/walk.ts';
import { chainFor, reordered } from '../../reviewers/routing/chain.ts';
import { cleanReply } from '../../secrets/mask.ts';
import { allEnded, groupBy } from '../../system/collections.ts';
import { fill, marked } from '../../system/template.ts';
import type { ReviewJob } from '../review/plan.ts';
import { claimSchema, type Evidence, judge, type ProofClaim, unproven } from './judge.ts';
import prompt from './prompts/prove.md?raw';
import aboutRuns from './prompts/run.md?raw';
import system from './prompts/system.md?raw';
import { runTool, type SeenRun } from './run-tool.ts';
import type { Workbench } from './workbench.ts';

/** Findings in one call share its reading of the project. More would outlast its time. */
const PER_CALL = 3;
const CALLS_AT_ONCE = 4;

export interface Blocker {
  finding: Finding;
  authors: Vendor[];
  finders: Vendor[];
}

export interface Trial {
  job: ReviewJob;
  bench: Workbench;
  tree: string;
}

export async function tryToProve(blockers: Blocker[], trial: Trial, context: Context) {
  const batches = [...groupBy(blockers, ({ authors, finders }) => `${authors} ${finders}`).values()].flatMap(
    (alike) => {
      const count = Math.ceil(alike.length / PER_CALL);
      return [...groupBy(alike, (each) => alike.indexOf(each) % count).values()];
    },
  );
  const limit = pLimit(Math.min(CALLS_AT_ONCE, trial.job.settings.jobs));
  const laneOf = (at: number) => (batches.length > 1 ? `proof ${at + 1}/${batches.length}` : 'proof');
  const ended = await allEnded(batches.map((batch, at) => limit(() => askProver(batch, laneOf(at), trial, context))));
  return {
    attempts: ended.flatMap(({ attempts }) => attempts),
    proofs: new Map(ended.flatMap(({ proofs }) => proofs)),
  };
}

async function askProver(batch: Blocker[], lane: string, { job, bench, tree }: Trial, context: Context) {
  const { settings, identity } = job;
  const { target } = job.plan;
  const [{ authors, finders }] = batch as [Blocker];
  const request = {
    identity: { ...identity, authors, coAuthors: authors.slice(1) },
    artifact: target.artifact,
    settings,
  };
  const chain = reordered(chainFor(request, context), { last: finders });
  const base = target.change.comparison?.base;
  const findings = batch.map(({ finding }) => finding);

  const repository = bench.copy(tree);
  const runs: SeenRun[] = [];
  const tools = [
    ...repository.tools.filter(({ isReadOnly }) => isReadOnly),
    runTool({ bench, tree: () => tree, base }, runs),
  ];
  const text = () => {
    // Each reviewer counts from run 1.
    runs.length = 0;
    return promptFor(findings, job);
  };
  const task = { lane, system: system.trim(), schema: PROOFS_SCHEMA, tools, timeoutMs: settings.timeoutMs };
  const { attempts, success } = await walk(chain, { ...task, prompt: text, read: readClaims }, context);

  const evidence: Evidence = {
    runs,
    existing: async (paths) =>
      new Set(
        [...(await versionsIn(bench.repository, tree, paths))].flatMap(([path, version]) => (version ? path : [])),
      ),
    runAtBase: async ({ command, files }) => (base ? bench.run(base, { command, files }) : undefined),
    async isQuoted(quote, file) {
      const source = { origin: 'external-only', reviewer: '', seed: '' } as const;
      const [found] = await ground(
        [{ ...(findings[0] as Finding), file, line: null, quote }],
        target,
        repository,
        source,
      );
      return found?.evidence !== 'unverified';
    },
  };
  const { reviewer: by = '', vendor = '' } = success?.attempt ?? {};
  const proofs: [string, Proof][] = [];
  for (const finding of findings) {
    const claim = success?.value.find(({ id }) => id === finding.id);
    const silence = success ? 'The prover said nothing of it.' : 'No reviewer that can run tests answered.';
    const judged = claim ? await judge(claim, finding, evidence) : unproven(silence);
    proofs.push([finding.id, { ...judged, reason: await cleanReply(judged.reason, target.fingerprints), by, vendor }]);
  }
  return { proofs, attempts: attempts.map((attempt): Attempt => ({ ...attempt, task: 'prove' })) };
}

function promptFor(findings: Finding[], { plan: { target } }: ReviewJob): string {
  const listed = findings.map(({ id, severity, title, file, line, quote, problem, impact }) =>
    JSON.stringify({ id, severity, title, file, line, quote, problem, impact }),
  );
  const cited = target.files.filter(({ path }) => findings.some(({ file }) => file === path));
  const [part] = pack(target, cited.length > 0 ? cited : target.files);
  return fill(prompt, {
    findings: marked('findings', listed.join('\n')),
    run: aboutRuns.trim(),
    change: marked('change', part?.text.replace(/^=== receipt .*\n/gm, '') ?? ''),
  });
}

const replySchema = z.object({ proofs: z.array(claimSchema) });

async function readClaims({ text }: Answer): Promise<Reading<ProofClaim[]>> {
  const reply = jsonBlocks(text)
    .map(({ value }) => replySchema.safeParse(value).data)
    .findLast(Boolean);
  if (reply) return { kind: 'read', value: reply.proofs };
  const repair = 'Your last answer was not the JSON object that is asked for above. Your runs keep their numbers.';
  return { ...failure('invalid', `The reply holds no "proofs". It began: ${text}`), repair };
}
