import { InputError } from '@adv-review/core/model/context';
import { defineCommand } from '../command.ts';
import { host, inGroup, text, texts, toggle } from '../flags.ts';
import { printError } from '../output.ts';

export const mcp = defineCommand({
  usage: 'mcp',
  summary: 'Serve reviews and questions as MCP tools',
  flags: {
    ...host,
    root: texts('Keep calls inside this folder (default with --http: the working folder)'),
    ...inGroup('HTTP:', {
      http: toggle('Serve /mcp, behind the bearer token in ADVERSARIAL_REVIEW_HTTP_TOKEN'),
      port: text('The port; 0 takes a free one'),
      bind: text('The address to listen on (default: 127.0.0.1)'),
      'allow-host': texts('Another name that Host and Origin headers may carry'),
    }),
  },
  examples: [
    ['mcp', 'On stdio, as a client starts it'],
    ['mcp --http --port 8377 --root ~/code', 'On loopback, for the projects in one folder'],
  ],
  async run(flags, context) {
    const stray = (['port', 'bind', 'allow-host'] as const).find((name) => flags[name] !== undefined);
    if (stray && !flags.http) throw new InputError(`--${stray} needs --http.`);
    const port = /^\d+$/.test(flags.port ?? '') ? Number(flags.port) : Number.NaN;
    if (flags.http && !(port <= 65_535)) throw new InputError('--http needs --port, a number from 0 to 65535.');
    if (flags.host) (await import('@adv-review/core/config/settings')).loadSettings({ host: flags.host }, context.env);

    const { serveOverHttp, serveOverStdio, TOKEN_VARIABLE } = await import('@adv-review/mcp');
    const { [TOKEN_VARIABLE]: token, ...env } = context.env;
    // Helpers such as `ps` inherit the process's own environment.
    delete process.env[TOKEN_VARIABLE];
    const options = { host: flags.host, roots: flags.root, log: printError };
    const http = { token, port, bind: flags.bind, allowedHosts: flags['allow-host'] };
    await (flags.http
      ? serveOverHttp({ ...options, ...http }, { ...context, env })
      : serveOverStdio(options, { ...context, env }));
    return 0;
  },
});
