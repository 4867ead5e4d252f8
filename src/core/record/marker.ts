import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { NeedsPerson } from '../errors.js';
import type { Comment, TimelineEntry } from '../facts.js';
import { scrubbedJson } from '../secrets.js';
import { type IssueRecord, recordSchema } from './record.js';

const VERSION = 1;
export const STATUS_MARKER = '<!-- armature:state=';
const RECORD = /^<!-- armature:state=\w+ -->\r?\n<!-- armature:record=v(\d+):([\w-]+) -->/;
const MARKER = /^<!-- armature:(state=|once=\S+ -->)/;
const MAX_RECORD_BYTES = 1024 * 1024;

/** Markers count only at the very start of a comment, where no quoted text can stand. */
export function statusMarker(record: IssueRecord): string {
  // Parsing puts the keys in the schema's order, so that equal records are equal text.
  const packed = deflateRawSync(scrubbedJson(recordSchema.parse(record))).toString('base64url');
  return `${STATUS_MARKER}${record.state} -->\n<!-- armature:record=v${VERSION}:${packed} -->`;
}

/** Marks a comment that is posted at most once. */
export function onceMarker(key: string): string {
  return `<!-- armature:once=${key.replace(/[^\w.=-]|-(?=-)/g, '_')} -->`;
}

export function findOwnComment(entries: readonly TimelineEntry[], marker: string): Comment | undefined {
  return ownComments(entries, marker)[0];
}

/** The App's comments that have the marker of an earlier one. */
export function doubledComments(entries: readonly TimelineEntry[]): Comment[] {
  const marked = ownComments(entries, '<!-- armature:');
  const markers = marked.map(({ body }) => MARKER.exec(body)?.[0]);
  return marked.filter((_, at) => markers[at] !== undefined && markers.indexOf(markers[at]) < at);
}

function ownComments(entries: readonly TimelineEntry[], marker: string): Comment[] {
  return entries.filter(
    (entry): entry is Comment =>
      entry.kind === 'comment' && entry.by.kind === 'armature' && entry.body.startsWith(marker),
  );
}

/** Any writer can edit the App's comments, so a marker counts only if the App edited it last. */
export function readRecord({ body, lastEdit, url }: Comment): IssueRecord | undefined {
  const [, version, packed] = RECORD.exec(body) ?? [];
  if (!packed || (lastEdit && lastEdit.by.kind !== 'armature')) return undefined;
  if (Number(version) > VERSION) {
    throw new NeedsPerson(`${url} was written by a newer Armature (format ${version}). Upgrade this one.`);
  }
  const json = inflateRawSync(Buffer.from(packed, 'base64url'), { maxOutputLength: MAX_RECORD_BYTES });
  return recordSchema.parse(JSON.parse(json.toString()));
}

/** Marks the comment by which Armature passes a writer's command on to the item that it picked or filed. */
export function passOnMarker(commandId: string, login: string): string {
  return `${onceMarker(commandId)}\n<!-- armature:order-by=${login} -->`;
}

export function passedOnBy({ by, body, lastEdit }: Comment): string | undefined {
  if (by.kind !== 'armature' || lastEdit) return undefined;
  return /^<!-- armature:once=\S+ -->\n<!-- armature:order-by=([\w-]+) -->/.exec(body)?.[1];
}
