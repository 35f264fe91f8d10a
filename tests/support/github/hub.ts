import type { Json } from '../model/types.ts';
import type { World } from '../world/world.ts';
import { type Answer, type Request, refuse } from './server.ts';

export const SLUG = 'acme/shop';
export const COPILOT = 'copilot-pull-request-reviewer[bot]';
/** A token is its account's name, and an app's ends in `[bot]`. */
const ACCOUNTS = ['maintainer', 'stranger', 'github-actions[bot]'];
const LONGEST_BODY = 65_536;
const MOST_COMPARED = 250;

/** The REST API of one repository with pull request 7, whose commits are in a bare repository. */
export class Hub {
  readonly requests: Request[] = [];
  readonly reviews: Json[] = [];
  readonly comments: Json[] = [];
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
    const id = ++this.#lastId;
    const html_url = `${this.pull.html_url}#pullrequestreview-${id}`;
    const review = { id, user: { login }, body, state, commit_id, html_url };
    this.reviews.push(review);
    if (login === COPILOT) this.pull.requested_reviewers = [];
    for (const comment of comments) {
      const own = ++this.#lastId;
      this.comments.push({
        id: own,
        pull_request_review_id: id,
        user: { login: login === COPILOT ? 'Copilot' : login },
        html_url: `${this.pull.html_url}#discussion_r${own}`,
        original_line: comment.line,
        diff_hunk: this.#hunkUpTo(commit_id, comment) ?? '',
        ...comment,
      });
    }
    return review;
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

    switch (`${method} ${path.toLowerCase().replace(`/repos/${SLUG}/pulls/7`, '/pull')}`) {
      case 'GET /user':
        return login.endsWith('[bot]') ? refuse(403, 'Resource not accessible by integration') : ok({ login });
      case 'POST /graphql':
        return ok({ data: { viewer: { login } } });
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
    return comments.every((comment: Json) => this.#hunkUpTo(commit_id, comment))
      ? undefined
      : 'Line could not be resolved';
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
