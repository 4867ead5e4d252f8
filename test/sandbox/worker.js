// A worker for tests to kill: it opens one box, runs a script in it and prints what that prints.
import { register } from 'node:module';

register('./typescript-hooks.js', import.meta.url);
const { Gateway } = await import('../../src/gateway/gateway.js');
const { DockerSandboxProvider } = await import('../../src/sandbox/docker/provider.js');
const { ProcessSandboxProvider } = await import('../../src/sandbox/process.js');

const [kind, script, labels] = process.argv.slice(2);
const log = { child: () => console };
const openGateway = (spec) => new Gateway(spec, { log });
const options = { log, openGateway, baseImage: process.env.ARMATURE_BASE_IMAGE };
const sandbox = kind === 'docker' ? new DockerSandboxProvider(options) : new ProcessSandboxProvider(openGateway);
const box = await sandbox.open({ labels: JSON.parse(labels), repositories: {} });
await box.run(['sh', '-c', script], { onOutput: (chunk) => process.stdout.write(chunk) });
