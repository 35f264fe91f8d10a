import * as z from 'zod/mini';
import { type Context, InputError } from '../../model/context.ts';
import type { PullRequest } from '../../model/result.ts';
import { hasStatus, unlessMissing } from '../api.ts';
import type { Account, Comment, Discussion, LineComment, Publication, Published } from '../forge.ts';
import { openPull, type PullApi, type Remark } from './pull.ts';

const MOST_NODES = 100;
/** REST does not say who edited a comment. The body comes along, so that the two are of one moment. */
const EDITS = `query($ids:[ID!]!){nodes(ids:$ids){...on Comment{body lastEditedAt author{__typename login} editor{__typename login}}}}`;

const account = z.object({ login: z.string() });
const actor = z.nullable(z.object({ __typename: z.string(), login: z.string() }));
const editsSchema = z.object({
  nodes: z.array(z.object({ body: z.string(), lastEditedAt: z.nullable(z.string()), author: actor, editor: actor })),
});
const createdSchema = z.object({ id: z.number(), html_url: z.string() });

export async function discuss(pr: PullRequest, context: Context): Promise<Discussion> {
  const pull = openPull(pr.url, context);
  const me = await ownLogin(pull);
  const isOurs = ({ user }: Remark) => user?.login === me;

  async function describe(remarks: Remark[]): Promise<Comment[]> {
    const comments: Comment[] = [];
    for (let at = 0; at < remarks.length; at += MOST_NODES) {
      const some = remarks.slice(at, at + MOST_NODES);
      const { nodes } = await pull.api.query(EDITS, editsSchema, { ids: some.map(({ node_id }) => node_id) });
      comments.push(...some.map((remark, index) => ({ ...commentOf(remark, nodes[index]), isOurs: isOurs(remark) })));
    }
    return comments;
  }

  return {
    async listComments(isWanted) {
      const [{ head, user }, ...remarks] = await Promise.all([
        pull.read(),
        pull.lineComments(),
        pull.reviews(),
        pull.issueComments(),
      ]);
      const wanted = remarks.flat().filter((remark) => isOurs(remark) || isWanted(remark.body));
      return { head: head.sha, openedBy: user?.login, comments: await describe(wanted) };
    },
    publish: (publication) => publish(pull, pr.head, isOurs, publication),
    rewrite: async (id, body) => (await describe([await pull.rewriteReview(id, body)]))[0],
    async mayWrite({ name }: Account) {
      const path = `repos/${pull.address.slug}/collaborators/${encodeURIComponent(name)}/permission`;
      const answer = await unlessMissing(pull.api.get(path, z.object({ permission: z.string() })));
      // The role `maintain` is given as `write`, and `triage` as `read`.
      return answer?.permission === 'admin' || answer?.permission === 'write';
    },
  };
}

function commentOf(remark: Remark, edits?: z.infer<typeof editsSchema>['nodes'][number]): Omit<Comment, 'isOurs'> {
  const { id, html_url: url, user, submitted_at: submitted, created_at: created, commit_id: commit } = remark;
  const isOwnEdit = edits?.editor && JSON.stringify(edits.editor) === JSON.stringify(edits.author);
  return {
    id: String(id),
    url,
    body: edits?.body ?? remark.body,
    author: user ? { id: user.login, name: user.login, isBot: user.type === 'Bot' } : undefined,
    // Other workflows post plain comments as the same account, and seldom reviews.
    isPost: Boolean(submitted),
    isOnLine: !submitted && Boolean(commit),
    createdAt: Date.parse(submitted ?? created ?? ''),
    editedBy: edits?.lastEditedAt ? (isOwnEdit ? 'author' : 'another') : undefined,
    commit: commit ?? undefined,
  };
}

/** REST will not name the account behind an app's token, such as that of GitHub Actions. */
async function ownLogin({ api }: PullApi): Promise<string> {
  try {
    return (await api.get('user', account)).login;
  } catch (error) {
    if (!hasStatus(error, 403)) throw error;
    const { login } = (await api.query('{viewer{login}}', z.object({ viewer: account }))).viewer;
    return login.endsWith('[bot]') ? login : `${login}[bot]`;
  }
}

/** Each body becomes a review that neither approves nor blocks. The first has the line comments. */
async function publish(
  pull: PullApi,
  head: string,
  isOurs: (remark: Remark) => boolean,
  { lineComments, bodies, earlier, dryRun }: Publication,
): Promise<Published> {
  const posts: Published['posts'] = [];
  const isKnown = ({ html_url }: Remark) => [...earlier, ...posts].some(({ url }) => url === html_url);

  async function send(review: { body: string }) {
    const readBack = async () =>
      (await pull.reviews()).find((made) => isOurs(made) && !isKnown(made) && firstLine(made) === firstLine(review));
    const made = await pull.api.create(`${pull.path}/reviews`, review, createdSchema, readBack).catch((error) => {
      if (!hasStatus(error, 422) || !/pending review/i.test(error.message)) throw error;
      throw new InputError(
        `You have a pending review on pull request ${pull.address.number}, and GitHub takes no other until it is gone. Submit or discard it there, and post again.`,
      );
    });
    posts.push({ id: String(made.id), url: made.html_url });
  }

  async function sendAll(placed: LineComment[], ...notes: string[]): Promise<Published> {
    const reviews = bodies(placed).map((body, index) => ({
      commit_id: head,
      event: 'COMMENT',
      body,
      comments: index === 0 ? placed.map(fieldsOf) : [],
    }));
    if (!dryRun) for (const review of reviews) await send(review);
    return { posts, placed, reviews, notes };
  }

  return sendAll(lineComments).catch((error) => {
    if (posts.length > 0 || lineComments.length === 0 || !blamesComments(error)) throw error;
    return sendAll([], `Every finding is in the body, since the inline comments were refused. ${error.message}`);
  });
}

const firstLine = ({ body }: { body: string }) => /.*/.exec(body)?.[0];

function fieldsOf({ path, oldLine = 0, newLine, firstLine, body }: LineComment) {
  if (newLine === undefined) return { path, line: oldLine, side: 'LEFT', body };
  const range = firstLine !== undefined && firstLine < newLine && { start_line: firstLine, start_side: 'RIGHT' };
  return { path, line: newLine, side: 'RIGHT', ...range, body };
}

/** Whether a review might be accepted without its inline comments. GitHub does not say which one it refuses. */
function blamesComments(error: unknown): boolean {
  return (
    hasStatus(error, 422) && /^$|line|path|position|side|diff|hunk|thread|comment|body/i.test(error.reasons.join())
  );
}
