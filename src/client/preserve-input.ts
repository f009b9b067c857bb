type Control = HTMLInputElement | HTMLSelectElement;

/** Returns the value or checked state of `control`, or null if it is empty. */
function getControlState(control: Control): { value: string } | { checked: true } | null {
  const { value } = control;
  if (control instanceof HTMLSelectElement) return control.selectedIndex > 0 ? { value } : null;
  if (control.type === 'checkbox') return control.checked ? { checked: true } : null;
  return value === '' ? null : { value };
}

/**
 * Calls `mount`, which initializes the controls from the URL, then reapplies any input entered while the widget was
 * loading. Controls need `autocomplete="off"`, or values restored by the browser would be treated as user input.
 */
export function mountPreservingInput(element: HTMLElement, mount: (element: HTMLElement) => unknown): void {
  const controls = [...element.querySelectorAll<Control>('input, select')];
  const states = controls.map(getControlState);
  mount(element);
  for (const [index, control] of controls.entries()) {
    if (states[index]) Object.assign(control, states[index]).dispatchEvent(new Event('input', { bubbles: true }));
  }
}
