export interface Team {
  sig: string;
  directory: string;
  /** Maps each component name to the prefix of its flags and metrics. */
  components: Record<string, string>;
  /** Conditions that trigger its bugs. */
  conditions: string[];
}

export const TEAMS: Team[] = [
  {
    sig: 'scheduling',
    directory: 'pkg/scheduler',
    components: {
      'priority queue': 'queue',
      'cron trigger': 'cron',
      'retry planner': 'retry',
      'quota tracker': 'quota',
    },
    conditions: ['two jobs share a deadline', 'a queue is deleted while full', 'the leader changes'],
  },
  {
    sig: 'storage',
    directory: 'pkg/storage',
    components: {
      'blob store': 'blob',
      'backup writer': 'backup',
      'artifact cache': 'cache',
      'log archiver': 'archive',
    },
    conditions: ['the disk is nearly full', 'a volume is mounted read-only', 'an upload is cut short'],
  },
  {
    sig: 'network',
    directory: 'pkg/network',
    components: { 'webhook sender': 'webhook', 'peer discovery': 'discovery', 'ingress gateway': 'gateway' },
    conditions: ['a peer changes its address', 'a TLS handshake stalls', 'a host has two interfaces'],
  },
  {
    sig: 'worker',
    directory: 'pkg/worker',
    components: {
      'sandbox runner': 'sandbox',
      'image puller': 'pull',
      'process reaper': 'reaper',
      'GPU allocator': 'gpu',
    },
    conditions: ['a job ignores SIGTERM', 'the host runs out of memory', 'a worker restarts mid-job'],
  },
  {
    sig: 'api',
    directory: 'pkg/api',
    components: { 'watch stream': 'watch', 'admission chain': 'admission', 'schema validator': 'validation' },
    conditions: ['a client sends an empty patch', 'a list spans several pages', 'a request is cancelled'],
  },
  {
    sig: 'auth',
    directory: 'pkg/auth',
    components: { 'OIDC provider': 'oidc', 'role resolver': 'rbac', 'audit log': 'audit' },
    conditions: ['a signing key is rotated', 'a user is in hundreds of groups', 'a token expires mid-request'],
  },
  {
    sig: 'cli',
    directory: 'cmd/tidectl',
    components: { 'log viewer': 'logs', 'plugin loader': 'plugin', 'manifest differ': 'diff' },
    conditions: ['output is piped', 'the terminal is resized', 'a path has spaces in it'],
  },
  {
    sig: 'observability',
    directory: 'pkg/telemetry',
    components: { 'trace exporter': 'trace', 'event recorder': 'event', 'health prober': 'probe' },
    conditions: ['the collector is unreachable', 'a label is very long', 'the clock jumps'],
  },
];

/** `PART`, `PREFIX` and `OCCASION` are placeholders for the component, prefix and condition of a `Team`. */
export const CHANGE_TEMPLATES: [kind: string, title: string, note: string | undefined][] = [
  ['bug', 'Fix a panic in the PART', 'Fixed a panic in the PART when OCCASION.'],
  ['bug', 'Stop the PART leaking memory', 'The PART no longer leaks memory when OCCASION.'],
  ['bug', 'Avoid a deadlock in the PART', 'Fixed a rare deadlock that stopped the PART when OCCASION.'],
  ['bug', 'Report errors from the PART', 'When OCCASION, the PART reports the error instead of failing silently.'],
  ['feature', 'Add --PREFIX-timeout', 'Added `--PREFIX-timeout`, which limits how long the PART waits.'],
  ['feature', 'Measure the PART', 'The new metric `tidewheel_PREFIX_duration_seconds` shows time spent in the PART.'],
  ['feature', 'Reload PREFIX settings on SIGHUP', 'The PART picks up new settings on `SIGHUP`, without a restart.'],
  ['feature', 'Speed up the PART', 'The PART works in batches, which halves its CPU use on large installations.'],
  ['api-change', 'Expose the state of the PART', 'The new field `status.PREFIX` shows the state of the PART.'],
  ['deprecation', 'Deprecate --PREFIX-threads', '`--PREFIX-threads` is deprecated: the PART now sizes its own pool.'],
  ['documentation', 'Explain how to tune the PART', 'NONE'],
  ['cleanup', 'Split the PART into smaller files', 'NONE'],
  ['cleanup', 'Remove dead code from the PART', undefined],
  ['flake', 'Deflake the tests of the PART', 'NONE'],
];

export const DESCRIPTION_TEMPLATES = [
  'This came up in a soak test of the PART. The new test covers the case where OCCASION.',
  '**What this does**: a small, contained change to the PART.\n\n**How it was tested**:\n\n```sh\nmake test WHAT=PREFIX\n```',
  'Agreed at the last SIG meeting. Reviewers may want to look at what happens when OCCASION.',
  'Part of the ongoing work on the PART.\n\n- [x] unit tests\n- [x] tried on a three-node cluster',
];

export const AUTHORS = ['otter', 'heron', 'newt', 'puffin', 'limpet', 'walrus', 'tern', 'eel', 'krill', 'manatee'].map(
  (animal) => `sample-${animal}`,
);
