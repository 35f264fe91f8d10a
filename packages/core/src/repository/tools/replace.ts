// A model edits the text that it is shown. The same edit is made to the real text, whose credentials it never sees.
import { MASK, maskSecrets } from '../../secrets/mask.ts';
import { groupBy } from '../../system/collections.ts';
import { NUL_SIGN } from '../../system/text.ts';
import { Refusal } from '../entries.ts';

/** The two have the same lines. */
interface Texts {
  /** Unmasked, with the line ends that it was saved with. */
  text: string;
  /** Masked, with LF. */
  shown: string;
}

/** A line with masks: the stretch from its first to its last, and what that stands for. */
interface MaskedLine {
  line: string;
  masks: string;
  value?: string;
}

const ALL_MASKS = new RegExp(`${MASK.source}(?:.*${MASK.source})?`, 's');
const UNCLEAR_MASK =
  'It is unclear which value a [masked …] stands for. Keep it on its line, or remove it, and edit one such line at a time.';

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Without `old`, the whole text is replaced. The lines before and after the change keep their bytes. */
export function replaceIn({ text, shown }: Texts, old: string | undefined, replacement: string): Texts {
  const edited = replaceOnce(shown, old?.replaceAll('\r\n', '\n'), replacement.replaceAll('\r\n', '\n'));
  if (!text) return { text: replacement, shown: edited };
  const [real, was, now] = [linesOf(text), linesOf(shown), linesOf(edited)];
  const common = Math.min(was.length, now.length);
  let [start, end] = [0, 0];
  while (start < common && was[start] === now[start]) start++;
  while (start + end < common && was.at(-1 - end) === now.at(-1 - end)) end++;

  const masked = was.map((line, at) => maskedLine(line, real[at]));
  const hasValues = masked.some((each) => each && each.value !== each.masks);
  const added = now.slice(start, now.length - end);
  const removed = masked.slice(start, was.length - end).flatMap((each) => each ?? []);
  let written = (hasValues ? withValues(added, removed) : added).join('');
  if (text.includes('\0')) written = written.replaceAll(NUL_SIGN, '\0');
  const model = [real[start], real[0]].find((line) => line?.endsWith('\n'));
  if (model?.endsWith('\r\n')) written = written.replaceAll('\n', '\r\n');
  return { text: [...real.slice(0, start), written, ...real.slice(real.length - end)].join(''), shown: edited };
}

/** A name or a marker may be all that gives a credential away. Without it, the review of the edit would send the value. */
export async function exposesValue(was: Texts, now: Texts): Promise<boolean> {
  if (!MASK.test(was.shown)) return false;
  const [{ found }, { text: masked }] = [await maskSecrets(was.text), await maskSecrets(now.text)];
  const values = new Set(found.flatMap(({ value }) => value.split('\n')));
  // What the model wrote itself does not count, or it could try out guesses.
  return [...values].some((value) => masked.split(value).length > now.shown.split(value).length);
}

function replaceOnce(text: string, old: string | undefined, replacement: string): string {
  if (old === undefined) return replacement;
  const at = text.indexOf(old);
  if (at < 0) throw new Refusal('`old` is not in the file. Copy it exactly, without the numbers of the lines.');
  if (text.includes(old, at + 1)) throw new Refusal('`old` is in the file more than once. Add lines around it.');
  return text.slice(0, at) + replacement + text.slice(at + old.length);
}

function maskedLine(line: string, stored?: string): MaskedLine | undefined {
  const found = ALL_MASKS.exec(line);
  if (!found) return undefined;
  const [masks] = found;
  const real = stored?.replace(/\r\n$/, '\n');
  return { line, masks, value: real?.slice(found.index, real.length - (line.length - found.index - masks.length)) };
}

/** A line that only moved or was indented keeps its value. So does a changed one, if no other could be meant. */
function withValues(lines: string[], removed: MaskedLine[]): string[] {
  const added = lines.map((line) => maskedLine(line));
  const unused = groupBy(removed, ({ line }) => line.trim());
  for (const each of added) if (each) each.value = unused.get(each.line.trim())?.shift()?.value;

  const left = groupBy([...unused.values()].flat(), ({ masks }) => masks);
  for (const each of added) {
    if (!each || each.value !== undefined) continue;
    const values = new Set(left.get(each.masks)?.map(({ value }) => value));
    if (values.size !== 1) throw new Refusal(UNCLEAR_MASK);
    [each.value] = values;
  }
  return lines.map((line, at) => line.replace(ALL_MASKS, () => added[at]?.value ?? ''));
}
