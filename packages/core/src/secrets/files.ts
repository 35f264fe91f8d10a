/** Files that exist to hold credentials, as globs that hold at any depth. Only `*` is special. */
export const SECRET_NAMES: readonly string[] = [
  '.env',
  '.env.*',
  '*.env',
  '.envrc',
  '.dev.vars',
  '*.pem',
  '*.key',
  '*.p8',
  '*.p12',
  '*.pfx',
  '*.ppk',
  '*.jks',
  '*.keystore',
  '*.tfstate',
  '*.tfstate.backup',
  'id_rsa',
  'id_dsa',
  'id_ecdsa',
  'id_ed25519',
  '.netrc',
  '.npmrc',
  '.pypirc',
  '.pgpass',
  '.htpasswd',
  '.git-credentials',
  'credentials.json',
  '.credentials.json',
  '.aws/credentials',
  '.docker/config.json',
  '.kube/config',
];

const SECRET_PATH = new RegExp(
  `(?:^|/)(?:${SECRET_NAMES.map((glob) => glob.replaceAll('.', '\\.').replaceAll('*', '[^/]*')).join('|')})$`,
  'i',
);

/**
 * Names that match above, but whose changes need a review: templates and source code. We mask what we send of them;
 * a reviewer still cannot open them itself.
 */
const REVIEWED =
  /(?:^|[/._-])(?:example|sample|template|tmpl|dist|defaults|schema)(?:\.env)?$|\.(?:[cm]?[jt]s|py|rb|sh|md)$/i;

/** Whether a file's content is withheld from reviewers. The path has forward slashes. */
export const isSecretFile = (path: string): boolean => SECRET_PATH.test(path) && !REVIEWED.test(path);
