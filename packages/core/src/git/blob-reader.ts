import { PassThrough } from 'node:stream';
import pLimit from 'p-limit';
import { withDeadline } from '../model/context.ts';
import { type Content, parseBlobs } from './blobs.ts';
import { gitStream, type Repository, unlessGitFails } from './git.ts';

/** In a partial clone, git may wait for a remote. */
const PATIENCE_MS = 25_000;

/**
 * Reads blobs by id, one at a time. Null for one that cannot be had. Reads that follow each other share one
 * `cat-file`, which ends as soon as none is waiting, so there is nothing to close.
 */
export function openBlobReader(repository: Repository, maxBytes: number): (id: string) => Promise<Content | null> {
  const inTurn = pLimit(1);
  let running: ReturnType<typeof start> | undefined;
  let idle: NodeJS.Immediate | undefined;

  function start() {
    const [input, stop] = [new PassThrough(), new AbortController()];
    const context = withDeadline(repository.context, stop.signal);
    const output = gitStream({ ...repository, context }, ['cat-file', '--batch'], { input });
    return { input, stop, blobs: parseBlobs(output, maxBytes) };
  }

  function end(): void {
    running?.input.end();
    running?.stop.abort();
    running?.blobs.return(undefined).catch(() => {});
    running = undefined;
  }

  async function read(id: string): Promise<Content | null> {
    clearImmediate(idle);
    running ??= start();
    running.input.write(`${id}\n`);
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<null>((resolve) => {
      timer = setTimeout(resolve, PATIENCE_MS, null);
    });
    let blob: Content | null = null;
    try {
      blob = (await Promise.race([unlessGitFails(running.blobs.next()), late]))?.value ?? null;
      return blob;
    } finally {
      clearTimeout(timer);
      // Git may have failed, or may still be sending what nobody wants.
      if (!blob || blob.size > maxBytes) end();
      else idle = setImmediate(end);
    }
  }
  return (id) => inTurn(read, id);
}
