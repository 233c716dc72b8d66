import { Driver, Options, ServiceBuilder } from 'selenium-webdriver/firefox.js';
import { findFirefox, findGeckodriver, lavapipeVariables } from '../programs.ts';

const WEBGPU_PREFERENCES = {
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
};

const OFFLINE_PREFERENCES = {
  // The tests' server is named by its address, so a service that is missing from this list still finds no host.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'toolkit.telemetry.enabled': false,
};

/** Headless Firefox with WebGPU on lavapipe. Given both programs' paths, Selenium downloads nothing. */
export async function launchFirefox() {
  const options = new Options().setBinary(findFirefox()).addArguments('-headless');
  for (const [name, value] of Object.entries({ ...WEBGPU_PREFERENCES, ...OFFLINE_PREFERENCES }))
    options.setPreference(name, value);
  const service = new ServiceBuilder(findGeckodriver()).setEnvironment({
    ...process.env,
    ...lavapipeVariables(),
    // Lets geckodriver's own preferences turn off Remote Settings in a release build.
    MOZ_REMOTE_SETTINGS_DEVTOOLS: '1',
  });
  const browser = Driver.createSession(options, service.build());
  await browser.manage().setTimeouts({ script: 170_000 });
  return browser;
}
