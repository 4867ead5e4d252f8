export const DOCUMENTATION = 'https://docs.github.com/rest';

export interface ValidationError {
  resource: string;
  code: string;
  field?: string;
  message?: string;
}

/** A request that GitHub would turn down. REST and GraphQL each render it in their own way. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: ValidationError[],
  ) {
    super(message);
  }
}

export function notFound(message = 'Not Found'): never {
  throw new Refusal(404, message);
}

export function unprocessable(message: string): never {
  throw new Refusal(422, message);
}

export function invalid(error: ValidationError): never {
  throw new Refusal(422, 'Validation Failed', [error]);
}
