import type { Dialect } from '../../forges/forge.ts';

/** The only kind of fence that our own Markdown has. */
const FENCE = /^((?:> )?(`{3,}))[\w+#-]*$/;
const ESCAPED_OR_CODE = /\\.|(`+)(?!`).*?(?<!`)\1(?!`)/;

/** Markdown of ours, which GitHub takes for plain text where a model wrote it, made so for another forge too. */
export function inDialect(markdown: string, { references, commands }: Dialect): string {
  const defused = commands ? markdown.replace(commands, ' ') : markdown;
  if (!references) return defused;
  const pattern = new RegExp(`${ESCAPED_OR_CODE.source}|(${references.source})`, 'g');
  let open: string | undefined;
  const lines = defused.split('\n').map((line) => {
    const [, bare, fence] = FENCE.exec(line) ?? [];
    if (open) {
      if (fence === open) open = undefined;
      return line;
    }
    open = fence;
    // Without its language, a fence is neither drawn as a diagram nor run as a query.
    return bare ?? line.replace(pattern, (found, _delimiter, reference) => (reference ? `\\${found}` : found));
  });
  return lines.join('\n');
}
