import type { z } from 'zod';
import type { Parameters } from '../api/parameters.js';

/** One method of one route. */
export interface Operation {
  about: string;
  takes?: Parameters;
  body?: z.ZodType;
  /** In JSON. */
  answer?: z.ZodType;
  /** The media types that it may answer in besides. */
  types?: string[];
  /** Of success. By default, 200. */
  statuses?: number[];
}
