/** Grammar, and the words with which any finding is told. They say nothing of which finding it is. */
export const FILLER = `
  a about above actual actually add additionally affect after again against all allow along already also although an
  and another any appear appropriate are around as at avoid be because become been before being below better between
  both bug but by can cannot cause change code consider correct correctly could current currently despite did do
  does doing done due during each eg either else ensure especially etc even existing explicit explicitly fix following
  for from function further get given had happen has have having he her here his how however ie if in inside instead
  intend intended into introduce is issue it its itself just keep lead let like likely line logic make may mean method
  might more most much must need new no nor not now occur of off on once one only onto or other otherwise our out over
  own per please possible possibly potential potentially problem proper properly provide rather really recommend
  result risk same see seem several shall she should simply since so some specific still such suggest take than that
  the their them then there therefore these they this those though through thus to too two under unless until up upon
  us use used using variable verify very via was way we well were what when whenever where whereas whether which while
  who whose why will with within would yet you your
  al como con del el en es esta la las lo los para pero por puede que se si sin su un una
  au avec ce dans de des du est et il le les ne par pas peut pour qui sont sur une
  auf aus bei das dass dem den der ein eine für im ist kann mit nicht oder und von wenn werden wird zu
  ao com da em na não os pode um uma che di non può
  без для если из или как может на не но от по при что это`;

/** Common in findings about unrelated things, so weak evidence. */
export const COMMON = `
  access api app apply argument array attempt base behavior block branch break call caller case check class clear client
  comment condition config contain context create data default define different directly effectively empty error
  execute exist expect fail failure field file first flow handle handler helper id implement implementation include
  incorrect input instance invalid item key later list load match message missing module multiple name never always
  number object operation option output parameter pass path pattern prevent process produce property read receive
  reference remove replace request require response return run runtime safe send server service set silently single
  state string support system test throw time trigger type unexpected update user valid value work write`;

/** Each line is one idea under several names. The first stands for the rest. */
export const SYNONYMS = `
  null nil none undefined nullptr npe nullable nullpointerexception nonetype
  missing lack omit absent without forget forgot
  incorrect wrong erroneous mistaken improper
  throw raise thrown crash panic exception
  argument parameter param arg
  call invoke invocation
  remove delete deletion removal erase
  race concurrent concurrency simultaneous racy toctou interleave
  lock mutex semaphore synchronize unsynchronized
  await unawaited
  async asynchronous
  duplicate duplication dedupe deduplicate deduplication twice repeated redundant
  unused dead unreachable
  typo misspell misspelt spelling
  invert reverse opposite backwards flip negate negation swap
  inconsistent mismatch inconsistency discrepancy disagree contradict differ
  validate validation unvalidated unchecked
  sanitize escape unescaped unsanitized sanitization
  injection inject sqli
  interpolate concatenate concatenation interpolation
  permission authorization authorize unauthorized privilege authz
  authentication authenticate unauthenticated authn
  bypass circumvent evade
  expose disclose exposure disclosure reveal
  secret credential
  stale outdated obsolete
  ignore swallow discard suppress
  hang stall freeze
  infinite endless forever indefinitely
  unbounded unlimited
  slow inefficient expensive performance
  close release dispose cleanup unclosed
  mutate modify overwrite mutation clobber overwritten
  initialize init initialization uninitialized
  config configuration configure
  database db
  directory folder dir
  document documentation doc docstring javadoc jsdoc
  compile compilation
  recursion recursive recurse
  comparison compare
  lowercase uppercase casing capitalize capitalise downcase
  hardcode hardcoded
  falsy truthy truthiness
  zero 0
  rollback revert undo
  expire expiry expiration ttl
  limit cap maximum max
  environment env
  behavior behaviour
  fail failure
  break broken broke
  send sent
  write written wrote
  lose lost loss
  catch caught
  unhandled uncaught
  index indices
  flaky brittle fragile
  misleading confusing unclear ambiguous`;

/**
 * Each line holds words that point to one kind of fault; a hyphen joins two that must be neighbours. They let a finding
 * that names the cause meet one that names the effect.
 */
export const FAULTS = `
  race atomic atomically thread-safe lost-update
  null dereference nomethoderror attributeerror
  injection interpolate sanitize parameterized xss
  ssrf request-forgery allowlist
  traversal zip-slip
  timing-attack constant-time
  permission idor ownership access-control escalation
  await promise fire-forget
  close descriptor resource-leak connection-leak handle-leak
  memory oom evict unbounded
  timeout hang deadline deadlock infinite
  indexerror offbyone past-end bounds-check
  rounding float floating precision decimal
  lowercase case-sensitive case-insensitive
  timezone time-zone utc dst
  stale cache-invalidation
  rollback roll-back irreversible backup
  monitoring alert metric observability
  slow quadratic latency
  overflow wraparound
  encoding utf unicode charset
  md5 sha1 weak-hash predictable
  idempotent idempotency replay
  compatibility incompatible`;
