import { capitalize } from '../../model/format.ts';

/**
 * Runs `load` until it succeeds, and shows its state at the end of `container`. After a failure it waits for the user
 * to press "Try again". `render` receives the result; if the button had the focus, `getFocusTarget` gets it afterwards.
 */
export function loadWithRetry<T>(options: {
  container: Element;
  /** Completes "Loading …", as in `the releases`. */
  subject: string;
  load: () => Promise<T>;
  render: (result: T) => void;
  getFocusTarget: () => HTMLElement | null;
}): void {
  const { container, subject, load, render, getFocusTarget } = options;
  const indicator = container.appendChild(document.createElement('div'));
  const message = indicator.appendChild(document.createElement('span'));
  const retryButton = Object.assign(document.createElement('button'), { type: 'button', textContent: 'Try again' });

  async function runAttempt(): Promise<void> {
    indicator.className = 'loading';
    message.role = 'status';
    message.textContent = `Loading ${subject}…`;
    // A disabled button would lose the focus.
    retryButton.ariaDisabled = 'true';
    try {
      const result = await load();
      // The container was replaced, so the result is stale.
      if (!indicator.isConnected) return;
      const hadFocus = document.activeElement === retryButton;
      render(result);
      indicator.remove();
      if (hadFocus) getFocusTarget()?.focus();
    } catch (error) {
      console.error(error);
      indicator.className = 'loading callout danger';
      message.role = 'alert';
      message.textContent = `${capitalize(subject)} could not be loaded. Check your connection.`;
      retryButton.ariaDisabled = null;
      if (!retryButton.isConnected) indicator.append(retryButton);
    }
  }
  retryButton.addEventListener('click', () => retryButton.ariaDisabled ?? void runAttempt());
  void runAttempt();
}
