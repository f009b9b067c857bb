import { getDefaultUpgrade } from '../../history/upgrade/upgrade-path.ts';
import { loadWithRetry } from '../loading/load-with-retry.ts';
import { fillPicker, getPackageSelect, getTagSelects } from '../upgrade/fill-picker.ts';
import { loadSite, type SlimIndex } from '../upgrade/load-history.ts';

/** Loads all releases of the selected package into an upgrade picker, and follows changes of the package. */
export default function mountPicker(form: HTMLElement): void {
  const packageSelect = getPackageSelect(form);
  function updateOptions(index: SlimIndex, hasNewPackage: boolean): void {
    const [from = '', to = ''] = getTagSelects(form).map(({ value }) => value);
    const series = hasNewPackage ? packageSelect?.value : undefined;
    const isOtherPackage = series !== undefined && series !== index.release(to)?.series;
    const upgrade = (isOtherPackage ? getDefaultUpgrade(index, series) : null) ?? { from, to };
    fillPicker(form, index, upgrade.from, upgrade.to);
  }
  loadWithRetry({
    container: form,
    subject: 'the other releases',
    load: loadSite,
    render({ index }): void {
      packageSelect?.addEventListener('change', () => updateOptions(index, true));
      // The user may have chosen a package while the releases were loading.
      updateOptions(index, (packageSelect?.selectedIndex ?? 0) > 0);
    },
    getFocusTarget: () => form.querySelector('select'),
  });
}
