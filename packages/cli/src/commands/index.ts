import type { Command } from '../command.ts';
import { callExternal } from './call-external.ts';
import { cancel } from './cancel.ts';
import { crossValidate } from './cross-validate.ts';
import { detectHost } from './detect-host.ts';
import { dismiss } from './dismiss.ts';
import { purge } from './purge.ts';
import { result } from './result.ts';
import { review } from './review.ts';
import { route } from './route.ts';
import { status } from './status.ts';

/** In the order that `--help` lists them. */
export const commands: readonly Command[] = [
  review,
  callExternal,
  crossValidate,
  status,
  result,
  cancel,
  purge,
  dismiss,
  detectHost,
  route,
];
