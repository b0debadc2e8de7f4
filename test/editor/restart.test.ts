import { until } from '../support/project.js';
import { runRow } from './support/editor.js';
import { useEditor } from './support/session.js';

describe('after a restart of the machine', function () {
  const session = useEditor(this);

  it('offers to resume the run that was interrupted', async () => {
    const { editor, project } = session;
    project.script({ builder: [{ until: 'never' }, { write: { 'motto.txt': 'slow\n' } }] });
    const { child, done } = project.start(['run', 'Add a motto', '--feature', 'motto', '--no-merge', '--test-cmd', '']);
    await until(() => project.calls().length > 0, 'the builder works');
    child.kill('SIGKILL');
    await done;

    await editor.reload();
    await editor.pressInNotification('perhaps by a restart', 'Resume');
    await editor.showRuns();
    await editor.treeItem(runRow('motto/1', 'ready to accept')).waitFor();
  });
});
