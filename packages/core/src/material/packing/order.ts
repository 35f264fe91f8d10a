const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__)\//;
const TEST_AFFIX = /^test_|[._-](?:test|spec)$|(?<=[a-z])(?:Tests?|Spec)$/;

function describe<File extends { path: string }>(file: File) {
  const { path } = file;
  const slash = path.lastIndexOf('/');
  const dot = path.lastIndexOf('.');
  const name = path.slice(slash + 1, dot > slash + 1 ? dot : undefined);
  const stem = name.replace(TEST_AFFIX, '');
  const folder = path.slice(0, slash + 1);
  return {
    file,
    isTest: stem !== name || TEST_FOLDER.test(path),
    /** Ways to recognise the source that a test belongs to, the surest first. */
    names: [`/${folder}${stem}`, `${folder.slice(folder.lastIndexOf('/', slash - 1) + 1)}${stem}`, stem],
    // A folder's own files come before its subfolders.
    key: `${folder}\0${path.slice(slash + 1)}`,
  };
}

export const isTestPath = (path: string): boolean => describe({ path }).isTest;

/** Folder by folder, with each test after the source of the same name. `home` is the path that it is filed under. */
export function inReadingOrder<File extends { path: string }>(files: File[]): { file: File; home: string }[] {
  const byKey = (a: { key: string }, b: { key: string }) => (a.key < b.key ? -1 : Number(a.key > b.key));
  const entries = files.map(describe).sort(byKey);
  const sources = new Map<string, (typeof entries)[number]>();
  if (entries.some(({ isTest }) => isTest)) {
    for (const entry of entries.toReversed()) {
      if (!entry.isTest) for (const name of entry.names) sources.set(name, entry);
    }
  }
  return entries
    .map(({ file, isTest, names, key }) => {
      const source = isTest ? names.map((name) => sources.get(name)).find(Boolean) : undefined;
      return source ? { file, home: source.file.path, key: `${source.key}\0${key}` } : { file, home: file.path, key };
    })
    .sort(byKey);
}
