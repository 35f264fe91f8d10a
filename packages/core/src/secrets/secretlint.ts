import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Hit } from './span.ts';

type Rule = (typeof rules)[number];
type Context = Parameters<Rule['create']>[0];
type Source = Parameters<NonNullable<ReturnType<Rule['create']>['file']>>[0];

/**
 * Runs the named rules over a text. They are called directly: secretlint's own runner compares every hit with
 * every other, and keeps a profile of each call for as long as the process lives.
 */
export async function runRules(content: string, kindByRule: ReadonlyMap<string, string>): Promise<Hit[]> {
  const hits: Hit[] = [];
  for (const rule of rules) {
    const kind = kindByRule.get(rule.meta.id.replace('@secretlint/secretlint-rule-', ''));
    if (!kind) continue;
    const context: Pick<Context, 'report' | 'createTranslator'> = {
      report: ({ range: [start, end] }) => void hits.push({ start, end, kind }),
      createTranslator: () => () => ({ message: '', messageId: '', data: undefined }),
    };
    await rule.create(context as Context, {}).file?.({ content, filePath: 'material' } as Source);
  }
  return hits;
}
