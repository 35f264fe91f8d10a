import * as z from 'zod/mini';
import { type Context, InputError } from '../../model/context.ts';
import type { PullRequest } from '../../model/result.ts';
import { commitId, hasStatus, unlessMissing } from '../api.ts';
import type { Comment, Discussion, LineComment, Listing, Publication, Published } from '../forge.ts';
import { logIn } from './glab.ts';
import { addressOf, openRequest, projectPath, type RequestApi } from './request.ts';

const DEVELOPER = 30;

/** REST does not say who edited a note, and its pages shift when one is deleted. */
const NOTES = `query($project:ID!,$iid:String!,$after:String){currentUser{id} project(fullPath:$project){mergeRequest(iid:$iid){diffHeadSha author{id} notes(first:100,after:$after){pageInfo{hasNextPage endCursor} nodes{id body system internal createdAt author{id username bot} lastEditedBy{id} position{positionType}}}}}}`;

/** The number in `gid://gitlab/User/1`. A note that GitLab makes up from an event has a hash there. */
const globalId = z.pipe(
  z.string(),
  z.transform((id) => id.slice(id.lastIndexOf('/') + 1)),
);
const user = z.nullable(z.object({ id: globalId }));
const noteSchema = z.object({
  id: globalId,
  body: z.string(),
  system: z.boolean(),
  internal: z.nullable(z.boolean()),
  createdAt: z.iso.datetime({ offset: true }),
  author: z.nullable(z.object({ id: globalId, username: z.string(), bot: z.boolean() })),
  lastEditedBy: user,
  position: z.nullable(z.object({})),
});
const notes = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.nullable(z.string()) }),
  nodes: z.array(z.nullable(noteSchema)),
});
const pageSchema = z.object({
  currentUser: user,
  project: z.nullable(z.object({ mergeRequest: z.nullable(z.object({ diffHeadSha: commitId, author: user, notes })) })),
});
const sha = z.nullable(z.string());
const versionSchema = z.object({ base_commit_sha: sha, start_commit_sha: sha, head_commit_sha: sha });
/** A note's id is a number, and a thread's a hash. */
const createdSchema = z.object({ id: z.union([z.number(), z.string()]) });

export async function discuss(pr: PullRequest, context: Context): Promise<Discussion> {
  const request = openRequest(await addressOf(pr.url, context), context);
  const { api, path, slug } = request;
  return {
    listComments: (isWanted) => listNotes(request, pr, isWanted),
    publish: (publication) => publish(request, pr, publication),
    async rewrite(id, body) {
      await api.put(`${path}/notes/${id}`, { body }, createdSchema);
      return (await listNotes(request, pr)).comments.find((comment) => comment.id === id);
    },
    async mayWrite({ id }) {
      const membership = z.object({ access_level: z.number() });
      const member = await unlessMissing(api.get(`${projectPath(slug)}/members/all/${Number(id)}`, membership));
      return (member?.access_level ?? 0) >= DEVELOPER;
    },
  };
}

async function listNotes(request: RequestApi, pr: PullRequest, isWanted?: (body: string) => boolean): Promise<Listing> {
  const { api, instance, slug, number } = request;
  const comments: Comment[] = [];
  for (let after: string | null = null; ; ) {
    const variables: object = { project: slug, iid: String(number), after };
    const { currentUser: me, project } = await api.query(NOTES, pageSchema, variables);
    if (!me) throw new InputError(`glab is not logged in to ${instance.host}. ${logIn(instance.host)}`);
    if (!project?.mergeRequest) throw request.missing;
    const { diffHeadSha: head, author: opener, notes } = project.mergeRequest;
    // What an internal note says must not be repeated in one that everybody reads.
    for (const note of notes.nodes.flatMap((each) => (each && !each.system && !each.internal ? each : []))) {
      const { id, body, author, lastEditedBy: editor } = note;
      if (author?.id !== me.id && !isWanted?.(body)) continue;
      comments.push({
        id,
        url: `${pr.url}#note_${id}`,
        body,
        author: author ? { id: author.id, name: author.username, isBot: author.bot } : undefined,
        isOurs: author?.id === me.id,
        isPost: note.position === null,
        isOnLine: note.position !== null,
        createdAt: Date.parse(note.createdAt),
        editedBy: editor ? (editor.id === author?.id ? 'author' : 'another') : undefined,
      });
    }
    after = notes.pageInfo.hasNextPage ? notes.pageInfo.endCursor : null;
    if (after === null)
      return { head, openedBy: opener?.id, comments: comments.sort((a, b) => Number(a.id) - Number(b.id)) };
  }
}

/** A thread for each line comment, then a note for each body, which takes in the findings whose thread was refused. */
async function publish(request: RequestApi, pr: PullRequest, publication: Publication): Promise<Published> {
  const { api, path } = request;
  const { lineComments, bodies, earlier, dryRun } = publication;
  const known = new Set(earlier.map(({ id }) => id));

  async function create(kind: 'notes' | 'discussions', fields: { body: string }): Promise<string> {
    const readBack = async () =>
      (await listNotes(request, pr)).comments.find(({ id, body }) => !known.has(id) && body === fields.body.trimEnd());
    const id = String((await api.create(`${path}/${kind}`, fields, createdSchema, readBack)).id);
    known.add(id);
    return id;
  }

  // A position names the version of the merge request that was reviewed, which need not be the latest.
  const versions = lineComments.length > 0 ? await api.list(`${path}/versions`, versionSchema) : [];
  const version = versions.find((each) => each.head_commit_sha === pr.head && each.base_commit_sha === pr.base);
  const refs = { base_sha: pr.base, start_sha: version?.start_commit_sha, head_sha: pr.head };
  const fieldsOf = ({ path, oldPath, oldLine, newLine, body }: LineComment) => ({
    body,
    position: {
      position_type: 'text',
      ...refs,
      old_path: oldPath,
      new_path: path,
      old_line: oldLine,
      new_line: newLine,
    },
  });

  const placed: LineComment[] = [];
  let refusal = 'GitLab has no version of the merge request with this diff.';
  for (const comment of version ? lineComments : []) {
    try {
      if (!dryRun) await create('discussions', fieldsOf(comment));
      placed.push(comment);
    } catch (error) {
      // For some positions that it cannot find, GitLab answers with a server's error.
      if (!hasStatus(error, 400) && !hasStatus(error, 500)) throw error;
      refusal = error.message;
    }
  }

  const threads = placed.map((each) => ({
    path: each.path,
    line: each.newLine ?? each.oldLine ?? 0,
    ...fieldsOf(each),
  }));
  const reviews = bodies(placed).map((body, index) => ({ body, comments: index === 0 ? threads : [] }));
  const posts: Published['posts'] = [];
  for (const { body } of dryRun ? [] : reviews) {
    const id = await create('notes', { body });
    posts.push({ id, url: `${pr.url}#note_${id}` });
  }
  const notes =
    placed.length < lineComments.length ? [`Some findings are in the note, and not on their lines. ${refusal}`] : [];
  return { posts, placed, reviews, notes };
}
