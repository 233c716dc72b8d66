import page from 'virtual:report-page';
import type { Stability } from '../../analysis/index.ts';
import type { Results } from '../../formats/write/results.ts';
import { takeSnapshot } from './take-snapshot.ts';

/** The user's words enter the file only as JSON in which no tag can start. */
export async function reportHtml(results: Results, stability?: Stability): Promise<string> {
  const snapshot = await takeSnapshot(results, stability);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="connect-src 'none'; img-src data:; form-action 'none'">
<link rel="icon" href="data:,">
<title>Topic model report</title>
<style>${page.style}</style>
</head>
<body>
<noscript>This report needs JavaScript. It works offline and sends nothing anywhere.</noscript>
<div id="report"></div>
<script type="application/json" id="data">${JSON.stringify(snapshot).replaceAll('<', '\\u003c')}</script>
<script>${page.script}</script>
<!-- The script above includes these packages.

${page.licenses}
-->
</body>
</html>
`;
}
