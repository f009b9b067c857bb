// Sample changes that each demonstrate one feature. Tests refer to them, so their numbers are fixed. history.ts merges
// them in this order, between generated changes. Numbers from 1001 are pull requests, and lower ones are issues.
import { createCherryPick, createRevert, type Backport, type PullRequest } from './pull-request.ts';

const KEP = '- [KEP]: https://git.example.org/tidewheel/enhancements/tree/main/keps/sig-scheduling/42-lease-handover';

// In v1.0.0.

export const alphaFeatureGate: PullRequest = {
  pr: 1040,
  title: 'Hand leases over when a worker drains',
  note: 'Added the alpha feature gate `LeaseHandover`. A draining worker passes its running jobs to a peer, so they no longer start again from the beginning.',
  description:
    'Draining a worker restarts every job on it, which can cost hours.\n\nWith the gate on, the worker:\n\n1. writes a checkpoint,\n2. offers the lease to its peers,\n3. exits once one of them has accepted.',
  commands: ['/sig scheduling', '/kind feature', '/area leases'],
  docs: [KEP],
  path: 'pkg/scheduler/handover.go',
  author: 'sample-otter',
};

export const specialCharacters: PullRequest = {
  pr: 1066,
  title: 'Keep <T> and {braces} in job names like a_b_c',
  note: 'Job names with <script>alert(1)</script>, {curly} or ]]> are printed as typed, at a cost of <10% in speed.',
  description: "import names from 'templates'\n\n---\n\nA List<T> named {x} broke the template & its caller.",
  commands: ['/sig cli', '/kind bug'],
  path: 'cmd/tidectl/print.go',
};

export const noteIsNone: PullRequest = {
  pr: 1071,
  title: 'Rename the fake clock in queue tests',
  note: 'NONE',
  commands: ['/sig testing', '/kind cleanup'],
  path: 'test/clock.go',
};

export const noteIsMissing: PullRequest = {
  pr: 1074,
  title: 'Raise the default heartbeat interval',
  path: 'pkg/worker/heartbeat.go',
};

// In v1.1.0.

export const deprecatedFlag: PullRequest = {
  pr: 1120,
  title: 'Deprecate --legacy-drain',
  note: 'The worker flag `--legacy-drain` is deprecated and will be removed in v1.2. Use `--drain-mode=evict`.',
  commands: ['/sig worker', '/kind deprecation'],
  path: 'pkg/worker/flags.go',
};

export const backportedFix: PullRequest = {
  pr: 1131,
  title: 'Sync the journal before acknowledging a job',
  note: 'Fixed a bug where an acknowledged job could vanish after a power cut.',
  description: 'The acknowledgement raced with `fsync`. The new test pulls the plug between the two.',
  fixes: 927,
  commands: ['/sig storage', '/kind bug'],
  path: 'pkg/storage/journal.go',
  author: 'sample-heron',
};
/** In v1.0.1. It has no note of its own. */
export const singleBackport: Backport = { pr: 1133, originals: [backportedFix], targetBranch: 'release-1.0' };

/** Reverted before any final release had it. */
export const revertedFeature: PullRequest = {
  pr: 1150,
  title: 'Start speculative copies of slow jobs',
  note: 'The scheduler starts a speculative copy of any job that runs twice as long as usual.',
  commands: ['/sig scheduling', '/kind feature'],
  path: 'pkg/scheduler/speculate.go',
};
export const revert = createRevert(revertedFeature, 1156, 'Jobs with side effects ran twice.');

export const urgent: PullRequest = {
  pr: 1170,
  title: 'Rename the tokenFile key',
  note: 'ACTION REQUIRED: the key `auth.tokenFile` is now `auth.credentialsFile`. Rename it before you upgrade, or the server will not start.',
  commands: ['/sig auth', '/sig api', '/kind api-change', '/kind cleanup'],
  path: 'pkg/auth/config.go',
};

export const accentedWords: PullRequest = {
  pr: 1175,
  title: 'Accept accented names in calendars',
  note: 'Calendars named after places such as Zürich, São Paulo or Besançon no longer fall back to UTC.',
  commands: ['/sig scheduling', '/kind bug'],
  path: 'pkg/scheduler/calendar.go',
};

const BATCH = [1181, 1182, 1183];
export const batch: PullRequest[] = ['json', 'yaml', 'csv'].map((format, index) => ({
  pr: 1181 + index,
  title: `Print job history as ${format.toUpperCase()}`,
  note: `\`tidectl history\` accepts \`--output=${format}\`.`,
  commands: ['/sig cli', '/kind feature'],
  batch: BATCH,
  path: `cmd/tidectl/${format}.go`,
}));

export const notUrgent: PullRequest = {
  pr: 1190,
  title: 'Move checkpoints to the new layout',
  note: 'No action required: checkpoints are moved to the new layout when a worker first starts.',
  commands: ['/sig storage', '/kind cleanup'],
  path: 'pkg/storage/layout.go',
};

// In v1.2.0.

export const securityFix: PullRequest = {
  pr: 1230,
  title: 'Keep artifact paths inside the job folder',
  note: 'Fixed CVE-2099-10001: an artifact name with `../` could overwrite files outside the job folder.',
  commands: ['/sig worker', '/sig auth', '/kind bug', '/area security'],
  path: 'pkg/worker/artifacts.go',
};
/** In v1.1.1 and v1.0.2. */
export const securityBackports: Backport[] = [
  { pr: 1232, originals: [securityFix], targetBranch: 'release-1.1' },
  { pr: 1233, originals: [securityFix], targetBranch: 'release-1.0' },
];

export const pickedTogether: PullRequest[] = [
  { pr: 1244, title: 'Close idle tunnels', note: 'The proxy closes tunnels that have been idle for an hour.' },
  { pr: 1246, title: 'Bracket IPv6 peers', note: 'Fixed the proxy dialling IPv6 peers without brackets.' },
  { pr: 1248, title: 'Honour NO_PROXY ranges', note: 'The proxy honours CIDR ranges in `NO_PROXY`.' },
].map((pullRequest) => ({ ...pullRequest, commands: ['/sig network', '/kind bug'], path: 'pkg/network/proxy.go' }));
/** In v1.1.1. */
export const combinedBackport: Backport = { pr: 1251, originals: pickedTogether, targetBranch: 'release-1.1' };

/** v1.1.1 has it, v1.1.2 does not, and v1.2.0 does. */
export const fixWithRevertedBackport: PullRequest = {
  pr: 1260,
  title: 'Compact the journal in the background',
  note: 'Fixed pauses of several seconds while the journal is compacted.',
  commands: ['/sig storage', '/kind bug'],
  path: 'pkg/storage/compact.go',
};
export const revertedBackport: Backport = {
  pr: 1262,
  originals: [fixWithRevertedBackport],
  targetBranch: 'release-1.1',
};
/** In v1.1.2. */
export const backportRevert = createRevert(
  createCherryPick(revertedBackport),
  1270,
  'It needs locking that 1.1 lacks.',
);

/** In v1.0.3 but in no 1.1 release, so an upgrade from v1.0.3 to 1.1 loses it. */
export const fixWithGap: PullRequest = {
  pr: 1280,
  title: 'Run a schedule once when clocks go back',
  note: 'Fixed nightly schedules firing twice when daylight saving time ends.',
  fixes: 977,
  commands: ['/sig scheduling', '/kind bug'],
  path: 'pkg/scheduler/cron.go',
};
export const gapBackport: Backport = { pr: 1282, originals: [fixWithGap], targetBranch: 'release-1.0' };

/** Only on release-1.0, in v1.0.3. */
export const branchOnly: PullRequest = {
  pr: 1285,
  title: 'Pin the old resolver on 1.0',
  note: 'Pinned the bundled DNS resolver, whose newer versions drop search domains.',
  commands: ['/sig network', '/kind bug'],
  path: 'pkg/network/resolver.go',
};

export const apiVersion: PullRequest = {
  pr: 1300,
  title: 'Promote Workflow to v1',
  note: 'The `Workflow` resource is served as `flows/v1`. `flows/v1beta1` is deprecated.',
  commands: ['/sig api', '/kind api-change'],
  docs: ['- [Usage]: https://docs.example.org/tidewheel/workflows/'],
  path: 'pkg/api/workflow.go',
};

export const multiLineNote: PullRequest = {
  pr: 1305,
  title: 'Promote LeaseHandover to beta',
  note: 'The `LeaseHandover` feature gate is beta and on by default.\n\n- A handover times out after `--handover-timeout` (30s).\n- The metric `tidewheel_lease_handovers_total` counts them.\n- Turn it off with `--feature-gates=LeaseHandover=false`.',
  description: 'Follows #1040.',
  commands: ['/sig scheduling', '/sig worker', '/kind feature', '/area leases'],
  docs: [KEP],
  path: 'pkg/scheduler/handover.go',
  author: 'sample-otter',
};

export const removedFlag: PullRequest = {
  pr: 1310,
  title: 'Remove --legacy-drain',
  note: '[action required] The worker flag `--legacy-drain` is removed. Replace it with `--drain-mode=evict`.',
  commands: ['/sig worker', '/kind deprecation'],
  path: 'pkg/worker/flags.go',
};

export const squashMerge: PullRequest = {
  pr: 1320,
  title: 'feat(cli): complete queue names in fish',
  note: '`tidectl` completes queue names in the fish shell.',
  squashed: true,
  path: 'cmd/tidectl/complete.go',
};

/** SIG Storage, from pkg/storage/OWNERS. */
export const sigByOwners: PullRequest = {
  pr: 1324,
  title: 'Verify checksums when restoring a snapshot',
  note: 'A snapshot with a wrong checksum is refused instead of restored in part.',
  path: 'pkg/storage/snapshot.go',
};

/** SIG Observability, from the team mention. */
export const sigByMention: PullRequest = {
  pr: 1326,
  title: 'Add exemplars to latency histograms',
  note: 'Latency histograms carry exemplars that link to traces.',
  description: 'cc @tidewheel/sig-observability-pr-reviews',
  path: 'internal/histogram.go',
};

/** Neither its message nor an OWNERS file names a SIG. */
export const sigUnstated: PullRequest = {
  pr: 1328,
  title: 'Build for riscv64',
  note: 'Binaries are published for riscv64.',
  path: 'Makefile',
};

// Unreleased on the default branch.

export const fixAfterLatest: PullRequest = {
  pr: 1372,
  title: 'Release the lease when a handover times out',
  note: 'Fixed jobs staying in `Pending` after a handover timed out.',
  commands: ['/sig scheduling', '/kind regression'],
  path: 'pkg/scheduler/handover.go',
};
/** In v1.2.1, the latest release. v1.1.3 is tagged after it. */
export const latestBackport: Backport = { pr: 1374, originals: [fixAfterLatest], targetBranch: 'release-1.2' };

/** Its message has no note, and its fragments have two. */
export const withFragments: PullRequest = {
  pr: 1419,
  title: 'Rework artifact retention',
  fragments: {
    'changelog.d/1419.feature.md': 'Artifacts expire after the period in `retention.artifacts`.\n',
    'changelog.d/1419.bugfix.md': 'Deleting a job also deletes its partial uploads.\n',
  },
  path: 'pkg/storage/retention.go',
};

export const unreleased: PullRequest = {
  pr: 1420,
  title: 'Pause and resume whole queues',
  note: 'Added `tidectl queue pause` and `tidectl queue resume`. Running jobs finish, and new ones wait.',
  commands: ['/sig cli', '/sig scheduling', '/kind feature'],
  path: 'cmd/tidectl/queue.go',
};
