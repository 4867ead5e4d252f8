// The service containers that a CI job starts.
import type { ServiceContainer } from '../environment.js';
import { imageName } from '../settings/environment.js';

/** By the last part of the image's name. */
const USUAL_PORTS: Record<string, number> = {
  postgres: 5432,
  postgis: 5432,
  mysql: 3306,
  mariadb: 3306,
  mongo: 27_017,
  redis: 6379,
  valkey: 6379,
  memcached: 11_211,
  rabbitmq: 5672,
};

interface WrittenService {
  image: string;
  env?: Record<string, string>;
  /** As Docker takes them: `5432`, `5433:5432` or `5432/tcp`. */
  ports?: string[];
}

/** Returns nothing for a service without a usable image or port. */
export function serviceOf(
  { image: written, env, ports = [] }: WrittenService,
  from: string,
): ServiceContainer | undefined {
  const image = imageName.safeParse(written).data;
  const [, published, inner] = /^(?:.*?(\d+):)?(\d+)(?:\/tcp)?$/.exec(ports[0] ?? '') ?? [];
  const port = inner ? Number(inner) : USUAL_PORTS[/([\w-]+)[:@][^/]*$/.exec(image?.split('@')[0] ?? '')?.[1] ?? ''];
  if (!image || !port) return undefined;
  return {
    image,
    port,
    env,
    from,
    ...(published && Number(published) !== port && { publishedPort: Number(published) }),
  };
}
