import { undefuse } from '@adv-review/adapters/common/defuse';
import type { Fingerprints } from '../model/target.ts';
import { stripControls } from '../system/controls.ts';
import { maskSecrets } from './mask.ts';

/** Makes text from a model or a tool safe to show and store. In JSON, apply it to the strings after parsing. */
export async function cleanReply(text: string, known?: Fingerprints): Promise<string> {
  return (await maskSecrets(undefuse(stripControls(text)), known)).text;
}
