import type { SiteSettings } from '../site/settings.ts';
import { startContentBuild, type ContentBuild } from './content-build.ts';
import type { IntegrationSetup } from './setup.ts';

/** The state that the hooks share, from one load of Astro's configuration to the next. */
export class SiteSession {
  readonly setup: IntegrationSetup;
  settings: SiteSettings;
  /** Resolves when the dev server's search index is written. */
  searchIndex: Promise<void> = Promise.resolve();
  private currentBuild: ContentBuild | undefined;

  constructor(setup: IntegrationSetup, settings: SiteSettings) {
    this.setup = setup;
    this.settings = settings;
    this.currentBuild = setup.runningBuild;
  }

  /** Starts the build script unless it has been started. */
  getBuild(): ContentBuild {
    return (this.currentBuild ??= startContentBuild(this.setup.job, this.setup.reporter));
  }

  /** Stops the build script. The next `getBuild` starts it again. */
  stopBuild(): void {
    this.currentBuild?.stop();
    this.currentBuild = undefined;
  }
}
