// Which of the operator's values are secrets.
import { unescape as decode } from 'node:querystring';
import { keysIn, secrets } from '../core/secrets.js';

const SETTING =
  /^((ARMATURE|ANTHROPIC|OPENAI|GHE)_\w+|GITHUB_(API_URL|CLIENT_SECRET|TOKEN)|GH_TOKEN|PRIVATE_KEY(_PATH)?|WEBHOOK_SECRET|APP_ID|REDIS_URL|HOST|PORT|LOG_LEVEL)$/;
const FOR_A_SECRET = /(KEY|SECRET|TOKEN)$/;
const FOR_ADDRESSES = /(URL|HOSTS?)$/;
/** One word with a long run of letters and digits, or base64 with its padding. No path, host or name looks so. */
const RANDOM = /^(?=.*\d)(?=.*[a-z])((?=.*[a-z\d]{20})[\w+-]+|[a-z\d+/]{22,}={1,2})$/i;

/** Also a key or a token that was put in the wrong variable, where an error would quote it. */
export function noteSecretsIn(variables: object): void {
  for (const [name, value] of Object.entries(variables)) {
    if (!SETTING.test(name) || typeof value !== 'string') continue;
    if (FOR_A_SECRET.test(name) || RANDOM.test(value)) secrets.add(value);
    for (const key of keysIn(value)) secrets.add(key);
    if (FOR_ADDRESSES.test(name) || /^\w+:\/\//.test(value)) for (const part of credentialsIn(value)) secrets.add(part);
  }
}

/** The secret parts of each URL in `text`: a password, or a user name that stands alone and so is a token. */
function credentialsIn(text: string): string[] {
  // A password may hold any character when nobody has encoded it. Digits before a slash are a port.
  return [...text.matchAll(/(?:^|[\s,]|:\/\/)(?![a-z]+:\/\/)(([^\s,:@/]*)(?::(?!\d+\/)([^\s,]*))?@)/gi)].flatMap(
    ([, whole = '', user = '', password]) =>
      (password ? [whole, password] : [user]).flatMap((part) => [part, decode(part)]),
  );
}
