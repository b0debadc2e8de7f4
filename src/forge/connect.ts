import type { Address } from './address.js';
import type { Forge } from './forge.js';
import type { Token } from './token.js';

/** Only the client library of this kind of forge is loaded. `signal` ends its requests and their pauses. */
export async function connect(address: Address, token: Token, signal?: AbortSignal): Promise<Forge> {
  switch (address.kind) {
    case 'github':
      return (await import('./github/github.js')).gitHub(address, token, signal);
    case 'gitlab':
      return (await import('./gitlab/gitlab.js')).gitLab(address, token, signal);
    case 'gitea':
      return (await import('./gitea/gitea.js')).gitea(address, token, signal);
  }
}
