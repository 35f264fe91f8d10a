/** Whatever follows one of these names makes a copy or a variant of it. */
const STEMS = [
  '.envrc',
  '.dev.vars',
  '*.tfstate',
  '*.tfvars',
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
];
const BACKUPS = ['', '~', '.bak', '.old', '.orig', '.backup'];

/**
 * Files that exist to hold credentials, as globs that hold at any depth. Only `*` is special. None holds a space or
 * a bracket, which would break a reviewer's rule.
 */
export const SECRET_NAMES: readonly string[] = [
  '.env',
  '.env.*',
  '.env-*',
  '.env_*',
  '.env~',
  '.env*copy*',
  ...['*.env', '*.pem', '*.key', '.kube/config'].flatMap((name) => BACKUPS.map((ending) => name + ending)),
  '*.p8',
  '*.p12',
  '*.pfx',
  '*.ppk',
  '*.jks',
  '*.keystore',
  ...STEMS.map((stem) => `${stem}*`),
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
  /(?:^|[/._-])(?:example|sample|template|tmpl|dist|defaults|schema)(?:\.env|\.tfvars)?$|\.(?:[cm]?[jt]sx?|py|rb|sh|md|go|rs|java|c|h|pub)$/i;

/** What editors, file managers and people add to the name of a copy. */
const COPY = /(?:~|\.(?:bak|old|orig|backup|save)|(?: -)? copy(?: \d+)?| \(?\d+\)?){1,3}$/i;

/** Whether a file's content is withheld from reviewers. The path has forward slashes. */
export function isSecretFile(path: string): boolean {
  const original = path.replace(COPY, '');
  return (SECRET_PATH.test(path) || SECRET_PATH.test(original)) && !REVIEWED.test(original);
}
