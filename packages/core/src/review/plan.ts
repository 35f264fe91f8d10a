import { type Part, pack } from '../material/packing/index.ts';
import { bytesOf } from '../material/packing/pieces.ts';
import { InputError } from '../model/context.ts';
import type { Answerer } from '../model/result.ts';
import type { Target, TargetFile } from '../model/target.ts';
import { conventionsFor, noteCutConventions } from './background.ts';
import { conventionsPrompt, messagesPrompt } from './prompts/background.ts';
import type { Briefing } from './prompts/review.ts';

const LARGEST_NAMED = 5;
const BYTES_PER_TOKEN = 3.5;
const INSTRUCTION_BYTES = 4000;

/** What is to be reviewed, and how. */
export interface ReviewRequest {
  /** All of it: quotes are looked up here. */
  target: Target;
  /** What the reviewers get, where that is less. */
  sent: TargetFile[];
  briefing: Omit<Briefing, 'split'>;
  /** Who each member of a panel begins with. */
  panel?: Answerer[];
  /** Finding ids follow from it, so a rerun of the same review has the same ids. */
  seed: string;
  /** Nothing that a reviewer says may show yet, not even in a failure. */
  sealed: boolean;
  maxCalls: number;
  /** How many parts are reviewed at once. */
  jobs: number;
  timeoutMs: number;
}

/** One part for one reviewer. Without a panel, the only `member` is 0. */
export interface ReviewCall {
  part: number;
  member: number;
}

/** Plain data, so that a worker can be handed it. Making one calls no model. */
export interface ReviewPlan extends ReviewRequest {
  parts: Part[];
  calls: ReviewCall[];
}

export function planCalls(request: ReviewRequest): ReviewPlan {
  const { target, sent, panel, maxCalls } = request;
  const parts = pack(target, sent);
  const members = Array.from({ length: panel?.length || 1 }, (_, member) => member);
  const calls = parts.flatMap((_, part) => members.map((member) => ({ part, member })));
  if (calls.length > maxCalls) throw tooManyCalls(calls.length, maxCalls, sent);
  return { ...request, parts, calls };
}

/**
 * Each earlier finding is put to the parts that hold its file, or else to the first. A part gets the conventions of its
 * own folders, and the messages of its own commits.
 */
export function briefingFor({ briefing, parts }: Pick<ReviewPlan, 'briefing' | 'parts'>, part: Part): Briefing {
  const isHere = ({ file }: { file: string | null }) =>
    file !== null && parts.some(({ files }) => files.includes(file)) ? part.files.includes(file) : part === parts[0];
  const [open, dismissed] = [briefing.open.filter(isHere), briefing.dismissed.filter(isHere)];
  const files = new Set(part.files);
  const conventions = conventionsFor(briefing.conventions ?? [], [...files, ...open.flatMap(({ file }) => file ?? [])]);
  const messages = briefing.messages?.filter((message) => message.files.some((path) => files.has(path)));
  return { ...briefing, split: parts.length > 1, open, dismissed, conventions, messages };
}

export const noteCuts = (plan: ReviewPlan): string[] =>
  noteCutConventions(plan.parts.map((part) => briefingFor(plan, part).conventions ?? []));

export function estimateTokens(plan: ReviewPlan): number {
  const { parts, calls } = plan;
  const context = parts.reduce((sum, part) => {
    const { spec, conventions, messages } = briefingFor(plan, part);
    return sum + INSTRUCTION_BYTES + [spec, conventionsPrompt(conventions), messagesPrompt(messages)].join('').length;
  }, 0);
  return Math.round((calls.length * (bytesOf(parts) + context)) / (parts.length || 1) / BYTES_PER_TOKEN);
}

function tooManyCalls(calls: number, limit: number, files: TargetFile[]): InputError {
  const sizeOf = ({ hunks }: TargetFile) =>
    hunks.flatMap(({ lines }) => lines).reduce((sum, line) => sum + line.length, 0);
  const largest = files
    .map((file) => ({ path: file.path, size: sizeOf(file) }))
    .sort((a, b) => b.size - a.size)
    .slice(0, LARGEST_NAMED)
    .map(({ path, size }) => `${JSON.stringify(path)} (${Math.ceil(size / 1000)} kB)`);
  return new InputError(
    `This review needs ${calls} model calls, and --max-calls is ${limit}. The largest paths: ${largest.join(', ')}. ` +
      `Narrow it with --path or .reviewignore, or pass --max-calls ${calls}.`,
    'too-many-calls',
  );
}
