import { classify, failure } from '@adv-review/adapters/common/failures';
import type { Failure } from '@adv-review/adapters/types';

// A real review may mention any of these, so only a short reply that opens with one is taken for a failure.
const LONGEST = 600;
const APOLOGY = String.raw`^\W*(?:(?:I'm|I am) sorry|sorry|I apologi[sz]e|unfortunately)?[,.]? *(?:but )?`;
const CANNOT =
  "I(?: can't| cannot| can not| won't| will not| could not| couldn't|(?:'m| am| was) (?:unable|not able) to)";
const REFUSAL = new RegExp(`${APOLOGY}${CANNOT} (?:help|assist|comply|do that)\\b`, 'i');
const UNREAD = new RegExp(
  `${APOLOGY}(?:${CANNOT}|I (?:don't|do not)) (?:open|read|access|see|find|review) (?:the|this|your|a|any) ` +
    String.raw`(?:attached |provided )?(?:patch|diff|files?|plan|material|code|changes?|prompt)(?=[.,:;!]|$| (?:to review|you|because|since|so|in your)\b)`,
  'i',
);
const ERROR =
  /^\W*(?:(?:api |provider |upstream )?error"?(?: \(?\d{3}\)?)? ?[:\]]|you've hit your .{0,20}limit|not logged in\b|credit balance is too low|rate limit (?:reached|exceeded)|internal server error\W*$)/i;

/** Recognises a "successful" reply that is only a refusal, an excuse or a gateway's error text. */
export function failureInReply(reply: string): Failure | undefined {
  const text = reply.trim();
  if (text.length > LONGEST) return undefined;
  const plain = text.replaceAll('’', "'");
  if (REFUSAL.test(plain)) return failure('refused', text);
  if (UNREAD.test(plain)) return failure('unread', text);
  if (!ERROR.test(plain)) return undefined;
  const known = classify(text);
  return known.outcome === 'crashed' ? failure('invalid', text) : known;
}
