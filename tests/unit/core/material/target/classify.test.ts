import { classifyText } from '@adv-review/core/material/target/classify';
import { expect, test } from 'vitest';

const DIFF = 'diff --git a/plan.md b/plan.md\n--- a/plan.md\n+++ b/plan.md\n@@ -1 +1 @@\n-# Plan\n+# The plan\n';
const PLAN = '# Plan: move sessions to Redis\n\n## Steps\n1. Write to both.\n2. Switch reads.\n';
const fenced = (text) => `\`\`\`\n${text}\`\`\`\n`;

test.each([
  ['a titled plan', 'plan', PLAN],
  ['bare steps', 'plan', '1. Drop the column.\n2. Deploy.\n'],
  [
    'a plan in one line',
    'plan',
    'Plan: drop the users table on Friday, then restore it from the backup that we think the nightly job makes.',
  ],
  ['a plan in French', 'plan', '# Migration\n\n1. Copier les données.\n2. Basculer.\n'],
  ['a plan that quotes a diff', 'plan', PLAN + fenced(DIFF)],
  [
    'a plan about reviews',
    'plan',
    `# Plan: review queue\n\nStaff review the changes by hand.\n\n## Steps\n1. A.\n2. B.\n`,
  ],
  ['a plan about prompts', 'plan', `${PLAN}3. Review the prompt.\n`],
  ['prose in a file named as a plan', 'plan', 'We move to Redis.\n', 'docs/plans/redis.md'],
  ['a review prompt around a plan', 'plan', `You are a harsh reviewer. Find the flaws.\n\n${PLAN}`],
  ['a review prompt around a fenced plan', 'plan', `You are a harsh reviewer. Find the flaws.\n\n${fenced(PLAN)}`],
  ['a review prompt that names a plan', 'plan', 'Review this migration plan:\n\nDrop the table.\n'],
  ['a diff', 'code', DIFF],
  ['a commit about a plan', 'code', `commit ${'a'.repeat(40)}\n\n    Review the plan\n\n${DIFF}`],
  ['a review prompt around a diff', 'code', `You are a reviewer.\n1. Find bugs.\n2. Rank them.\n\n${DIFF}`],
  [
    'a review prompt around a fenced diff',
    'code',
    `You are a reviewer.\n1. Find bugs.\n2. Rank them.\n${fenced(DIFF)}`,
  ],
  ['a diff checked against a plan', 'code', `Review the plan and how it was carried out.\n${PLAN}\n${fenced(DIFF)}`],
  ['source code', 'code', '# Plan the route\nimport os\ndef plan():\n    return 1\n'],
  ['a source file named as a plan', 'code', PLAN, 'src/plan.py'],
  ['a design document', 'plan', '# Summary\n\nCache sessions.\n\n# Motivation\n\nStaff review the changes by hand.\n'],
  ['prose in German', 'plan', 'Wir verschieben die Sitzungen nach Redis. Danach fällt die alte Tabelle weg.\n'],
  ['prose in Chinese', 'plan', '# 概要\n\n我们把会话迁移到缓存，然后删除旧表。\n'],
  ['prose in Thai', 'plan', 'เราจะย้ายข้อมูลไปยังฐานข้อมูลใหม่\n'],
  ['a list with semicolons', 'plan', 'Нужно сделать:\n- перенести данные;\n- удалить таблицу;\n- обновить схему;\n'],
  ['notes without full stops', 'plan', '- Move sessions to the cache\n- Drop the old table\n'],
  ['any Markdown file', 'plan', '# Cache\n\nttl = 5\n', 'notes.md'],
  ['a prompt in German', 'prompt', 'Du bist ein hilfreicher Assistent. Antworte kurz.\n'],
  ['a prompt in Chinese', 'prompt', '你是一个客服助手。请简短回答。\n'],
  ['a request in German around a diff', 'code', `Bitte prüfe diese Änderung.\n\n${fenced(DIFF)}`],
  ['a request about code', 'code', '## Context\nA shop.\n\n## Task\nReview the changes in src/cart.ts.\n'],
  ['a list of links', 'plan', '# Reading\n\n## Caches\n\n- [Redis](https://example.org/a_b)\n'],
  ['C with long comments', 'code', '/*\n  Adds one to the number, and then returns it to the caller.\n*/\n\nint a;\n'],
  ['YAML with sentences', 'code', 'name: Bug report\nabout: Tell us what went wrong. We read each one.\n'],
  ['SQL', 'code', '-- Find the users who left.\nSELECT name\nFROM users\nWHERE left_at IS NOT NULL\n'],
  ['YAML', 'code', 'jobs:\n  test:\n    steps:\n      - name: Run the tests\n        run: npm test\n'],
  ['a Dockerfile', 'code', '# Builds the app.\nFROM node:20\nCOPY . .\nRUN npm ci\n', 'Dockerfile'],
  [
    'Python with a long docstring',
    'code',
    'def a(x):\n    """Adds one to the number, and returns it."""\n    return x + 1\n',
  ],
  ['something unclear', 'code', 'hello\n'],
  ['a system prompt', 'prompt', 'You are a support agent.\n1. Greet.\n2. Help.\n'],
  ['a piped skill', 'prompt', `---\nname: deploy\ndescription: Deploys.\n---\n${PLAN}`],
  ['a skill file', 'prompt', PLAN, 'skills/x/SKILL.md'],
  ['an agent guide', 'prompt', PLAN, 'AGENTS.md'],
  ['a review prompt around a prompt', 'prompt', 'Review this system prompt:\n\nBe brief.\n'],
])('%s is %s', (_, artifact, text, path = undefined) => {
  expect(classifyText(text, path)).toBe(artifact);
});
