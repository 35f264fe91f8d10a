import { classify, failure } from '@adv-review/adapters/common/failures';
import type { Failure, FailureKind } from '@adv-review/adapters/types';
import type { Tool } from '../../model/tools.ts';

/** How a prompt that has no JSON answer asks the model to say that it did no review. */
const DECLARED = /^\W*NOT\\?_REVIEWED\b/;
// A real review may mention any of these, so only a short reply that opens with one is taken for a failure.
const LONGEST = 600;
const APOLOGY = /^\W*(?:(?:i'm |i am )?sorry|i apologi[sz]e|unfortunately)?[,.]? *(?:but )?/;
const CANNOT =
  /^i(?: can ?not| can't| won't| will not| could not| couldn't| don't| do not|(?:'m| am| was) (?:unable|not able) to) /;
const MATERIAL = '(?:attached |provided )?(?:patch|diff|files?|plan|material|code|changes?|prompt)';

/** Tried on what follows "I cannot". */
const INABILITIES: [FailureKind, RegExp][] = [
  ['refused', /^(?:help|assist|comply|(?:do|provide|fulfil+) (?:that|this))\b/],
  ['unread', /^review\b/],
  [
    'unread',
    new RegExp(
      `^(?:open|read|access|see|find) (?:the|this|your|a|any) ${MATERIAL}(?:[.,:;!]|$| (?:to review|you|because|since|so|in your)\\b)`,
    ),
  ],
];
const NOTHING_CAME = new RegExp(
  `^(?:no ${MATERIAL} (?:was|were|has been) (?:provided|included|attached)|please (?:paste|provide|share|attach) )`,
);
const ONLY_A_PROMISE = /^(?:i'll|i will|let me) (?:start|begin|first|now|look|read|review|check)\b[^.\n]*[.:…]*$/;
const ERROR =
  /^(?:(?:api |provider |upstream )?error"?(?: \(?\d{3}\)?)? ?[:\]]|(?:doctype )?html[^>]*>|you(?:'ve| have) (?:hit|reached|exceeded) your .{0,20}(?:limit|quota)|not logged in\b|credit balance is too low|rate limit (?:reached|exceeded)|(?:\d{3} )?(?:internal server error|bad gateway|service unavailable)\W*$)/;

/** How models write a call in their own notation, which the server was to turn into a real one. */
const WRITTEN_CALL =
  /^\s*(?:<\|?(?:tool_call|python_tag)\|?>|\[TOOL_CALLS\]|<function=|\[?\{\s*"name":\s*"\w+",\s*"(?:arguments|parameters)":)/m;

/** Recognises a reply that asks for one of the tools in its text. An answer may quote a call, but does not end on it. */
export function writtenCallIn(reply: string, tools: readonly Tool[]): Failure | undefined {
  const end = reply
    .replace(/```\w*/g, '')
    .trimEnd()
    .slice(-LONGEST);
  const start = end.search(WRITTEN_CALL);
  const namesTool = tools.some(({ name }) => new RegExp(`(?:["=>\\]]|repo_+)${name}\\b`).test(end.slice(start)));
  if (start < 0 || !namesTool || !/[>}\]]$/.test(end)) return undefined;
  return failure('no-tools', 'The model wrote a call of a tool as text, so its endpoint does not pass calls on.');
}

/** Recognises a "successful" reply that is only a refusal, an excuse or a gateway's error text. */
export function failureInReply(reply: string): Failure | undefined {
  const text = reply.trim();
  if (DECLARED.test(text)) return failure('unread', text);
  if (text.length > LONGEST) return undefined;
  const opening = text.toLowerCase().replaceAll('’', "'").replace(APOLOGY, '');
  const inability =
    CANNOT.test(opening) && INABILITIES.find(([, pattern]) => pattern.test(opening.replace(CANNOT, '')));
  if (inability) return failure(inability[0], text);
  if (NOTHING_CAME.test(opening) || ONLY_A_PROMISE.test(opening)) return failure('unread', text);
  return ERROR.test(opening) ? classify(text, [], 'invalid') : undefined;
}
