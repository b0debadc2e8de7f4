import * as z from 'zod';
import type { CheckState } from '../../model/forge.js';
import { unless } from '../errors.js';
import type { Check } from '../forge.js';
import { commitId, parsed, prose } from '../replies.js';
import type { Client } from './client.js';

const pipelineSchema = z.object({
  head_pipeline: z.object({ id: z.number(), project_id: z.int(), sha: commitId }).nullish(),
});

const statusSchema = z.object({
  id: z.number(),
  name: z.string(),
  status: z.string(),
  allow_failure: z.boolean().optional(),
  description: prose,
  target_url: prose,
  pipeline_id: z.number().optional(),
});

const STATES: Record<string, CheckState> = { success: 'passed', skipped: 'passed', failed: 'failed' };

/** The pipeline may run in a fork, or on a merge that GitLab made. Its statuses are its jobs and those of outside services. */
export async function checksOf({ api, project }: Client, number: number): Promise<Check[]> {
  const { head_pipeline: pipeline } = parsed(pipelineSchema, await api.MergeRequests.show(project, number));
  if (!pipeline) return [];
  const statuses = parsed(z.array(statusSchema), await api.Commits.allStatuses(pipeline.project_id, pipeline.sha));
  return statuses
    .filter(({ allow_failure, pipeline_id = pipeline.id }) => !allow_failure && pipeline_id === pipeline.id)
    .map(({ id, name, status, description, target_url }) => ({
      name,
      state: STATES[status] ?? 'pending',
      url: target_url || undefined,
      commit: pipeline.sha,
      async log() {
        const log = await unless(['NOT_FOUND', 'FORBIDDEN'], api.Jobs.showLog(pipeline.project_id, id));
        return parsed(prose, log) || description;
      },
    }));
}
