import type { Setting } from '../../model/actions.js';
import { ask } from '../host.js';
import { Button } from '../parts/button.js';

const BUTTONS: Record<Setting, { text: string; icon: string; hint: string }> = {
  agents: { text: 'Switch agents…', icon: 'hubot', hint: 'Choose other agents, and go on with them' },
  gates: { text: 'Change the gates…', icon: 'beaker', hint: 'If a command is wrong, change it and go on' },
  limits: { text: 'Change the limits…', icon: 'settings-gear', hint: 'Raise the limit in Settings, then resume' },
};

/** Leads to the setting that stands in a run's way. */
export function SettingButton({ setting }: { setting: Setting }) {
  const { text, icon, hint } = BUTTONS[setting];
  return (
    <Button icon={icon} hint={hint} onPress={() => ask({ type: 'change-setting', setting })}>
      {text}
    </Button>
  );
}
