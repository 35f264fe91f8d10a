import type { Command } from '../command.ts';
import { ask } from './ask.ts';
import { callExternal } from './call-external.ts';
import { cancel } from './cancel.ts';
import { crossValidate } from './cross-validate.ts';
import { detectHost } from './detect-host.ts';
import { dismiss } from './dismiss.ts';
import { doctor } from './doctor.ts';
import { hook } from './hook.ts';
import { install } from './install.ts';
import { mcp } from './mcp.ts';
import { models } from './models.ts';
import { post } from './post.ts';
import { purge } from './purge.ts';
import { requestCopilot } from './request-copilot.ts';
import { result } from './result.ts';
import { review } from './review.ts';
import { route } from './route.ts';
import { status } from './status.ts';
import { uninstall } from './uninstall.ts';

/** In the order that `--help` lists them. */
export const commands: readonly Command[] = [
  review,
  callExternal,
  crossValidate,
  ask,
  status,
  result,
  cancel,
  purge,
  dismiss,
  post,
  requestCopilot,
  detectHost,
  route,
  models,
  doctor,
  install,
  uninstall,
  hook,
  mcp,
];
