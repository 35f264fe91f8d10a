// The demo's repository, and what its scripted models say about it.
import { type ModelRequest, reviewOf, type Step } from '../support/index.ts';

const file = 'refunds.mjs';

export const BEFORE = {
  [file]: `export function refund(order) {
  return { ...order, refunded: order.paid };
}
`,
};

export const AFTER = {
  [file]: `export function refund(order, cents = order.paid) {
  if (cents > order.paid) throw new Error('More than was paid');
  return { ...order, refunded: order.refunded + cents };
}
`,
};

const FINDING = {
  severity: 'P0',
  title: 'Partial refunds can add up to more than was paid',
  file,
  line: 2,
  quote: 'if (cents > order.paid)',
  problem: 'The limit ignores earlier refunds.',
  impact: 'Two refunds of 60% are both paid out.',
  recommendation: 'Compare with what is left.',
};

const TEST = {
  path: 'tests/twice.mjs',
  content: `import { refund } from '../refunds.mjs';

let order = { paid: 100, refunded: 0 };
try {
  order = refund(refund(order, 60), 60);
} catch {}
console.log(\`paid \${order.paid}, refunded \${order.refunded}\`);
process.exitCode = order.refunded > order.paid ? 1 : 0;
`,
};
const [OLD, NEW] = ['cents > order.paid)', 'cents > order.paid - order.refunded)'];

const idIn = (prompt: string) => /\{"id":"(\w+)","severity"/.exec(prompt)?.[1];

/** It finds the fault, writes the test, and reviews the fix. */
export function reviewerStep({ prompt, toolResults }: ModelRequest): Step {
  const id = idIn(prompt);
  if (prompt.includes('"proofs"')) {
    const files = [[TEST], [TEST, { path: file, old: OLD, content: NEW }]][toolResults.length];
    const proof = { id, outcome: 'reproduced', run: 1, fixedRun: 2, file: null, quote: null, reason: 'It pays twice.' };
    return files ? { repo: 'run', input: { command: `node ${TEST.path}`, files } } : { answer: { proofs: [proof] } };
  }
  if (toolResults.length === 0) return { repo: 'read', input: { path: file } };
  if (id)
    return { answer: reviewOf(prompt, [], { prior: [{ id, state: 'fixed', reason: 'It counts earlier refunds.' }] }) };
  return { answer: reviewOf(prompt, [FINDING], { summary: 'Scripted reply: an order can be refunded twice over.' }) };
}

export function fixerStep({ toolResults }: ModelRequest): Step {
  return toolResults.length === 0
    ? { repo: 'edit', input: { path: file, old: OLD, new: NEW } }
    : { text: 'Scripted reply: the limit now counts earlier refunds.' };
}
