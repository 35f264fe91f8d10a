// Written from GitLab's API documents (merge requests, notes, discussions, members, paging, errors and limits), and
// from its source where they are silent. No real GitLab was asked.
import type { Json } from '../model/types.ts';

export const SLUG = 'acme/web/shop';
export const BOT = 'project_5_bot_1a2b';
/** A token is its account's name. A level of 30 is a developer's, and 20 a reporter's. */
const ACCOUNTS: Record<string, { id: number; level?: number }> = {
  maintainer: { id: 11, level: 40 },
  reporter: { id: 12, level: 20 },
  stranger: { id: 13 },
  [BOT]: { id: 14, level: 30 },
};
const LONGEST_NOTE = 1_000_000;
const LARGEST_PAGE = 100;

export interface Request {
  method: string;
  /** As it was sent: a project's slashes must be encoded. */
  path: string;
  query: URLSearchParams;
  token?: string;
  /** Undefined unless it was sent as JSON. */
  body: Json;
}

export interface Answer {
  status: number;
  body: Json;
  headers?: Record<string, string>;
}

const refuse = (status: number, message: Json): Answer => ({ status, body: { message } });

/** The API of one project with merge request 7, whose commits are in a bare repository. */
export class Lab {
  readonly requests: Request[] = [];
  readonly notes: Json[] = [];
  /** The newest first. */
  readonly versions: Json[] = [];
  /** The quick actions that notes have run. Unlike a recent GitLab, it finds them in code blocks too. */
  readonly actions: string[] = [];
  readonly request: Json;
  /** Answers in GitLab's place when it returns something. */
  intercept?: (request: Request) => Answer | undefined | false;
  /** Answers in place of a request that was carried out, when it returns something. */
  garble?: (request: Request) => Answer | undefined | false;
  readonly git: (...args: string[]) => string;

  constructor(git: (...args: string[]) => string, root: string) {
    this.git = git;
    this.request = {
      iid: 7,
      web_url: `${root}/${SLUG}/-/merge_requests/7`,
      state: 'opened',
      title: 'Add refunds',
      description: null,
      target_branch: 'main',
      source_project_id: 6,
      diff_refs: null,
    };
  }

  addVersion(head_sha: string): void {
    const [start_sha, base_sha] = [this.git('rev-parse', 'main'), this.git('merge-base', 'main', head_sha)];
    Object.assign(this.request, { sha: head_sha, diff_refs: { base_sha, start_sha, head_sha } });
    this.versions.unshift({ head_commit_sha: head_sha, base_commit_sha: base_sha, start_commit_sha: start_sha });
  }

  /** Its clock ticks once for each. */
  addNote(author: string, body: string, more: Json = {}): Json {
    const id = 100 + this.notes.length;
    const createdAt = new Date(Date.UTC(2026, 0, 1, 0, 0, id)).toISOString();
    this.notes.push({ id, author, body: this.#runActions(body), createdAt, system: false, internal: false, ...more });
    return this.notes.at(-1);
  }

  edit(note: Json, editor: string, body: string): Json {
    return Object.assign(note, { body: this.#runActions(body), editor });
  }

  #runActions(body: string): string {
    const text = body.replaceAll('\r', '');
    return text
      .replace(/^\/[a-z_]+(?: .*)?$/gim, (line) => {
        this.actions.push(line);
        return '';
      })
      .trimEnd();
  }

  answer(request: Request): Answer {
    this.requests.push(request);
    const intercepted = this.intercept?.(request);
    if (intercepted) return intercepted;
    const answer = this.#carryOut(request);
    return this.garble?.(request) || answer;
  }

  #carryOut({ method, path, query, token = '', body }: Request): Answer {
    const ok = (body: Json, status = 200) => ({ status, body });
    if (path === '/api/graphql' && (!token || token in ACCOUNTS)) return ok(this.#query(body, token));
    if (!(token in ACCOUNTS)) return refuse(401, '401 Unauthorized');
    if (path === '/api/v4/projects/contributor%2Fshop') return ok({ id: 6 });
    const project = `/api/v4/projects/${encodeURIComponent(SLUG)}`;
    if (!path.startsWith(project)) return refuse(404, '404 Project Not Found');
    if (method !== 'GET' && !body)
      return { status: 415, body: { error: 'The provided content-type is not supported.' } };
    if (body?.body?.length > LONGEST_NOTE) return refuse(400, '400 Bad request - Note {:note=>["is too long"]}');

    const route = path.slice(project.length).replace('/merge_requests/7', '/request');
    const id = Number(/\d+$/.exec(route)?.[0]);
    switch (`${method} ${route.replace(/\d+$/, 'ID')}`) {
      case 'GET /request':
        return ok(this.request);
      case 'GET /request/versions':
        return pageOf(this.versions, query);
      case 'GET /members/all/ID': {
        const level = Object.values(ACCOUNTS).find((account) => account.id === id)?.level;
        return level ? ok({ id, access_level: level }) : refuse(404, '404 Not found');
      }
      case 'POST /request/notes':
        return ok({ id: this.addNote(token, body.body).id }, 201);
      case 'PUT /request/notes/ID': {
        const note = this.notes.find((each) => each.id === id);
        return note?.author === token ? ok({ id: this.edit(note, token, body.body).id }) : refuse(403, '403 Forbidden');
      }
      case 'POST /request/discussions': {
        if (!this.#isInDiff(body.position))
          return refuse(400, `400 Bad request - Note {:line_code=>["can't be blank", "must be a valid line code"]}`);
        const note = this.addNote(token, body.body, { position: body.position });
        return ok({ id: String(note.id).padStart(40, 'a'), notes: [{ id: note.id }] }, 201);
      }
      default:
        return refuse(404, '404 Not found');
    }
  }

  #query({ variables: { project, iid, after } }: Json, token: string) {
    const user = (name?: string) =>
      name ? { id: `gid://gitlab/User/${ACCOUNTS[name]?.id}`, username: name, bot: name === BOT } : null;
    const start = Number(after ?? 0);
    const nodes = this.notes.slice(start, start + LARGEST_PAGE).map(({ id, author, editor, position, ...rest }) => ({
      ...rest,
      id: `gid://gitlab/${position ? 'DiffNote' : 'Note'}/${id}`,
      author: user(author),
      lastEditedBy: user(editor),
      position: position ? { positionType: 'text' } : null,
    }));
    const pageInfo = { hasNextPage: start + LARGEST_PAGE < this.notes.length, endCursor: `${start + nodes.length}` };
    const mergeRequest =
      iid === '7' ? { diffHeadSha: this.request.sha, author: user('stranger'), notes: { pageInfo, nodes } } : null;
    return { data: { currentUser: user(token), project: project === SLUG ? { mergeRequest } : null } };
  }

  /** An added line has only a new number, a removed one only an old, and an unchanged one needs both. */
  #isInDiff({ base_sha, start_sha, head_sha, position_type, old_path, new_path, old_line, new_line }: Json): boolean {
    const version = JSON.stringify({
      head_commit_sha: head_sha,
      base_commit_sha: base_sha,
      start_commit_sha: start_sha,
    });
    if (position_type !== 'text' || !this.versions.some((each) => JSON.stringify(each) === version)) return false;
    const file = this.git('diff', '--find-renames', base_sha, head_sha)
      .split(/^diff --git /m)
      .find((each) => each.startsWith(`a/${old_path} b/${new_path}\n`));
    for (const hunk of file?.split(/^@@ /m).slice(1) ?? []) {
      let [before = 0, after = 0] = [/-(\d+)/, /\+(\d+)/].map((number) => Number(number.exec(hunk)?.[1]));
      for (const [sign] of hunk.split('\n').slice(1)) {
        if (!sign || sign === '\\') continue;
        const [old, now] = [sign === '+' ? undefined : before++, sign === '-' ? undefined : after++];
        if (old === old_line && now === new_line) return true;
      }
    }
    return false;
  }
}

function pageOf(items: Json[], query: URLSearchParams): Answer {
  const size = Math.min(Number(query.get('per_page') ?? 20), LARGEST_PAGE);
  const page = Number(query.get('page') ?? 1);
  const link = (to: number, name: string) => `<?page=${to}&per_page=${size}>; rel="${name}"`;
  const next = page * size < items.length ? [link(page + 1, 'next')] : [];
  const headers = { link: [...next, link(1, 'first')].join(', '), 'x-next-page': next.length ? `${page + 1}` : '' };
  return { status: 200, headers, body: items.slice((page - 1) * size, page * size) };
}
