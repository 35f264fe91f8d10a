import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { held, quickWorld, until } from '../e2e/quick-world.ts';
import { createWorld, inTurn } from '../support/index.ts';
import { CLI } from '../support/world/programs.ts';

const TOKEN = ['ghp', 'q7Lm2Xv9Kd4Rt8Yb1Nc6Wz3Hs5Jf0PaEuGiO'].join('_');
const STATE = '~/.local/state/adversarial-review';

test('a question goes to another vendor than the host, which may read the tree but no masked value', async () => {
  const reads = ['a.js', 'b.js'].map((path) => ({ repo: 'read', input: { path } }));
  const claude = inTurn(reads, { text: 'It is safe.' });
  const world = await createWorld({ tools: ['codex'], scripts: { claude } });
  world.commit({ 'a.js': 'plain words\n', 'b.js': `const token = '${TOKEN}';\n` });

  const args = ['ask', `Is ${TOKEN} safe?`, '--host', 'codex', '--author', 'user', '--depth', 'quick'];
  const { exitCode, stdout, stderr } = await world.run(args, { stdin: 'pipe' });
  expect(exitCode, stderr).toBe(0);
  expect(stdout).toMatch(/Answered by.*anthropic.*It is safe\./s);
  expect(world.models.codex.calls).toEqual([]);
  const last = world.models.claude.calls.at(-1);
  expect(last.toolResults.join()).toContain('plain words');
  expect(last.text + stdout + stderr).not.toContain(TOKEN);
  expect(last.tools.map(({ name }) => name).sort()).toEqual(
    ['history', 'list', 'read', 'search'].map((name) => `mcp__repo__${name}`),
  );
});

test('the depth sets the instructions and the effort, and a named effort wins', async () => {
  const { world, model } = await quickWorld({ text: 'Yes.' }, { env: { ADVERSARIAL_REVIEW_API_MODEL: 'gpt-5.5' } });
  for (const flags of [['--depth=quick'], [], ['--depth=deep'], ['--depth=deep', '--effort=medium']]) {
    await world.run(['ask', ...flags], { input: '\uFEFFIs it?\r\n' });
  }
  expect(model.calls.map(({ body }) => body.reasoning_effort)).toEqual(['low', 'high', 'xhigh', 'medium']);
  expect(new Set(model.calls.map(({ prompt }) => prompt)).size).toBe(3);
  expect(model.calls[0].prompt).toContain('\nIs it?\n');
});

test('text that is piped beside a question is sent on request, and never dropped without a word', async () => {
  const { world, model } = await quickWorld({ text: 'Yes.' });
  const piping = (flags) => world.exec('bash', ['-c', `echo LOG LINE | node "$0" ask Why ${flags}`, CLI]);
  expect((await piping('')).stderr).toContain('--stdin');
  await piping('--stdin');
  expect(model.calls.map(({ prompt }) => prompt.includes('Why\n\nLOG LINE'))).toEqual([false, true]);
});

test('what cannot be done as asked gets one line and no model call', async () => {
  const { world, model } = await quickWorld();
  const cases = [
    ['Q --write --search web', /--write.*--search/],
    ['Q --best-of 2 --session s', /--best-of.*--session/],
    ['Q --research --depth quick', /--research/],
    ['Q --best-of 9', /--best-of.*8/],
    ['Q --best-of two', /--best-of/],
    ['Q --result evidence', /--result.*--search/],
    ['Q --session ../s', /--session/],
    ['Q --restart', /--restart.*--session/],
    ['Q --write', /ALLOW_WRITE/],
    ['-', /no question.*pipe it in/],
    ['Q', /recursion detected/, { ADVERSARIAL_REVIEW_DEPTH: '1' }],
  ];
  for (const [flags, cause, env] of cases) {
    const { exitCode, stdout, stderr } = await world.run(['ask', ...flags.split(' ')], { env });
    expect({ flags, exitCode, stdout }).toEqual({ flags, exitCode: 1, stdout: '' });
    expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(cause)]);
  }
  expect((await world.run(['ask', 'Q', '--json', '--format', 'text'])).json.error).toMatch(/--json/);
  expect(model.requests).toEqual([]);
});

test('with nobody to answer it is degraded, and in the background the answer waits under its id', async () => {
  const { world, answerWith } = await quickWorld({ status: 401 });
  const nobody = await world.run(['ask', 'Why?']);
  expect(nobody.exitCode).toBe(2);
  expect(nobody.stdout).toMatch(/^⚠️ DEGRADED MODE/);

  const { script, release } = held(() => ({ text: 'Because.' }));
  answerWith(script);
  const started = await world.run(['ask', 'Why?', '--background', '--json']);
  expect(started.json).toMatchObject({ kind: 'ask', status: 'running' });
  release();
  const { json } = await world.run(['result', started.json.id, '--wait', '30s', '--json']);
  expect(json).toMatchObject({ status: 'reviewed', answer: 'Because.', verdict: null });
});

describe('a session', () => {
  test.each(['codex', 'claude', 'pi'])('with %s goes on where it was, or says that it is lost', async (tool) => {
    const world = await createWorld({ scripts: { [tool]: inTurn({ text: 'Noted: otter.' }, { text: 'Otter.' }) } });
    world.commit({ 'src/a.js': 'one\n' });
    const turn = (text, options) => world.run(['ask', text, '--session', 'zoo', '--json'], options);
    await world.run(['ask', 'Remember an animal.', '--session', 'zoo', '--depth', 'quick']);
    const second = await turn('Which was it?', { cwd: 'src' });
    expect(second.json).toMatchObject({ answer: 'Otter.', session: { name: 'zoo', turn: 2 } });
    const [first, resumed] = world.models[tool].calls;
    expect(resumed.text).toContain('Noted: otter.');
    const manner = ({ model, tools, body }) => [
      model,
      tools,
      body.reasoning,
      body.reasoning_effort,
      body.output_config,
    ];
    expect(manner(resumed)).toEqual(manner(first));

    const folder = world.path(`${STATE}/sessions/${readdirSync(world.path(`${STATE}/sessions`))[0]}`);
    const record = JSON.parse(readFileSync(`${folder}/session.json`, 'utf8'));
    world.write({ [`${folder}/session.json`]: JSON.stringify({ ...record, session: crypto.randomUUID() }) });
    rmSync(`${folder}/${record.run}`, { recursive: true });
    const lost = await turn('And now?');
    expect(lost.json).toMatchObject({ status: 'failed', error: expect.stringContaining('--restart') });
    expect(world.models[tool].calls).toHaveLength(2);
  });

  test('keeps its isolation, takes one turn at a time, and belongs to its folder', async () => {
    const { script, release } = held(() => ({ text: 'Two.' }));
    const world = await createWorld({ scripts: { grok: inTurn({ text: 'One.' }, script) } });
    const turn = (flags, options) => world.run(['ask', 'Q', '--session', 's', '--json', ...flags], options);
    await turn([]);
    for (const flags of ['--search=web', '--with=codex', '--with=grok:grok-4.5', '--effort=low']) {
      expect((await turn([flags])).json.error).toContain(flags.split('=')[0]);
    }
    const running = await turn(['--background']);
    await until(() => world.models.grok.calls.length === 2);
    expect((await turn([])).json.error).toContain(running.json.id);
    release();
    await world.run(['result', running.json.id, '--wait', '30s']);

    expect((await turn(['--restart', '--search=x'])).json.session.turn).toBe(1);
    expect((await turn([])).json.session.turn).toBe(2);
    expect(world.models.grok.calls.at(-1).body.tools).toEqual([{ type: 'x_search' }]);
    expect(world.models.grok.calls.at(-1).text).not.toContain('One.');
    expect((await turn([], { cwd: world.tmp })).json.session.turn).toBe(1);
  });
});

describe('a search', () => {
  const cited = { type: 'url_citation', url: 'https://example.com/a', title: 'A', start_index: 0, end_index: 1 };

  test('goes only to a tool that can, away from the repository, and lists its links', async () => {
    const text = 'It shipped [[1]](https://x.com/i/status/1).';
    const world = await createWorld({ tools: ['codex', 'pi'], scripts: { grok: { text } } });
    world.commit({ 'a.js': 'one\n' });
    const { json } = await world.run(['ask', 'Did it ship?', '--search', 'both', '--json']);
    expect(json.attempts).toMatchObject([{ reviewer: 'xai', outcome: 'ok', access: 'material' }]);
    expect(json.sources).toEqual([{ url: 'https://x.com/i/status/1' }]);
    expect(json.notes.join()).toContain('XAI_API_KEY');
    const [call] = world.models.grok.calls;
    expect(call.body.tools.map(({ type }) => type).sort()).toEqual(['web_search', 'x_search']);
    expect(call.text).not.toContain(world.project);
  });

  test('of the web gives Codex and Claude no way to the files', async () => {
    const world = await createWorld({ tools: ['codex', 'claude'], script: { text: 'See https://example.com/b.' } });
    world.commit({ 'a.js': 'one\n' });
    for (const tool of ['codex', 'claude']) {
      const { json } = await world.run(['ask', 'What is new?', '--search', 'web', '--with', tool, '--json']);
      expect(json).toMatchObject({ attempts: [{ access: 'material' }], sources: [{ url: 'https://example.com/b' }] });
      expect(world.models[tool].calls[0].text).not.toContain(world.project);
    }
  });

  test('does not move from a failed subscription to a paid key unless that is named', async () => {
    const env = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: ['dummy', 'login'].join('-') };
    const scripts = { claude: { status: 403 }, grok: { text: 'Paid for.' } };
    const { world, model } = await quickWorld({ text: 'Named.', annotations: [cited] }, { scripts, env });
    const refused = await world.run(['ask', 'News?', '--search', 'web']);
    expect(refused.exitCode).toBe(2);
    expect(refused.stdout).toMatch(/--with xai.*--with api|--with api.*--with xai/s);
    // The subscription is now cooling down, which must not put the key first.
    expect((await world.run(['ask', 'News?', '--search', 'web'])).exitCode).toBe(2);
    expect([...model.requests, ...world.models.grok.calls]).toEqual([]);

    const { json } = await world.run(['ask', 'News?', '--search=web', '--result=evidence', '--with=api', '--json']);
    expect(json.sources).toEqual([{ url: cited.url, title: 'A' }]);
    expect(model.calls[0].body).toMatchObject({ store: false, tools: [{ type: 'web_search' }] });
  });

  test('as research is checked by a second pass, and never looks checked when that fails', async () => {
    const draft = { text: 'It came out in May, as https://example.com/old says.' };
    const { world, model, answerWith } = await quickWorld(inTurn(draft, { text: 'It came out in June, not in May.' }));
    const args = ['ask', 'When?', '--research', '--with', 'api'];
    const checked = await world.run([...args, '--json']);
    expect(checked.json).toMatchObject({ checked: true, answer: 'It came out in June, not in May.', sources: [] });
    expect(model.calls[1].prompt).toContain(draft.text);
    expect(model.calls[1].body.tools).toHaveLength(2);

    answerWith(inTurn(draft, { text: 'All hold.' }));
    expect((await world.run([...args, '--json'])).json.answer).toMatch(/All hold.*in May/s);

    answerWith(inTurn(draft, { status: 401 }));
    const unchecked = await world.run(args);
    expect(unchecked.exitCode).toBe(3);
    expect(unchecked.stdout).toMatch(/^# PARTIAL/);
    const { json } = await world.run(['result', '--json']);
    expect(json).toMatchObject({ status: 'partial', checked: false, answer: draft.text });
  });
});

describe('best-of', () => {
  const picking = (word, { prompt }) => {
    const pick = Number(new RegExp(`Answer (\\d):\\n.*\\n${word}`).exec(prompt)?.[1]);
    return { answer: { pick, reason: 'It names the lock.' } };
  };

  test('asks several vendors at once, and a third judges without being told who wrote what', async () => {
    const both = Promise.withResolvers();
    let arrived = 0;
    const saying = (text) => () => {
      if (++arrived === 2) both.resolve();
      return both.promise.then(() => ({ text }));
    };
    const scripts = { codex: saying('Apple'), claude: saying('Pear'), grok: (request) => picking('Pear', request) };
    const world = await createWorld({ scripts });
    const { json } = await world.run(['ask', 'Which?', '--best-of', '2', '--json']);
    expect(json).toMatchObject({ status: 'reviewed', answer: 'Pear' });
    expect(json.bestOf).toMatchObject({
      candidates: [{ vendor: 'openai' }, { vendor: 'anthropic' }],
      ...{ pick: 1, reason: 'It names the lock.', judge: { vendor: 'xai' } },
    });
    expect(world.models.grok.calls[0].prompt).not.toMatch(/codex|claude|openai|anthropic|gpt/i);
    const { stdout } = await world.run(['result']);
    expect(stdout.match(/Answered by.*/g)).toEqual([expect.stringContaining('anthropic')]);
  });

  test('says so when answers or the judge fail', async () => {
    const { world, model, answerWith } = await quickWorld(inTurn({ text: 'Apple' }, { text: 'Pear' }, { text: '{}' }));
    const unjudged = await world.run(['ask', 'Which?', '--best-of', '2']);
    expect(unjudged.exitCode).toBe(3);
    for (const part of [/^# PARTIAL/, /Apple/, /Pear/]) expect(unjudged.stdout).toMatch(part);
    expect(model.calls).toHaveLength(4);

    answerWith(inTurn({ text: 'Apple' }, { text: 'Pear' }, { status: 403 }, (request) => picking('Apple', request)));
    const fewer = await world.run(['ask', 'Which?', '--best-of', '3', '--json']);
    expect(fewer.json).toMatchObject({
      status: 'partial',
      answer: 'Apple',
      bestOf: { asked: 3, candidates: [{}, {}] },
    });

    answerWith(inTurn({ text: 'Apple' }, { status: 403 }));
    const alone = await world.run(['ask', 'Which?', '--best-of', '2', '--json']);
    expect(alone.json).toMatchObject({ status: 'partial', answer: 'Apple', bestOf: { pick: null } });
  });
});
