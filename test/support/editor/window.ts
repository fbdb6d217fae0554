import { _electron } from 'playwright-core';
import type { Profile } from './profile';
import { serveToBrowser } from './server';

export interface WindowOptions {
  /** Opens the workspace in Restricted Mode. */
  restricted?: boolean;
  viewport?: { width: number; height: number };
  deviceScaleFactor?: number;
}

/** A window on the profile's workspace, as a Playwright page. */
export async function openWindow(profile: Profile, options: WindowOptions) {
  const { restricted, viewport = { width: 1400, height: 900 }, deviceScaleFactor = 1 } = options;
  const flags = restricted ? [] : ['--disable-workspace-trust'];
  if (restricted) profile.configure({ 'security.workspace.trust.startupPrompt': 'never' });

  if (profile.editor.kind === 'server') {
    const served = await serveToBrowser(profile, flags, { viewport, deviceScaleFactor });
    await served.page.goto(served.url(), { timeout: 120_000 });
    return served;
  }
  const application = await _electron.launch({
    executablePath: profile.editor.executable,
    args: [
      ...profile.args,
      ...flags,
      '--no-sandbox',
      '--skip-welcome',
      `--force-device-scale-factor=${deviceScaleFactor}`,
      profile.workspace,
    ],
    env: profile.env,
  });
  const page = await application.firstWindow();
  await page.setViewportSize(viewport);
  return { page, close: () => application.close() };
}
