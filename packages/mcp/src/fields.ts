import * as z from 'zod/mini';
import { DEFAULT_WAIT_SECONDS, LONGEST_WAIT_SECONDS } from './call.ts';

export const option = <Schema extends z.ZodMiniType>(schema: Schema, meaning?: string) =>
  z.optional(meaning ? schema.check(z.describe(meaning)) : schema);

export const words = (meaning?: string) => option(z.string(), meaning);
export const toggle = (meaning?: string) => option(z.boolean(), meaning);
export const count = z.int().check(z.minimum(1));
const seconds = z.number().check(z.minimum(0));

export const cwd = { cwd: words('Absolute path of the project') };

export const waiting = {
  wait_seconds: option(seconds, `Default ${DEFAULT_WAIT_SECONDS}, at most ${LONGEST_WAIT_SECONDS}`),
};

const list = z.union([z.string(), z.array(z.string())]);

export const routing = {
  host: words('The calling agent. Detected'),
  author: option(list, 'Vendor or model that wrote it, or "user"'),
  with: option(list, 'reviewer[:model],... to use instead'),
  effort: words(),
  timeout: option(z.union([z.string(), seconds]), 'Per attempt: 90s, 15m'),
};

export const runOutput = {
  id: z.string(),
  status: z.enum(['reviewed', 'partial', 'degraded', 'failed', 'running', 'cancelled']),
  next: words(),
};

export const reviewOutput = {
  ...runOutput,
  verdict: z.literal(['SHIP', 'REVIEW_NEEDED', 'DO_NOT_MERGE', 'PROCEED', 'RETHINK', null]),
  findings: z.array(z.looseObject({ id: z.string(), severity: z.string(), title: z.string() })),
};
