import { parsePullUrl, parseRemoteUrl } from '@adv-review/core/forges/github/address';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test.for([
  'https://github.com/acme/shop.js',
  'https://someone:word@GitHub.com/acme/shop.js.git/',
  'git@github.com:acme/shop.js.git',
  'org-1234@github.com:/acme/shop.js',
  'ssh://git@ssh.github.com:443/acme/shop.js.git',
  'git+ssh://github.com/acme/shop.js',
])('the remote %s is acme/shop.js on github.com', (url) => {
  expect(parseRemoteUrl(url)).toEqual({ host: 'github.com', slug: 'acme/shop.js' });
});

test.for(['/srv/acme/shop', '../acme/shop', 'file:///acme/shop', 'https://gitlab.com/group/acme/shop'])(
  'the remote %s is no GitHub repository',
  (url) => expect(parseRemoteUrl(url)).toBeUndefined(),
);

test('whatever is given as a pull request, nothing odd reaches an API path or an argument', () => {
  const piece = fc.constantFrom('acme', 'a.b', '..', '.', '-x', '{owner}', 'a b', '%2e', 'a/b', '?', '7', '0', '');
  const property = fc.property(piece, piece, piece, piece, (host, owner, name, number) => {
    let parsed: unknown;
    try {
      parsed = parsePullUrl(`https://${host}/${owner}/${name}/pull/${number}`);
    } catch (error) {
      expect(error.name).toBe('InputError');
      return;
    }
    const path = `/${parsed.slug}/${parsed.number}`;
    expect(new URL(path, 'https://a.example').pathname).toBe(path);
    expect(`${parsed.host}${path}`).toMatch(/^\w[\w.]*(\/[\w.-]+){2}\/7$/);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
