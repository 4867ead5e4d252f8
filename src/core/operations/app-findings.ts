// Whether the App on GitHub is what this release needs.
import { codeSpan } from '../text/inert.js';
import { count, listOf } from '../views/format.js';
import { type Diagnostic, failure, ok, warning } from './findings.js';

export interface Grant {
  permissions: Record<string, string>;
  events: string[];
}

export interface Delivery {
  at: string;
  /** 0 when nothing answered. */
  code: number;
  status: string;
}

export interface Registration extends Grant {
  slug: string;
  url: string;
  /** An installation has what its owner last accepted, which can be less than the App asks for. */
  installations: (Grant & { owner: string; url: string; suspended: boolean })[];
  /** The latest ones, newest first. */
  deliveries: Delivery[];
}

const LEVELS = ['read', 'write', 'admin'];

export function appFindings(app: Registration, needed: Grant): Diagnostic[] {
  const name = codeSpan(app.slug);
  const lacking = lackOf(app, needed);
  const installations = app.installations.map(({ owner, url, suspended, ...grant }) => {
    const where = `The installation on ${codeSpan(owner)}`;
    const unaccepted = lackOf(grant, needed).permissions.filter((each) => !lacking.permissions.includes(each));
    if (suspended)
      return failure('Installation', `${where} is suspended.`, 'Unsuspend it in its settings.', { detail: url });
    return unaccepted.length > 0
      ? failure('Installation', `${where} lacks ${listOf(unaccepted)}.`, "Accept the App's new permissions there.", {
          detail: url,
        })
      : ok('Installation', `${where} is active.`);
  });
  return [
    lacking.permissions.length > 0
      ? failure(
          'Permissions',
          `${name} lacks ${listOf(lacking.permissions)}.`,
          'Grant that under "Permissions & events" in the settings of the App, then accept it in each installation.',
        )
      : ok('Permissions', `${name} has all that it needs.`),
    lacking.events.length > 0
      ? warning(
          'Events',
          `${name} does not hear ${listOf(lacking.events)}, so that waits for a sweep.`,
          'Subscribe under "Permissions & events" in the settings of the App.',
        )
      : ok('Events', `${name} hears all that it needs.`),
    ...(installations.length > 0
      ? installations
      : [
          failure('Installation', `${name} is not installed anywhere.`, 'Install it on your account or organization.', {
            detail: app.url,
          }),
        ]),
    webhookFinding(app.deliveries),
  ];
}

function lackOf(grant: Grant, needed: Grant): { permissions: string[]; events: string[] } {
  return {
    permissions: Object.entries(needed.permissions)
      .filter(([name, level]) => LEVELS.indexOf(grant.permissions[name] ?? '') < LEVELS.indexOf(level))
      .map(([name, level]) => codeSpan(`${name}: ${level}`)),
    events: needed.events.filter((event) => !grant.events.includes(event)).map(codeSpan),
  };
}

function webhookFinding(deliveries: Delivery[]): Diagnostic {
  const [latest] = deliveries;
  if (!latest) return ok('Webhooks', 'GitHub has sent none lately. Armature polls until they arrive.');
  const hasFailed = ({ code }: Delivery): boolean => code < 200 || code >= 300;
  const tally = `${deliveries.filter(hasFailed).length} of the last ${count(deliveries.length, 'delivery', 'deliveries')} failed`;
  if (!hasFailed(latest)) return ok('Webhooks', `The latest arrived at ${latest.at}, and ${tally}.`);
  const fix =
    latest.code === 401
      ? 'Make `WEBHOOK_SECRET` the same as the secret in the settings of the App.'
      : "See that the service is running, and that the App's webhook URL reaches its `/api/github/webhooks`.";
  return warning('Webhooks', `They are not arriving, so Armature has to poll: ${tally}.`, fix, {
    detail: `${latest.at}: ${latest.status}`,
  });
}
