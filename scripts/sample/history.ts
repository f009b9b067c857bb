import { CHANGELOG } from './changelog.ts';
import * as namedChanges from './named-changes.ts';
import type { HistoryBuilder } from './history-builder.ts';

function addFirstReleaseCycle(builder: HistoryBuilder): void {
  builder.merge(namedChanges.alphaFeatureGate);
  builder.createTag('v1.0.0-beta.1');
  builder.merge(namedChanges.specialCharacters, namedChanges.noteIsNone, namedChanges.noteIsMissing);
  builder.commitDirectly('Fix a broken link in the README', 'README.md');
  builder.mergeGeneratedUntil(1090);
  builder.createReleaseBranch('release-1.0', 'v1.0.0-rc.1');
  builder.mergeGeneratedUntil(1105);
  builder.createRelease('v1.0.0', 'release-1.0');
}

function addSecondReleaseCycle(builder: HistoryBuilder): void {
  builder.createTag('v1.1.0-alpha.1');
  builder.merge(namedChanges.deprecatedFlag, namedChanges.backportedFix);
  builder.backport(namedChanges.singleBackport);
  builder.mergeGeneratedUntil(1145);
  builder.createRelease('v1.0.1', 'release-1.0');
  builder.merge(namedChanges.revertedFeature, namedChanges.revert, namedChanges.urgent, namedChanges.accentedWords);
  builder.createTag('v1.1.0-beta.1');
  builder.merge(...namedChanges.batch, namedChanges.notUrgent);
  builder.mergeGeneratedUntil(1205);
  builder.createReleaseBranch('release-1.1', 'v1.1.0-rc.1');
  // A marker tag for the start of 1.2 development.
  builder.createTag('v1.2.0-alpha.0');
  builder.mergeGeneratedUntil(1220);
  builder.createRelease('v1.1.0', 'release-1.1');
}

function addThirdReleaseCycle(builder: HistoryBuilder): void {
  builder.merge(namedChanges.securityFix);
  builder.backport(...namedChanges.securityBackports);
  builder.merge(...namedChanges.pickedTogether);
  builder.backport(namedChanges.combinedBackport);
  builder.merge(namedChanges.fixWithRevertedBackport);
  builder.backport(namedChanges.revertedBackport);
  builder.createRelease('v1.0.2', 'release-1.0');
  builder.createRelease('v1.1.1', 'release-1.1');
  builder.mergeInto('release-1.1', namedChanges.backportRevert);
  builder.merge(namedChanges.fixWithGap);
  builder.backport(namedChanges.gapBackport);
  builder.mergeInto('release-1.0', namedChanges.branchOnly);
  builder.createRelease('v1.0.3', 'release-1.0');
  builder.createRelease('v1.1.2', 'release-1.1');
  builder.endSupport('release-1.0');
  builder.merge(namedChanges.apiVersion, namedChanges.multiLineNote, namedChanges.removedFlag);
  builder.createTag('v1.2.0-beta.1');
  builder.commitDirectly('Regenerate the API reference', 'docs/reference.md');
  builder.merge(
    namedChanges.squashMerge,
    namedChanges.sigByOwners,
    namedChanges.sigByMention,
    namedChanges.sigUnstated,
  );
  builder.mergeGeneratedUntil(1345);
  builder.createReleaseBranch('release-1.2', 'v1.2.0-rc.1');
  builder.mergeGeneratedUntil(1360);
  builder.createRelease('v1.2.0', 'release-1.2');
}

function addFourthReleaseCycle(builder: HistoryBuilder): void {
  builder.merge(namedChanges.fixAfterLatest);
  builder.backport(namedChanges.latestBackport);
  builder.mergeGeneratedUntil(1400);
  builder.createRelease('v1.2.1', 'release-1.2', 'release-1.2', { 'CHANGELOG.md': CHANGELOG });
  builder.createRelease('v1.1.3', 'release-1.1');
  builder.merge(namedChanges.withFragments, namedChanges.unreleased);
}

/** Adds the sample's merges, branches and tags to `builder` in chronological order. */
export function buildSampleHistory(builder: HistoryBuilder): void {
  addFirstReleaseCycle(builder);
  addSecondReleaseCycle(builder);
  addThirdReleaseCycle(builder);
  addFourthReleaseCycle(builder);
}
