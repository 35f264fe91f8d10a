import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { type Contents, hostRepository, REFUND } from '../hosted.ts';
import type { Files, World } from '../world/world.ts';
import { Lab, SLUG } from './lab.ts';

export { BOT, SLUG } from './lab.ts';

interface Options extends Contents {
  /** The name under which glab is logged in to it. Without one it goes by its address, and glab has no config. */
  host?: string;
  /** Where it is installed, such as `/gitlab`. */
  folder?: string;
}

/**
 * Gives a world the real glab, and a stand-in for GitLab on loopback, with merge request 7 from a fork. The project
 * becomes a clone of the trunk, without the merge request's commits.
 */
export async function addGitLab(world: World, options: Options = {}) {
  const { host, folder = '', base, head = { 'refund.js': REFUND }, message } = options;
  const server = createServer(async (incoming, response) => {
    const { method = '', headers } = incoming;
    const { pathname, searchParams: query } = new URL(incoming.url ?? '', 'http://127.0.0.1');
    const sent = await text(incoming);
    const body = sent && headers['content-type']?.startsWith('application/json') ? JSON.parse(sent) : undefined;
    const path = pathname.startsWith(folder) ? pathname.slice(folder.length).replace(/\/$/, '') : '';
    const answer = lab.answer({ method, path, query, token: headers['private-token'] as string, body });
    const isText = typeof answer.body === 'string';
    response.writeHead(answer.status, {
      'content-type': isText ? 'text/plain' : 'application/json',
      ...answer.headers,
    });
    response.end(isText ? answer.body : JSON.stringify(answer.body));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve).unref());
  const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const root = `${host ? `https://${host}` : `http://${address}`}${folder}`;

  world.addSystemPrograms('glab');
  if (host) {
    const config = `${world.home}/.config/glab-cli/config.yml`;
    const settings = ['token: maintainer', 'api_protocol: http', `api_host: ${address}${folder}`];
    world.write({ [config]: `hosts:\n  ${host}:\n${settings.map((line) => `    ${line}\n`).join('')}` });
    chmodSync(config, 0o600);
  }
  const prefixes = [`${root}/`, `git@${host ?? '127.0.0.1'}:`];
  const { bare, commit, ...hosted } = hostRepository(world, SLUG, prefixes, 'refs/merge-requests/7/head', base);
  const lab = new Lab((...args) => world.git(`--git-dir=${bare}`, ...args), root);
  /** Adds a commit to the merge request. */
  const push = (files: Files, text?: string): string => {
    lab.addVersion(commit(files, text));
    return lab.request.sha;
  };
  push(head, message);
  return Object.assign(lab, { ...hosted, push, root });
}
