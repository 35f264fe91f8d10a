import { pickEnv } from '@adv-review/adapters/common/env';
import type { Env } from '@adv-review/adapters/types';
import { trustedPath } from '../../git/trusted-path.ts';
import type { Context } from '../../model/context.ts';
import { DEPTH_VARIABLE, depthOf } from './guards.ts';

// What any program needs to find its files, its keychain and the network. No credential is among them.
const BASE = [
  /^(HOME|USER|LOGNAME|SHELL|LANG|LC_[A-Z]+|TZ|TMPDIR|TMP|TEMP|DBUS_SESSION_BUS_ADDRESS)$/,
  /^XDG_(CONFIG_HOME|DATA_HOME|STATE_HOME|CACHE_HOME|RUNTIME_DIR)$/,
  /^(https?|all|no)_proxy$/i,
  /^(SSL_CERT_FILE|SSL_CERT_DIR|NODE_EXTRA_CA_CERTS|NODE_USE_SYSTEM_CA|NODE_USE_ENV_PROXY)$/,
  /^(VOLTA_HOME|ASDF_DIR|ASDF_DATA_DIR|MISE_DATA_DIR)$/,
  /^(SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|USERPROFILE|USERNAME|APPDATA|LOCALAPPDATA|ProgramData|ProgramFiles)$/i,
];

/** What every reviewer and probe gets. An adapter adds the variables of the provider being called. */
export function baseEnvironment({ env, cwd }: Context, passEnv: readonly string[]): Env {
  return {
    ...pickEnv(env, [...BASE, ...passEnv]),
    PATH: trustedPath({ env, cwd }),
    [DEPTH_VARIABLE]: String(depthOf(env) + 1),
  };
}
