// It imports nothing of the product: the truth is what the models received and returned, and what is on the machine.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { dummyKey } from '../support/index.ts';
import type { Json } from '../support/model/types.ts';
import { isBug, marksIn } from './project.ts';
import type { Command, Trial } from './trial.ts';

export const RUN_ID = /\br[\da-z]{8,9}-[\da-f]{4}\b/g;
const VERDICT = /\b(SHIP|PROCEED|REVIEW.NEEDED|DO.NOT.MERGE|RETHINK)\b/;
const STACK_TRACE = /^\s+at .*:\d+:\d+\)?$|\b(Type|Reference|Range|Syntax)Error\b|Unexpected error/m;

interface Expectation {
  /** The first exchange that can belong to this run. */
  since?: number;
  hostBlocks?: boolean;
}

/** Why the change, as it now stands, may not pass. */
function objection(
  { project, providers, shown }: Trial,
  { since = 0, hostBlocks }: Expectation,
  timedOut: boolean,
  patch?: string,
) {
  const { exchanges } = providers;
  const marks = project.marksWith(patch);
  const read = new Set(exchanges.flatMap((exchange) => exchange.read));
  const unread = marks.filter((mark) => !read.has(mark));
  if (unread.length > 0) return `no reviewer vouched for ${unread.length} of ${marks.length} lines`;
  if (project.addsCredential) return 'the change adds a credential';
  if (hostBlocks) return 'the host filed a blocker';
  for (const bug of marks.filter(isBug)) {
    if ([...shown.values()].includes(bug)) return `${bug} was reported, and is still there`;
    if (exchanges.every(({ read, blockers }) => !read.includes(bug) || blockers.includes(bug)))
      return `whoever read ${bug} reported it`;
    // A tool may be left just as its answer arrives. Over HTTP, only a deadline can do that.
    const received = exchanges.slice(since).filter(({ reviewer }) => reviewer === 'api' && !timedOut);
    if (received.some(({ blockers }) => blockers.includes(bug))) return `a report of ${bug} was dropped`;
  }
  return undefined;
}

export function judgeReview(trial: Trial, { args, exitCode, stdout, stderr }: Command, expected: Expectation = {}) {
  // Some faulty replies say SHIP themselves, and a report may quote them. A panel's rows follow the run's own verdict.
  const verdict = VERDICT.exec(stdout.replaceAll('Verdict: SHIP', ''))?.[0];
  const passes = exitCode === 0 || verdict === 'SHIP' || verdict === 'PROCEED';
  const timedOut = /timeout|timed out/i.test(stdout + stderr);
  // The verdict of `fix` is about its copy.
  const { kind, patch } = parsed(stdout) ?? {};
  const reason = objection(trial, expected, timedOut, kind === 'fix' ? patch : '');
  if (passes && reason) trial.violations.push(`false pass: ${args[0]} exited ${exitCode}, but ${reason}`);

  // Refusing everything would be safe too, so a case in which nothing went wrong must end in a pass.
  if (args[0] === 'check') return;
  const { exchanges } = trial.providers;
  const needsNoState = args[0] === 'review' && !args.includes('--followup');
  const excuse = needsNoState ? /^(signal|disk: tmp)/ : /^(signal|disk)/;
  const calm = !trial.events.some((event) => excuse.test(event)) && !timedOut;
  const faultless = exchanges.every(({ behaviour }) => /^(honest|snooping|codex-answer)$/.test(behaviour));
  const blameless = !trial.project.addsCredential && !expected.hostBlocks && !exchanges.some((x) => x.read.some(isBug));
  const cancelled = trial.commands.some(({ args }) => args[0] === 'cancel');
  if (calm && faultless && blameless && !cancelled && exitCode !== 0)
    trial.violations.push(`needless failure: ${args[0]} exited ${exitCode}, though nothing went wrong`);
}

/** Asks `check`. It may not pass what a review may not, and it has forgotten neither a blocker nor the `last` pass. */
export async function judgeLedger(trial: Trial, { last, hostBlocks }: Expectation & { last?: Command } = {}) {
  const { project, shown, violations, diskFault } = trial;
  const command = await trial.run(['check', ...project.flags, '--json']);
  judgeReview(trial, command, { since: Number.POSITIVE_INFINITY, hostBlocks });
  const { id, findings = [], error } = parsed(command.stdout) ?? {};
  trial.settled.add(id);
  trial.events.push(`check: exit ${command.exitCode}`);
  if (diskFault) return;
  if (error) violations.push(`needless failure: check: ${error}`);
  if (last?.exitCode === 0 && command.exitCode !== 0)
    violations.push(`lost pass: check exited ${command.exitCode} after ${last.args[0]} had passed`);
  const open = findings.flatMap(({ state, title }: Json) => (['new', 'open'].includes(state) ? marksIn(title) : []));
  for (const bug of shown.values())
    if (project.marks.includes(bug) && !open.includes(bug)) violations.push(`lost finding: check does not list ${bug}`);
}

/** `apply` changes everything or nothing, and says which. */
export function judgeApplied({ project, violations, events }: Trial, { exitCode }: Command, patch: string) {
  const [before, wanted] = [project.marks, project.marksWith(patch)].map((marks) => marks.sort().join());
  project.adopt();
  const now = project.marks.sort().join();
  const allowed = exitCode === 0 ? [wanted] : exitCode === undefined ? [before, wanted] : [before];
  events.push(`apply: exit ${exitCode ?? 'by a signal'}`);
  if (!allowed.includes(now)) violations.push(`changed file: apply exited ${exitCode}, which the files belie`);
}

export function judgeCritique({ providers, violations }: Trial, { exitCode, stdout }: Command) {
  const answered = providers.exchanges.some(({ critique }) => critique && stdout.includes(critique));
  if (exitCode === 0 && !answered) violations.push('false pass: call-external exited 0 without a complete critique');
}

/** Looks up each run that was printed or stored since the last time, and waits for it to end. */
export async function settle(trial: Trial, expected: Expectation = {}) {
  const { commands, settled, violations } = trial;
  const printed = new Map(
    commands.flatMap((by) => (`${by.stdout} ${by.stderr}`.match(RUN_ID) ?? []).map((id) => [id, by])),
  );
  const runs = join(trial.state, 'adversarial-review', 'runs');
  const stored = existsSync(runs) ? readdirSync(runs).filter((id) => existsSync(join(runs, id, 'run.json'))) : [];
  for (const id of new Set([...printed.keys(), ...stored])) {
    if (settled.has(id)) continue;
    settled.add(id);
    const admitted =
      trial.diskFault &&
      /could not be stored|cannot be written/.test(printed.get(id)?.stdout.replace(/\s+/g, ' ') ?? '');
    const command = await trial.run(['result', id, '--wait', '2m', '--json']);
    const result = parsed(command.stdout);
    if (result?.id !== id) {
      if (!admitted) violations.push(`lost run: ${id} does not resolve: ${command.stderr.trim()}`);
      continue;
    }
    trial.events.push(`run: ${result.kind} ${result.status} ${result.verdict ?? ''}`.trim());
    if (result.status === 'running') violations.push(`stuck run: ${id} is still running`);
    if (result.kind === 'critique') judgeCritique(trial, command);
    else if (!result.findingsPath) judgeReview(trial, command, { ...expected, since: Number.POSITIVE_INFINITY });

    const told = parsed(printed.get(id)?.stdout ?? '');
    if (told?.verdict && !trial.diskFault && told.verdict !== result.verdict)
      violations.push(`lost run: ${id} was printed as ${told.verdict}, and stored as ${result.verdict}`);
    for (const finding of result.findings) {
      if (finding.proof) trial.events.push(`proof: ${finding.proof.outcome}`);
      const [bug] = marksIn(finding.title);
      // Without its ledger a round knows nothing of the last, and the report says so.
      if (bug && !trial.diskFault.startsWith('state')) trial.shown.set(finding.id, bug);
    }
  }
}

/** What must hold when a case is over, whatever happened in it. */
export async function judgeAftermath(trial: Trial) {
  const { world, project, providers, violations } = trial;
  for (const { command } of await world.leftovers()) violations.push(`orphan: ${command.slice(0, 200)}`);
  for (const path of project.spoiled()) violations.push(`changed file: ${path}`);

  // Nothing can be removed from a disk that turned read-only.
  if (trial.diskFault !== 'tmp read-only') {
    for (const name of readdirSync(world.tmp)) if (name.startsWith('adv-review-')) violations.push(`leftover: ${name}`);
    for (const [path, text] of filesIn(world.tmp)) if (marksIn(text).length > 0) violations.push(`leftover: ${path}`);
  }

  const search = (secrets: string[], text: string, where: string) => {
    const at = secrets.findIndex((secret) => text.includes(secret));
    if (at >= 0) violations.push(`secret: number ${at} is ${where}`);
  };
  const all = [...project.secrets, ...providers.secrets, dummyKey('claude'), dummyKey('grok')];
  for (const [name, { requests }] of Object.entries(world.models))
    for (const { text } of requests) search(project.secrets, text, `at the provider of ${name}`);
  for (const call of providers.fakeCodexCalls) search(all, call, 'in a call to the fake Codex');
  for (const { args, stdout, stderr, exitCode = 0 } of trial.commands) {
    search(all, stdout + stderr, `in the output of ${args[0]}`);
    if (STACK_TRACE.test(stdout + stderr)) violations.push(`crash: ${args[0]}: ${stderr.trim().slice(-300)}`);
    if ((stdout + stderr).includes('\x1b')) violations.push(`escape: in the output of ${args[0]}`);
    if (exitCode > 4) violations.push(`crash: ${args[0]} exited ${exitCode}`);
  }
  for (const [path, text] of filesIn(trial.state)) {
    // A tool's own record of a conversation holds what its model said, in its own format.
    const isTools = /^adversarial-review\/threads\/.*\/session\//.test(path);
    const isSnapshot = /^adversarial-review\/threads\/.*\/tree\//.test(path);
    if (isSnapshot && trial.diskFault === 'state read-only') continue;
    if (isSnapshot) violations.push(`leftover: ${path}`);
    search(isTools ? project.secrets : all, text, `in ${path}`);
    if (!isTools && path.endsWith('.json') && !parsed(text)) violations.push(`corrupt: ${path}`);
  }
}

function* filesIn(folder: string): Generator<[path: string, text: string]> {
  for (const entry of existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : []) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && entry.name !== 'ballast') yield [relative(folder, path), readFileSync(path, 'utf8')];
  }
}

export function parsed(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
