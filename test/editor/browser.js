const { chromium } = require('playwright-core');
const { findChromium } = require('../../scripts/editors');

function launchBrowser() {
  const args = ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'];
  return chromium.launch({ executablePath: findChromium(), args });
}

module.exports = { launchBrowser };
