import { sendByKey } from '../../archive/deployment.js';
import type { Delivery } from '../../archive/reviewer.js';
import { messageOf } from '../../errors.js';
import type { Log } from '../../log/log.js';
import { HttpError } from '../../server/http.js';
import { reviewRecord } from '../../task/review.js';

/** A review goes to `posts`, and so reaches `scored`, the totals and every archive as an edit does. */
export function throughLog(log: Log, postsTopic: string): Delivery {
  return (post, reviews) =>
    sendByKey(log, postsTopic, [reviewRecord(post, reviews)]).catch((error: unknown) => {
      throw new HttpError(503, `The review could not be written to ${postsTopic}: ${messageOf(error)}`);
    });
}
