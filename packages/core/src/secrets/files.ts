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
  '_netrc',
  '.vault-token',
  '.s3cfg',
  '.my.cnf',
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

/** Files that exist to hold credentials, as globs that hold at any depth. Only `*` is special. */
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
  'kubeconfig',
  '*.kubeconfig',
  'client_secret_*.json',
  ...STEMS.map((stem) => `${stem}*`),
];

const SECRET_PATH = new RegExp(
  `(?:^|/)(?:${SECRET_NAMES.map((glob) => glob.replaceAll('.', '\\.').replaceAll('*', '[^/]*')).join('|')})$`,
  'i',
);

/** Names that match above, but whose changes need a review: templates and source code. They are masked. */
const REVIEWED =
  /(?:^|[/._-])(?:example|sample|template|tmpl|dist|defaults|schema)(?:\.env|\.tfvars)?$|\.(?:[cm]?[jt]sx?|py|rb|sh|md|go|rs|java|c|h|pub)$/i;

/** What editors, file managers and people add to the name of a copy, at its end or before its extension. */
const COPY =
  /(?:[~#]|[._-](?:bak|bk|old|orig|backup|save|copy|tmp|new|sw[op]|~?\d[\d_-]{0,15})|(?: -)? copy(?: \d+)?| \(?\d+\)?){1,3}(?=(?:\.\w+)?$)|\.txt$/gi;
const COPY_PREFIX = /(?<=^|\/)(?:#|\.#|copy of |\.(?=[^/]*\.sw[op]$))/i;

const originalOf = (path: string) => path.replace(COPY_PREFIX, '').replace(COPY, '');

/** Whether a file's content is withheld from reviewers. The path has forward slashes. */
export function isSecretFile(path: string): boolean {
  const original = originalOf(path);
  return (SECRET_PATH.test(path) || (original !== path && SECRET_PATH.test(original))) && !isTemplateOrCode(original);
}

export const isTemplateOrCode = (path: string): boolean => REVIEWED.test(path);

export type SettingsFormat = 'terraform' | 'env' | 'shell' | 'ini';

const FORMATS: [SettingsFormat, RegExp][] = [
  ['terraform', /\.tfvars(\.json)?$/i],
  ['shell', /(^|\/)\.envrc[^/]*$/i],
  ['ini', /(^|\/)\.(npmrc|pypirc|s3cfg|my\.cnf)[^/]*$/i],
  ['env', /(^|\/)\.(env|dev\.vars)(?![^/]*\.(pem|key|json|ya?ml)$)[^/]*$|\.env$/i],
];

/** For a secret file that holds ordinary settings too. */
export function settingsFormat(path: string): SettingsFormat | undefined {
  return FORMATS.find(([, name]) => name.test(originalOf(path)))?.[0];
}
