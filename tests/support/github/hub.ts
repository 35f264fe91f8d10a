import type { Json } from '../model/types.ts';
import type { World } from '../world/world.ts';
import { type Answer, type Request, refuse } from './server.ts';

export const SLUG = 'acme/shop';
export const COPILOT = 'copilot-pull-request-reviewer[bot]';
/** A token is its account's name, and an app's ends in `[bot]`. */
const ACCOUNTS = ['maintainer', 'stranger', 'github-actions[bot]'];
const PERMISSIONS: Record<string, string> = { maintainer: 'write', stranger: 'read' };
const LONGEST_BODY = 65_536;
const MOST_COMPARED = 250;

/** The REST API of one repository with pull request 7, whose commits are in a bare repository. */
export class Hub {
  readonly requests: Request[] = [];
  readonly reviews: Json[] = [];
  readonly comments: Json[] = [];
  readonly issueComments: Json[] = [];
  /** Set any field of GitHub's `pull-request` schema here. */
  readonly pull: Json;
  /** Answers in GitHub's place when it returns something. */
  intercept?: (request: Request) => Answer | undefined | false;
  /** Every commit that the pull request has had, those that a push replaced too. */
  readonly commits = new Set<string>();
  /** Answers in place of a request that was carried out, when it returns something. */
  garble?: (request: Request) => Answer | undefined | false;
  readonly git: (...args: string[]) => string;
  #lastId = 1000;

  constructor(world: World, bare: string, host: string) {
    this.git = (...args) => world.git(`--git-dir=${bare}`, ...args);
    this.pull = {
      number: 7,
      html_url: `https://${host}/${SLUG}/pull/7`,
      state: 'open',
      merged: false,
      title: 'Add refunds',
      body: null,
      user: { login: 'stranger' },
      base: { ref: 'main', sha: '', repo: { full_name: SLUG } },
      head: { ref: 'refunds', sha: '', repo: { full_name: 'contributor/shop' } },
      requested_reviewers: [],
    };
  }

  get posts(): Request[] {
    return this.requests.filter(({ method, path }) => method === 'POST' && path !== '/graphql');
  }

  /** Adds a review without any check, as `login` would have. A draft has the state `PENDING`. */
  addReview(
    login: string,
    { body = '', commit_id = this.pull.head.sha, comments = [], state = 'COMMENTED' }: Json,
  ): Json {
    const { created_at: submitted_at, ...made } = this.#remark(login, 'pullrequestreview-');
    const review = { ...made, submitted_at, body, state, commit_id };
    this.reviews.push(review);
    if (login === COPILOT) this.pull.requested_reviewers = [];
    for (const comment of comments) {
      this.comments.push({
        ...this.#remark(login === COPILOT ? 'Copilot' : login, 'discussion_r'),
        pull_request_review_id: review.id,
        commit_id,
        original_line: comment.line,
        diff_hunk: this.#hunkUpTo(commit_id, comment) ?? '',
        ...comment,
      });
    }
    return review;
  }

  /** Adds a comment to the conversation. */
  addComment(login: string, body: string): Json {
    this.issueComments.push({ ...this.#remark(login, 'issuecomment-'), body });
    return this.issueComments.at(-1);
  }

  /** Changes a review or comment, as `login` would have. */
  edit(remark: Json, login: string, body: string): Json {
    return Object.assign(remark, { body, editor: login });
  }

  /** Its clock ticks once for each. */
  #remark(login: string, anchor: string) {
    const id = ++this.#lastId;
    const user = { login, type: login.endsWith('[bot]') ? 'Bot' : 'User' };
    const created_at = new Date(Date.UTC(2026, 0, 1, 0, 0, id)).toISOString();
    return { id, node_id: `N_${id}`, user, created_at, html_url: `${this.pull.html_url}#${anchor}${id}` };
  }

  /** GraphQL gives an app's name without `[bot]`. */
  #node(id: string) {
    const remark = [...this.reviews, ...this.comments, ...this.issueComments].find(({ node_id }) => node_id === id);
    const actor = (login?: string) =>
      login ? { __typename: login.endsWith('[bot]') ? 'Bot' : 'User', login: login.replace('[bot]', '') } : null;
    const lastEditedAt = remark.editor ? new Date().toISOString() : null;
    return { body: remark.body, lastEditedAt, author: actor(remark.user.login), editor: actor(remark.editor) };
  }

  answer(request: Request): Answer {
    this.requests.push(request);
    const intercepted = this.intercept?.(request);
    if (intercepted) return intercepted;
    const answer = this.#carryOut(request);
    return this.garble?.(request) || answer;
  }

  #carryOut({ method, path, token: login = '', body }: Request): Answer {
    if (!ACCOUNTS.includes(login)) return refuse(401, 'Bad credentials');
    const ok = (body: Json, status = 200) => ({ status, body });
    const [, base, head] = new RegExp(`^/repos/${SLUG}/compare/(\\w+)\\.{3}(\\w+)$`).exec(path) ?? [];
    if (base && head) return ok(this.#compare(base, head));

    const account = new RegExp(`^/repos/${SLUG}/collaborators/(.+)/permission$`).exec(path)?.[1];
    if (account) return account in PERMISSIONS ? ok({ permission: PERMISSIONS[account] }) : refuse(404, 'Not Found');
    const review = method === 'PUT' && this.reviews.find(({ id }) => path === `/repos/${SLUG}/pulls/7/reviews/${id}`);
    if (review) {
      const isTooLong = body.body.length > LONGEST_BODY;
      return isTooLong
        ? refuse(422, 'Unprocessable Entity', 'Body is too long')
        : ok(this.edit(review, login, body.body));
    }

    switch (`${method} ${path.toLowerCase().replace(`/repos/${SLUG}/pulls/7`, '/pull')}`) {
      case 'GET /user':
        return login.endsWith('[bot]') ? refuse(403, 'Resource not accessible by integration') : ok({ login });
      case 'POST /graphql':
        if (!body.query.includes('nodes(ids:')) return ok({ data: { viewer: { login } } });
        if (body.variables.ids.length > 100)
          return ok({ errors: [{ message: 'You may not provide more than 100 node ids' }] });
        return ok({ data: { nodes: body.variables.ids.map((id: string) => this.#node(id)) } });
      case `GET /repos/${SLUG}/issues/7/comments`:
        return ok(this.issueComments);
      case 'GET /pull':
        return ok(this.pull);
      case 'GET /pull/reviews':
        return ok(this.reviews.filter(({ state, user }) => state !== 'PENDING' || user.login === login));
      case 'GET /pull/comments':
        return ok(this.comments);
      case 'POST /pull/reviews': {
        const fault = this.#faultIn(body, login);
        return fault ? refuse(422, 'Unprocessable Entity', fault) : ok(this.addReview(login, body));
      }
      case 'POST /pull/requested_reviewers':
        if (body.reviewers?.join() !== COPILOT) return refuse(422, 'Reviews may only be requested from collaborators.');
        return ok(Object.assign(this.pull, { requested_reviewers: [{ login: 'Copilot' }] }), 201);
      default:
        return refuse(404, 'Not Found');
    }
  }

  #compare(base: string, head: string) {
    const commits = this.git('rev-list', '--reverse', `${base}..${head}`).split('\n').filter(Boolean);
    const merge_base_commit = { sha: this.git('merge-base', base, head) };
    return {
      merge_base_commit,
      ahead_by: commits.length,
      commits: commits.slice(-MOST_COMPARED).map((sha) => ({ sha })),
    };
  }

  #faultIn({ body, commit_id = this.pull.head.sha, comments = [] }: Json, login: string): string | undefined {
    if (this.reviews.some(({ state, user }) => state === 'PENDING' && user.login === login)) {
      return 'User can only have one pending review per pull request';
    }
    if (!this.commits.has(commit_id)) return 'The commitOID is not part of the pull request';
    const bodies = [body, ...comments.map((comment: Json) => comment.body)];
    if (bodies.some((text) => !text)) return 'Body is required';
    if (bodies.some((text) => text.length > LONGEST_BODY)) return 'Body is too long (maximum is 65536 characters)';
    // A range must lie in one hunk.
    const isInDiff = ({ start_line: line, ...end }: Json) => {
      const [whole, start] = [this.#hunkUpTo(commit_id, end), line && this.#hunkUpTo(commit_id, { ...end, line })];
      return whole && (line === undefined || (line < end.line && start && whole.startsWith(start)));
    };
    return comments.every(isInDiff) ? undefined : 'Line could not be resolved';
  }

  /** Undefined for a line outside the diff. */
  #hunkUpTo(commit: string, { path, line, side = 'RIGHT' }: Json): string | undefined {
    const diff = this.git('diff', `${this.pull.base.sha}...${commit}`, '--', path);
    for (const hunk of diff.split(/^(?=@@ )/m).slice(1)) {
      const [head = '', ...rows] = hunk.trimEnd().split('\n');
      const [sign, other] = side === 'LEFT' ? '-+' : '+-';
      let number = Number.parseInt(head.split(` ${sign}`)[1] ?? '', 10);
      const at = rows.findIndex((row) => row[0] !== other && number++ === line);
      if (at >= 0) return [head, ...rows.slice(0, at + 1)].join('\n');
    }
    return undefined;
  }
}
