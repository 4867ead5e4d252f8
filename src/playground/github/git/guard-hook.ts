// GitHub's reasons for turning down a pushed branch, as git's `update` hook.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

// A workflow file may be pushed without the permission if some branch already has it, byte for byte.
const HOOK = `#!/bin/sh
ref=$1 new=$3
refuse() { echo "refused $ref $1" >&2; exit 1; }

case " $QUEUED_REFS " in *" $ref "*) refuse 'protected branch hook declined' ;; esac
case $new in *[!0]*) ;; *) exit 0 ;; esac
[ -z "$MAY_CHANGE_WORKFLOWS" ] || exit 0

git log --format= --name-only -c "$new" --not --branches -- .github/workflows | while IFS= read -r path; do
  [ -n "$path" ] || continue
  blob=$(git rev-parse -q --verify "$new:$path") &&
    git for-each-ref --format='%(objectname)' refs/heads |
    while read -r tip; do git rev-parse -q --verify "$tip:$path"; done | grep -q "$blob" ||
    refuse "refusing to allow a GitHub App to create or update workflow \\\`$path\\\` without \\\`workflows\\\` permission"
done
`;

export function hooksPath(directory: string): string {
  return join(directory, 'hooks');
}

export async function installHook(directory: string): Promise<void> {
  await mkdir(hooksPath(directory), { recursive: true });
  await writeFile(join(hooksPath(directory), 'update'), HOOK, { mode: 0o755 });
}

function unpack(stream: string): string[] {
  const packets: string[] = [];
  for (let at = 0; at < stream.length; ) {
    const length = Math.max(4, Number.parseInt(stream.slice(at, at + 4), 16));
    packets.push(stream.slice(at + 4, at + length));
    at += length;
  }
  return packets;
}

function pack(packet: string): string {
  return packet ? (packet.length + 4).toString(16).padStart(4, '0') + packet : '0000';
}

/**
 * Git reports only "hook declined" for a ref, where GitHub gives the reason. This moves each reason from the hook's
 * output (side band 2) into the report (side band 1).
 */
export function withReasons(result: Buffer): Buffer {
  const text = result.toString('latin1');
  if (!text.includes('hook declined')) return result;
  const band = (mark: string): string =>
    unpack(text)
      .flatMap((packet) => (packet.startsWith(mark) ? [packet.slice(1)] : []))
      .join('');
  const reasons = new Map([...band('\x02').matchAll(/^refused (\S+) (.*)$/gm)].map(([, ref, reason]) => [ref, reason]));
  if (reasons.size === 0) return result;
  const report = unpack(band('\x01')).map((line) =>
    line.replace(/^ng (\S+) hook declined/, (whole, ref) =>
      reasons.has(ref) ? `ng ${ref} ${reasons.get(ref)}` : whole,
    ),
  );
  return Buffer.from([...report.map((line) => `\x01${pack(line)}`), ''].map(pack).join(''), 'latin1');
}
