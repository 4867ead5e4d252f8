// The sandbox providers with the real gateway behind them, as the service wires them.
import { Gateway, type GatewayOptions } from '../../src/gateway/gateway.js';
import { Registries } from '../../src/gateway/packages/registries.js';
import * as docker from '../../src/sandbox/docker/provider.js';
import * as plain from '../../src/sandbox/process.js';

export type DockerSandboxOptions = GatewayOptions & Omit<docker.DockerSandboxOptions, 'openGateway'>;

export class DockerSandboxProvider extends docker.DockerSandboxProvider {
  constructor({ registries = new Registries(), ...options }: DockerSandboxOptions) {
    super({ ...options, openGateway: (spec) => new Gateway(spec, { ...options, registries }) });
  }
}

export class ProcessSandboxProvider extends plain.ProcessSandboxProvider {
  constructor(options: GatewayOptions) {
    super((spec) => new Gateway(spec, options));
  }
}
