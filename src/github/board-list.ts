import { z } from 'zod';
import type { BoardAddress } from '../core/facts.js';
import type { GitHub } from './client.js';

export type ListedBoard = BoardAddress & { title: string };

const projectSchema = z.object({ number: z.number(), title: z.string(), closed_at: z.string().nullable() });

/** An organization's open boards. */
export async function listBoards(github: GitHub, owner: string): Promise<ListedBoard[]> {
  const projects = await github.rest.list('GET /orgs/{org}/projectsV2', { org: owner }, z.array(projectSchema));
  return projects.filter(({ closed_at }) => !closed_at).map(({ number, title }) => ({ owner, number, title }));
}
