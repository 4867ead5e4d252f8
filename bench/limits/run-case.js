// Runs one case at one size. Its input is made before the clock starts, and counts towards the peak.
import { CASES } from './cases.js';

const [name, size] = process.argv.slice(2);
const { isRefused, close } = await CASES[name].prepare(Number(size));
try {
  const startedAt = performance.now();
  const refused = await isRefused();
  const ms = performance.now() - startedAt;
  console.log(JSON.stringify({ ms, peakMb: (process.resourceUsage().maxRSS * 1024) / 1e6, refused }));
} finally {
  await close?.();
}
