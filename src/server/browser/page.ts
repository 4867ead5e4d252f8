// The pages work without this. It keeps them up to date, and lets j and k walk a list.
// A page polls instead of holding a stream open, since that works through any tunnel and checks access each time.
const REFRESH_MS = 1500;

const main = document.querySelector('main');
const offline = document.getElementById('offline');
let etag = '';

async function refresh(shown: HTMLElement): Promise<void> {
  const response = await fetch(location.href, { headers: { accept: 'text/html', 'if-none-match': etag } });
  if (response.status === 401) return location.reload();
  if (response.status === 304) return;
  const next = new DOMParser().parseFromString(await response.text(), 'text/html');
  const fresh = next.querySelector('main[data-live]');
  if (!fresh) throw new Error(`The service answered ${response.status}`);
  etag = response.headers.get('etag') ?? '';
  document.title = next.title;
  morph(shown, fresh);
}

/** Changes only what differs, so that focus, scrolling and half-typed text stay as they are. */
function morph(shown: ChildNode, fresh: ChildNode): void {
  if (shown.isEqualNode(fresh)) return;
  if (!(shown instanceof Element && fresh instanceof Element) || shown.tagName !== fresh.tagName) {
    shown.replaceWith(fresh);
    return;
  }
  for (const name of shown.getAttributeNames()) if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  const [before, after] = [[...shown.childNodes], [...fresh.childNodes]];
  for (const surplus of before.slice(after.length)) surplus.remove();
  for (const [at, child] of after.entries()) {
    const old = before[at];
    if (old) morph(old, child);
    else shown.append(child);
  }
}

/** Setup's last page waits for the service that takes its place. */
async function leaveWhenReady(next: string): Promise<void> {
  if ((await fetch('/readyz').catch(() => undefined))?.ok) location.assign(next);
}

async function repeat(step: () => Promise<void>): Promise<never> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    if (document.hidden) continue;
    const answered = await step().then(
      () => true,
      () => false,
    );
    offline?.toggleAttribute('hidden', answered);
  }
}

const onward = document.querySelector<HTMLAnchorElement>('a[data-when-ready]');
if (onward) void repeat(() => leaveWhenReady(onward.href));
if (main?.hasAttribute('data-live')) void repeat(() => refresh(main));

document.addEventListener('keydown', ({ key, target, ctrlKey, metaKey, altKey }) => {
  const step = { j: 1, k: -1 }[key];
  if (!step || ctrlKey || metaKey || altKey || (target instanceof Element && target.matches('input, textarea, select')))
    return;
  const links = [...document.querySelectorAll<HTMLElement>('a.title')];
  links[Math.max(0, links.findIndex((link) => link.matches(':focus')) + step)]?.focus();
});
