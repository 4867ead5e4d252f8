import { type Manifest, readManifest } from '../config/app-manifest.js';
import { CALLBACK_PATH } from '../dashboard/viewers.js';

/** GitHub allows no longer name for an App. */
const MAX_NAME_LENGTH = 34;
/** GitHub wants an address even for a webhook that is off, and refuses one that it could not reach. */
const NOWHERE = 'https://example.com/';

export interface Addresses {
  publicUrl: string;
  /** Missing when GitHub cannot reach the service. */
  webhookUrl?: string;
  /** Where GitHub sends the browser with the new App's code, and after an installation. */
  createdUrl: string;
  installedUrl: string;
}

export function manifestFor(organization: string, addresses: Addresses): Manifest {
  const { publicUrl, webhookUrl, createdUrl, installedUrl } = addresses;
  const app = readManifest();
  return {
    ...app,
    // No two Apps on GitHub share a name.
    name: `${app.name} ${organization}`.slice(0, MAX_NAME_LENGTH),
    url: publicUrl,
    hook_attributes: { url: webhookUrl ?? NOWHERE, active: webhookUrl !== undefined },
    redirect_url: createdUrl,
    setup_url: installedUrl,
    callback_urls: [publicUrl + CALLBACK_PATH],
  };
}
