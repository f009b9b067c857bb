import { getSeriesNames } from '../../history/releases/presence-events.ts';
import { resolveVersion } from '../../history/releases/resolve-version.ts';
import { parseFixData, type FixData } from '../../site/templates/change/am-i-fixed.ts';
import { renderFixStatus } from '../../site/templates/change/fix-status.ts';
import { markup } from '../../site/templates/markup.ts';
import { renderPackageSelect, renderReleaseOptions } from '../../site/templates/upgrade-picker.ts';
import { loadWithRetry } from '../loading/load-with-retry.ts';
import { getPackageSelect } from '../upgrade/fill-picker.ts';
import { loadSite, type LoadedSite } from '../upgrade/load-history.ts';

function mountVersionControls(body: HTMLElement, site: LoadedSite, data: FixData): void {
  const { index, project, releases } = site;
  const seriesNames = new Set(
    [...data.fixes, ...data.possibleEquivalents].flatMap((fix) => [...getSeriesNames(index, fix)]),
  );
  const packages = project.packages.filter(({ series }) => seriesNames.has(series));
  body.innerHTML = markup`
    <div class="controls">
      ${renderPackageSelect(packages)}
      <label>Your version<select data-version></select></label>
      <label>Or type it<input size="16" maxlength="250" autocomplete="off" autocapitalize="off" spellcheck="false"></label>
    </div>
    <div role="status"></div>`.html;
  const [packageSelect, versionInput] = [getPackageSelect(body), body.querySelector('input')];
  const [versionSelect, status] = [body.querySelector<HTMLSelectElement>('[data-version]'), body.lastElementChild];
  if (!versionSelect || !versionInput || !status) return;
  const getSeries = (): string => packageSelect?.value ?? packages[0]?.series ?? '';
  const fillVersions = (): void => {
    const options = renderReleaseOptions(index.getSeriesLines(getSeries()));
    versionSelect.innerHTML = markup`<option value="">Choose…</option>${options}`.html;
  };
  fillVersions();

  const showStatus = ({ target, type }: Event): void => {
    if (target === packageSelect) fillVersions();
    if (target !== versionInput) versionInput.value = '';
    const input = versionInput.value.trim();
    const release = index.release(
      target === versionInput ? (resolveVersion(input, releases, getSeries()) ?? null) : versionSelect.value,
    );
    versionSelect.value = release?.tag ?? '';
    // An incomplete version is no error while the user is typing.
    const error = input && type === 'change' && markup`<p class="callout warning">There is no release ${input}.</p>`;
    const html = markup`${release ? renderFixStatus(site, release, data) : error}`.html;
    // Replacing the answer on blur would cancel a click on its link.
    if (type === 'input' || target !== versionInput || !release) status.innerHTML = html;
  };
  body.addEventListener('change', showStatus);
  versionInput.addEventListener('input', showStatus);
}

/** Mounts the version controls and fix status in the "Am I fixed?" `details` element. */
export default function mountAmIFixed(details: HTMLElement): void {
  const body = details.appendChild(document.createElement('div'));
  loadWithRetry({
    container: body,
    subject: 'the releases',
    load: loadSite,
    render: (site) => mountVersionControls(body, site, parseFixData(details.dataset)),
    getFocusTarget: () => body.querySelector('select'),
  });
}
