import { trustedBaseOf } from '../../model/state.js';
import { decodeText } from '../../store/text.js';
import type { Run } from '../run.js';

/** Where the three forges look, in any letter case. A folder of several templates has no default, except on GitLab. */
const TEMPLATE =
  /^((\.(github|gitea|forgejo)|docs)\/)?pull_request_template(\.md|\.txt)?$|^\.gitlab\/merge_request_templates\/default\.md$/i;
const FOLDERS = ['.github/', '.gitea/', '.forgejo/', '.gitlab/merge_request_templates/', '.', 'docs/'];

/** The repository's template for pull requests as the base has it, so that the change cannot write its own. */
export async function templateOf(run: Run): Promise<string | undefined> {
  const { tree } = trustedBaseOf(run.state);
  const paths = await run.repository.git.list(['ls-tree', '-z', '--full-tree', '--name-only', tree, '--', ...FOLDERS]);
  const path = paths
    .filter((it) => TEMPLATE.test(it))
    .sort((a, b) => Number(a.startsWith('docs/')) - Number(b.startsWith('docs/')))[0];
  const bytes = path === undefined ? undefined : await run.trustedFile(path);
  return bytes && decodeText(bytes, path ?? '');
}
