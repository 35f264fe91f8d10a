// What a run may read of this machine. Whatever is not named here is not there.

/** What an installation's prefix holds besides settings and data. `*` stands for any part of a name. */
export const PREFIX_PARTS = [
  ...['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec', 'include', 'share', '*-linux-*'],
  ...['Cellar', 'opt', 'Frameworks', 'etc/openssl*/openssl.cnf', 'etc/ca-certificates'],
  ...['pyvenv.cfg', 'conda-meta', 'ssl/cacert.pem', 'ssl/openssl.cnf', 'boot', 'conf/logging'],
];

/** More parts, for a prefix that holds the first of them: Go's, and Java's. */
export const MARKED_PARTS = [
  ['VERSION', 'go.env', 'pkg', 'src'],
  ['release', 'conf', 'jmods'],
];

export const SYSTEM_PREFIXES = ['/usr', '/usr/local', '/opt/homebrew', '/opt/local', '/home/linuxbrew/.linuxbrew'];

const ETC = `alternatives ld.so.* ld-musl-* passwd group nsswitch.conf localtime timezone os-release services protocols
  mime.types ssl/certs ssl/cert.pem ssl/openssl.cnf pki/ca-trust pki/tls/certs pki/tls/cert.pem pki/tls/openssl.cnf
  crypto-policies ca-certificates fonts java* maven/m2.conf maven/logging perl php php.d php.ini python* R`;

export const SYSTEM_PATHS = [
  ...['/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store', '/gnu/store'],
  ...ETC.split(/\s+/).map((name) => `/etc/${name}`),
];

export const MACOS_PATHS = [
  ...['/System/Library', '/System/Cryptexes', '/System/Volumes/Preboot/Cryptexes', '/Library/Apple'],
  ...['/Library/Developer/CommandLineTools', '/Applications/Xcode*.app', '/Library/Frameworks', '/Library/Java'],
  ...['/Library/Preferences/com.apple.dt.Xcode.plist', '/var/db/dyld', '/var/db/timezone', '/var/select', '/etc/hosts'],
];

/** A program on the PATH by such a name brings its installation along, wherever that is. */
export const PROGRAMS = new RegExp(
  `^(${`node npm npx pnpm yarn corepack bun bunx deno volta python pypy pip pytest uv poetry tox mise asdf
    cargo rustc go java javac mvn gradle kotlinc scala sbt ruby bundle php composer perl lua erl elixir mix ghc cabal
    swift zig dart cc gcc g\\+\\+ c\\+\\+ clang clang\\+\\+ make cmake ctest ninja meson just bash git`
    .split(/\s+/)
    .join('|')})(-?\\d[\\d.]*)?$`,
);

export interface Toolchain {
  /** Its folder under HOME. */
  usual: string;
  /** The variable that moves the folder. A run gets it too. */
  variable?: string;
  /** Never the whole folder where that may hold a login, as `.cargo` and `.m2` do. */
  parts?: string[];
  /** Parts that the tool also writes to when it is offline. */
  caches?: string[];
}

const VERSION_MANAGER = ['bin', 'libexec', 'shims', 'versions', 'version', 'plugins', '*env.d'];

export const TOOLCHAINS: Toolchain[] = [
  { usual: '.nvm', variable: 'NVM_DIR', parts: ['versions'] },
  { usual: '.volta', variable: 'VOLTA_HOME', parts: ['bin', 'tools', 'layout.*'] },
  { usual: '.nodenv', variable: 'NODENV_ROOT', parts: VERSION_MANAGER },
  { usual: '.cache/node/corepack', variable: 'COREPACK_HOME', parts: ['v1', 'lastKnownGood.json'] },
  { usual: '.local/share/pnpm', variable: 'PNPM_HOME', parts: ['.tools', 'global', 'store/*/links'] },
  { usual: 'Library/pnpm', parts: ['.tools', 'global', 'store/*/links'] },
  { usual: '.yarn/berry', parts: ['cache'] },
  {
    usual: '.cache/ms-playwright',
    variable: 'PLAYWRIGHT_BROWSERS_PATH',
    parts: ['chromium*', 'firefox-*', 'webkit-*'],
  },
  { usual: '.pyenv', variable: 'PYENV_ROOT', parts: VERSION_MANAGER },
  { usual: '.local', parts: ['lib/python*', 'share/uv/python', 'share/gem/ruby'] },
  { usual: '.cache/pypoetry', parts: ['virtualenvs'] },
  { usual: '.rbenv', variable: 'RBENV_ROOT', parts: VERSION_MANAGER },
  { usual: '.gem', parts: ['ruby'] },
  { usual: '.asdf', variable: 'ASDF_DATA_DIR', parts: ['bin', 'lib', 'shims', 'installs', 'plugins'] },
  { usual: '.local/share/mise', variable: 'MISE_DATA_DIR', parts: ['shims', 'installs'] },
  { usual: '', parts: ['.tool-versions'] },
  { usual: '.rustup', variable: 'RUSTUP_HOME', parts: ['toolchains', 'settings.toml'] },
  { usual: '.cargo', variable: 'CARGO_HOME', parts: ['bin'], caches: ['registry', 'git'] },
  { usual: 'go', variable: 'GOPATH', parts: ['bin'], caches: ['pkg/mod'] },
  { usual: 'go/pkg/mod', variable: 'GOMODCACHE', caches: [''] },
  { usual: '.m2', caches: ['repository', 'wrapper'] },
  { usual: '.gradle', caches: ['caches/modules-2', 'wrapper/dists'] },
];

/** Each names an installation's prefix. */
export const PREFIX_VARIABLES = ['JAVA_HOME', 'GOROOT', 'VIRTUAL_ENV', 'CONDA_PREFIX'];
/** Each picks among installed versions. */
export const VERSION_VARIABLES = ['PYENV_VERSION', 'RBENV_VERSION', 'NODENV_VERSION', 'RUSTUP_TOOLCHAIN'];

/** So that a tool neither waits for a terminal, nor tries to install anything first. */
export const FIXED_VARIABLES = {
  CI: 'true',
  TERM: 'dumb',
  NO_COLOR: '1',
  CARGO_NET_OFFLINE: 'true',
  COREPACK_ENABLE_NETWORK: '0',
  GOPROXY: 'off',
  PIP_NO_INDEX: '1',
  UV_NO_SYNC: '1',
  UV_OFFLINE: '1',
  npm_config_offline: 'true',
  npm_config_update_notifier: 'false',
  pnpm_config_verify_deps_before_run: 'false',
};
