// Runs inside Pi, beside a policy.json of `{ tree, schema }`. Pi has no sandbox and no deny rules, so this is what
// holds its tools to the tree.
import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

const NOTHING_FOUND = 'Nothing found.';
// Well under Pi's own limits, so that we are the ones to say when a result is cut.
const SHOWN_LINES = 200;
const SHOWN_CHARACTERS = 25_000;

// macOS and Windows find a file under any case, and macOS under either Unicode form.
const fold = (path) => path.normalize('NFC').toLowerCase();
const isOutside = (path) => path === '..' || path.startsWith(`..${sep}`) || isAbsolute(path);

/** Follows links, also on the way to a file that is yet to be written. Throws on a dangling link. */
function realPath(path) {
  if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  return join(realPath(dirname(path)), basename(path));
}

function guardFor({ root, denied, secretNames }) {
  const globs = ['.git', ...secretNames].map((glob) =>
    fold(glob)
      .replace(/[^\w*/]/g, '\\$&')
      .replaceAll('*', '[^/]*'),
  );
  const secret = new RegExp(`(^|/)(${globs.join('|')})(/|$)`);
  const deniedPaths = denied.map((path) => `${fold(path).replace(/\/$/, '')}/`);
  const realRoot = realpathSync.native(root);

  function isOpen(path) {
    const inside = relative(realRoot, path);
    const name = fold(inside.split(sep).join('/'));
    return !isOutside(inside) && !secret.test(name) && !deniedPaths.some((each) => `${name}/`.startsWith(each));
  }

  /** The real path of what the model asked for, if it may have it. */
  function admit(asked) {
    // Pi tells the model its working folder, which stands for the tree.
    const inTree = resolve(realRoot, asked);
    const viaCwd = resolve(realRoot, relative(process.cwd(), inTree));
    const path = realPath(isOutside(relative(realRoot, inTree)) ? viaCwd : inTree);
    return isOpen(path) ? path : undefined;
  }

  /** A line is `FILE:1: match` or `FILE-1- context`, and a name may hold either, so every reading must be harmless. */
  function isOpenMatch(line, folder) {
    const names = [...line.matchAll(/(?=:\d+: |-\d+- )/g)].map((mark) => line.slice(0, mark.index));
    const files = names.map((name) => join(folder, name)).filter((file) => existsSync(file));
    const endsDeniedName = (name) => denied.some((path) => path.endsWith(`\n${name}`));
    return files.length > 0 && files.every(isOpen) && !names.some(endsDeniedName);
  }

  /** Pi's own notices are dropped too: "limit reached" would tell that a hidden file matched. */
  function filter(tool, path, output) {
    const folder = lstatSync(path).isDirectory() ? path : dirname(path);
    const isOpenEntry = (line) => line && existsSync(join(folder, line)) && isOpen(join(folder, line));
    const lines = output
      .split('\n')
      .filter((line) => (tool === 'grep' ? isOpenMatch(line, folder) : isOpenEntry(line)));
    const shown = lines.slice(0, SHOWN_LINES).join('\n').slice(0, SHOWN_CHARACTERS);
    return shown === lines.join('\n') ? shown || NOTHING_FOUND : `${shown}\n[There is more: narrow the search.]`;
  }

  return { admit, filter };
}

function holdToTree(pi, tree) {
  const { admit, filter } = guardFor(tree);
  const lists = (tool) => ['grep', 'find', 'ls'].includes(tool);

  // Pi blocks the call when this throws.
  pi.on('tool_call', ({ toolName, input }) => {
    if (toolName === 'submit') return undefined;
    const path = admit(input.path || '.');
    if (!path) return { block: true, reason: 'Denied: that path is private, or outside the repository.' };
    // For a missing file Pi tries other spellings, which nobody has checked.
    if (toolName !== 'write' && !existsSync(path)) return { block: true, reason: 'There is no such file.' };
    input.path = path;
    if (lists(toolName)) input.limit = 5 * SHOWN_LINES;
    // Matches in .git would use up that limit before they are dropped.
    if (toolName === 'grep') input.glob ||= '!.git';
    return undefined;
  });

  // Pi keeps the unfiltered result when this throws.
  pi.on('tool_result', ({ toolName, input, content, isError }) => {
    if (!lists(toolName) || isError) return undefined;
    const result = (text) => ({ content: [{ type: 'text', text }], details: {} });
    try {
      return result(filter(toolName, input.path, content.map((part) => part.text).join('\n')));
    } catch {
      return result(NOTHING_FOUND);
    }
  });
}

function blankFor(schema) {
  const { type, properties = {}, enum: choices } = schema.anyOf?.[0] ?? schema;
  const [kind] = [type].flat();
  if (choices) return choices[0];
  if (kind !== 'object') return { string: '', array: [], boolean: false, null: null, number: 1, integer: 1 }[kind];
  return Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, blankFor(field)]));
}

function offerSubmit(pi, schema) {
  pi.registerTool({
    name: 'submit',
    label: 'submit',
    description: 'Give your final answer.',
    parameters: schema,
    // The answer is read from the model's own message, and leniently. Pi would send a near miss back, without limit.
    prepareArguments: () => blankFor(schema),
    execute: async () => ({ content: [{ type: 'text', text: 'Received.' }], details: {}, terminate: true }),
  });
}

/** Pi itself notes which model answered only for chat completions, and a gateway may have swapped in the author's. */
function noteAnsweringModel(pi) {
  let responseModel;
  pi.on('provider_stream_event', ({ data }) => {
    const named = data?.response?.model ?? data?.message?.model ?? data?.modelVersion ?? data?.response?.modelVersion;
    if (named && typeof named === 'string') responseModel = named;
  });
  pi.on('message_end', ({ message }) =>
    message.role === 'assistant' && responseModel ? { message: { ...message, responseModel } } : undefined,
  );
}

export default function extend(pi) {
  const { tree, schema } = JSON.parse(readFileSync(new URL('policy.json', import.meta.url), 'utf8'));
  if (tree) holdToTree(pi, tree);
  if (schema) offerSubmit(pi, schema);
  noteAnsweringModel(pi);
  // A summary of the material is not the material.
  pi.on('session_before_compact', () => ({ cancel: true }));
  // Pi refuses to start on a flag that nothing has registered, so it never runs without this file.
  pi.registerFlag('guarded', { type: 'boolean' });
}
