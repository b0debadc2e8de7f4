import { Halt, type OutcomeCode } from '../model/outcome.js';
import type { Answer, Question } from '../model/question.js';
import type { Run } from './run.js';

interface Asking {
  /** Only the user can answer it. */
  evenWithYes?: boolean;
  code?: OutcomeCode;
}

/** The user's answer. Until there is one, the work that asks is paused; it starts again when the answer comes. */
export function answerOrPause(
  run: Run,
  question: Question,
  { evenWithYes = false, code = 'QUESTION' }: Asking = {},
): Answer {
  const known = run.state.questions.find(({ id }) => id === question.id);
  if (known?.answer) return known.answer;
  if (!known) run.record({ type: 'asked', question });
  if (run.state.settings.yes && !evenWithYes) {
    const answer = { choice: question.recommended };
    run.record({ type: 'answered', question: question.id, answer });
    return answer;
  }
  run.shared.asked.add(question.id);
  throw new Halt('PAUSED', code, question.text);
}

/** For an answer that ends the run: a resume asks the question again. */
export function giveUp(run: Run, question: string, halt: Halt): Halt {
  run.record({ type: 'withdrawn', question });
  return halt;
}

export const isPause = (error: unknown): boolean => error instanceof Halt && error.outcome.verdict === 'PAUSED';
