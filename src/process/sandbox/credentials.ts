// What confined code cannot read. Tokens for package registries and passwords of local databases are not here: tests and
// installs need those.
import type { Location } from './homes.js';

export interface Credentials {
  locations: readonly Location[];
  variables?: RegExp;
}

export const SSH_AGENT: Credentials = {
  locations: ['$SSH_AUTH_SOCK', '$XDG_RUNTIME_DIR/ssh-agent.socket', '$XDG_RUNTIME_DIR/openssh_agent'],
  variables: /^SSH_(AUTH_SOCK|AGENT_PID)$/,
};

/** What ssh needs, besides its agent, to fetch a private dependency. */
export const SSH_SETTINGS: Location[] = ['~/.ssh/config', '~/.ssh/known_hosts'];

export const KEYS: Credentials = {
  locations: [
    ...['~/.ssh', '~/.gnupg', '$GNUPGHOME', '~/.password-store', '~/.1password'],
    ...['$XDG_RUNTIME_DIR/gnupg', '$XDG_RUNTIME_DIR/gcr', '$XDG_RUNTIME_DIR/keyring/ssh'],
  ],
  variables: /^(GPG_AGENT_INFO|SSH_ASKPASS|(SSH|GPG)_PRIVATE_KEY)$/,
};

export const FORGES: Credentials = {
  locations: [
    ...['~/.git-credentials', '~/.config/git/credentials', '~/.git-credential-cache', '~/.cache/git/credential'],
    ...['~/.netrc', '$NETRC', '~/.config/gh', '$GH_CONFIG_DIR', '~/.config/hub', '~/.config/tea', '~/.gcm'],
    ...['~/.config/glab-cli', '$GLAB_CONFIG_DIR', '~/Library/Application Support/glab-cli'],
    // Through this socket, git gets the editor's sign-in.
    '$VSCODE_GIT_IPC_HANDLE',
  ],
  variables:
    /^((?!COPILOT_)(\w+_)?(GH|GITHUB|GITLAB|GL|GLAB|GITEA|FORGEJO|BITBUCKET)_(\w+_)?(TOKEN|PAT|PASSWORD)|CI_JOB_TOKEN|CI_REPOSITORY_URL|ACTIONS_\w*TOKEN|GIT_ASKPASS|VSCODE_GIT_\w+)$/i,
};

const CLOUD_VENDOR =
  'AWS|AZURE|ARM|GOOGLE|GCP|GCLOUD|CLOUDSDK|FIREBASE|CLOUDFLARE|CF|DIGITALOCEAN|HCLOUD|LINODE|OCI|HEROKU|VERCEL|NETLIFY|FLY|RAILWAY|PULUMI|TF|VAULT|OP';

export const CLOUDS: Credentials = {
  locations: [
    ...['~/.aws', '$AWS_SHARED_CREDENTIALS_FILE', '$AWS_WEB_IDENTITY_TOKEN_FILE', '~/.azure', '$AZURE_CONFIG_DIR'],
    ...['~/.config/gcloud', '$CLOUDSDK_CONFIG', '$GOOGLE_APPLICATION_CREDENTIALS', '~/.kube', '$KUBECONFIG', '~/.oci'],
    ...['~/.docker', '~/.terraform.d/credentials.tfrc.json', '~/.vault-token', '~/.pulumi/credentials.json'],
    ...['~/.config/doctl', '~/.config/hcloud', '~/.config/op', '~/.config/rclone', '~/.fly/config.yml', '~/.s3cfg'],
    ...['~/.config/.wrangler', '~/.config/netlify', '~/.local/share/com.vercel.cli', '~/.cache/huggingface/token'],
  ],
  variables: new RegExp(
    `^((${CLOUD_VENDOR})_\\w*(KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS|SESSION)\\w*|KUBECONFIG)$`,
    'i',
  ),
};

/** What tests that start containers need from `~/.docker`. */
export const DOCKER_PARTS: Location[] = ['bin', 'cli-plugins', 'contexts', 'desktop', 'run'].map(
  (it) => `~/.docker/${it}`,
);

/** The desktop's store of passwords, in which forge tools and agents keep their sign-ins. */
export const KEYRING: Credentials = {
  locations: ['~/.local/share/keyrings', '$XDG_RUNTIME_DIR/bus', '$XDG_RUNTIME_DIR/keyring'],
  variables: /^DBUS_SESSION_BUS_ADDRESS$/,
};

const MODEL_VENDOR =
  'ANTHROPIC|CLAUDE|OPENAI|CODEX|GEMINI|GOOGLE|AZURE|COPILOT|CURSOR|OPENCODE|OPENROUTER|MISTRAL|GROQ|XAI|DEEPSEEK|CEREBRAS|TOGETHER|FIREWORKS|MOONSHOT|KIMI|MINIMAX|ZAI|AI_GATEWAY|HF';

/** Each agent's own files and variables are named by its adapter. */
export const MODELS: Credentials = {
  locations: [],
  variables: new RegExp(`^((${MODEL_VENDOR})_(\\w+_)?(API_KEY|TOKEN)|AWS_BEARER_TOKEN_BEDROCK)$`, 'i'),
};
