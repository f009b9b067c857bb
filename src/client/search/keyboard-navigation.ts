/** ArrowUp and ArrowDown move focus between `input` and the results. Typing on a result refocuses `input`. */
export function addKeyboardNavigation(root: HTMLElement, input: HTMLInputElement): void {
  root.addEventListener('keydown', (event) => {
    const focusTargets = [input, ...root.querySelectorAll<HTMLElement>('ol a, .more:not([hidden])')];
    const focusIndex = focusTargets.indexOf(event.target as HTMLElement);
    if (focusIndex < 0 || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      event.preventDefault();
      focusTargets[focusIndex + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
    } else if (focusIndex > 0 && /^(?:[^\s/]|Backspace)$/u.test(event.key)) {
      input.focus();
    }
  });
}
