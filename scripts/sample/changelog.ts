/** The invented project's changelog. Its earlier releases have no section, so their notes come from the messages. */
export const CHANGELOG = `# Changelog

## v1.2.1

This patch is for everyone who drains workers with \`LeaseHandover\` on. It needs no change of configuration.

### Bug fixes

- Jobs no longer stay in \`Pending\` after a handover times out: the worker releases the lease, and the scheduler places
  the job again. (#1374, @sample-otter) [SIG Scheduling]
- The release archives include the licence file again.
`;
