import type { Fingerprints } from '../model/target.ts';
import { stripControls } from '../system/controls.ts';
import { maskSecrets } from './mask.ts';

/** Makes text from a model or a tool safe to show and store. In JSON, apply it to the strings after parsing. */
export async function cleanReply(text: string, known?: Fingerprints): Promise<string> {
  // Adapters put a word joiner after these two, so that no tool expands them; a quote brings it back.
  const plain = stripControls(text).replace(/([@$])\u2060+/g, '$1');
  return (await maskSecrets(plain, known)).text;
}
