// Prints the table of bench.html.

import { launch, Tab } from "./browser.mjs";

const browser = await launch();
const { page } = await Tab.open(await browser.user(), `${browser.site}bench.html`);
await page.waitForFunction(() => document.title.endsWith("done"), null, { timeout: 0 });
console.log(await page.innerText("table"));
await browser.close();
