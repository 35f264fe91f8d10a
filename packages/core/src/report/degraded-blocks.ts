import { isToolOf, reviewerNamed } from '@adv-review/adapters';
import { setUpCommand } from '@adv-review/adapters/common/set-up';
import { isNotInstalled, type Result } from '../model/result.ts';
import { type Block, list, literal, section, sentence } from './blocks.ts';
import { failures } from './facts.ts';

const absentIn = ({ attempts }: Result) => [
  ...new Set(attempts.filter(isNotInstalled).flatMap(({ reviewer }) => reviewerNamed(reviewer) ?? [])),
];

/** Why nobody answered: those who failed, and then the notes, which begin with what can be done meanwhile. */
export function outageBlocks(result: Result): Block[] {
  const failed = failures({ ...result, attempts: result.attempts.filter((each) => !isNotInstalled(each)) });
  const reasons = [...failed, ...result.notes.map((text) => ({ text }))];
  if (reasons.length > 0) return list(reasons);
  return absentIn(result).length > 0 ? [sentence('No other reviewer is installed.')] : [];
}

export function setUpBlocks(result: Result): Block[] {
  const absent = absentIn(result);
  if (absent.length === 0) return [];
  // What mends a reviewer that is there is the thing to do, and stands above.
  if (!result.attempts.every(isNotInstalled)) {
    const names = absent.map(({ label }) => label).join(', ');
    return section('Not installed', [sentence(`${names}. To add one, see:`), literal('adv-review doctor --verbose')]);
  }
  const others = absent.filter((tool) => !isToolOf(tool, result.author));
  // With none left, the user has named the author's own tool.
  const [purpose, tools] = others.length > 0 ? ['an independent review', others] : ['a review', absent];
  return section('Next', [
    sentence(`For ${purpose}, set up ${tools.length > 1 ? 'any one of these' : tools[0]?.label}:`),
    literal(...tools.map(setUpCommand)),
  ]);
}
