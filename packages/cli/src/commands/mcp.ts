import { flagOf, hostOptions, InputError, inGroup, loadSettings, option, text, texts, toggle } from '@adv-review/core';
import { serveOverHttp, serveOverStdio, TOKEN_VARIABLE } from '@adv-review/mcp';
import * as z from 'zod/mini';
import { defineCommand } from '../command.ts';
import { printError } from '../output.ts';

const PORT = 'expected a number from 0 to 65535';

export default defineCommand({
  usage: 'mcp',
  summary: 'Serve reviews and questions as MCP tools',
  options: {
    ...hostOptions.shape,
    root: texts('Keep calls inside this folder (default with --http: the working folder)'),
    ...inGroup('HTTP:', {
      http: toggle(`Serve /mcp, behind the bearer token in ${TOKEN_VARIABLE}`),
      port: option(z.int(PORT).check(z.maximum(65_535, PORT)), 'The port; 0 takes a free one'),
      bind: text('The address to listen on (default: 127.0.0.1)'),
      allowHost: texts('Another name that Host and Origin headers may carry'),
    }),
  },
  examples: [
    ['mcp', 'On stdio, as a client starts it'],
    ['mcp --http --port 8377 --root ~/code', 'On loopback, for the projects in one folder'],
  ],
  async run({ host, root: roots, http, ...listening }, context) {
    const [stray] = Object.keys(listening);
    if (stray && !http) throw new InputError(`${flagOf(stray)} needs --http.`);
    const { port, bind, allowHost: allowedHosts } = listening;
    if (http && port === undefined) throw new InputError('--http needs --port, a number from 0 to 65535.');
    if (host) loadSettings({ host }, context.env);

    // Gemini CLI passes each variable that its entry names, and an unset one as empty.
    const { [TOKEN_VARIABLE]: token, ...env } = Object.fromEntries(
      Object.entries(context.env).filter(([, value]) => value),
    );
    // Helpers such as `ps` inherit the process's own environment.
    delete process.env[TOKEN_VARIABLE];
    const options = { host, roots, log: printError };
    if (port === undefined) await serveOverStdio(options, { ...context, env });
    else await serveOverHttp({ ...options, token, port, bind, allowedHosts }, { ...context, env });
    return 0;
  },
});
