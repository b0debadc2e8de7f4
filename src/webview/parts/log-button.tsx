import { speakerOf } from '../../model/remark-words.js';
import type { Call } from '../../model/state.js';
import { ask } from '../host.js';
import { Button } from './button.js';

export function LogButton({ call }: { call: Call }) {
  return (
    <Button
      look="link"
      label={`Log of the ${speakerOf(call.role)}, call ${call.id + 1}`}
      onPress={() => ask({ type: 'open-log', call: call.id })}
    >
      Log
    </Button>
  );
}
