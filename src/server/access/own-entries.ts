// What a limited caller may see and change of the workspace. A kind that is not named here is closed to them.
import { InputError, RefusedError } from '../../errors.js';
import { DEFAULT_NAME } from '../../runtime/webhooks/destination.js';
import { webhookNames } from '../../topics/alert-rules.js';
import { queryOf } from '../../topics/compile-topics.js';
import { isWithin } from '../../topics/narrower.js';
import type { RuleSpec } from '../../topics/spec.js';
import type { Edit } from '../../workspace/change.js';
import type { Decisions } from '../../workspace/decisions.js';
import { MODEL } from '../../workspace/model.js';
import { NOTE } from '../../workspace/note.js';
import { type Grant, isLimited, KEY, PERSON } from '../../workspace/people.js';
import { ASPECT, RULE, TOPIC } from '../../workspace/setup.js';
import type { Sight } from '../../workspace/sight.js';
import { topicsOfView, VIEW } from '../../workspace/view.js';

const isGrantWithin = (grant: Grant, sight: Sight): boolean =>
  isLimited(grant) &&
  (grant.topics ?? []).every((id) => sight.has(id)) &&
  (grant.groups ?? []).every((group) => sight.hasGroup(group));

const IS_OWN: Record<string, (entry: Edit, sight: Sight) => boolean> = {
  [MODEL.name]: () => true,
  [TOPIC.name]: ({ id }, sight) => sight.has(id),
  [RULE.name]: ({ value }, sight) => RULE.check(value).topics?.every((id) => sight.has(id)) ?? false,
  [VIEW.name]: ({ value }, sight) => {
    const topics = topicsOfView(VIEW.check(value));
    return topics.length > 0 && topics.every((id) => sight.has(id));
  },
  [NOTE.name]: ({ value }, sight) => sight.has(NOTE.check(value).topic ?? ''),
  [KEY.name]: ({ value }, sight) => isGrantWithin(value as Grant, sight),
  [PERSON.name]: ({ value }, sight) => isGrantWithin(value as Grant, sight),
};

export const isSeen = (entry: Edit, sight: Sight | undefined): boolean =>
  !sight || (IS_OWN[entry.kind]?.(entry, sight) ?? false);

/** The aspects in force for every topic make their figures too, so they may read those, though not their history. */
export const isReadable = (entry: Edit, sight: Sight | undefined): boolean =>
  isSeen(entry, sight) || (entry.kind === ASPECT.name && !entry.retired);

export const notified = ({ value }: Edit): string[] =>
  webhookNames((value as RuleSpec).notify, (problem) => {
    throw new InputError(problem);
  });

/** Webhooks are often named for a client, so a limited caller knows only those that their own topics and rules use. */
export function destinationsIn(decisions: Decisions, sight?: Sight): Set<string> {
  const own = [...decisions.withRetired(TOPIC), ...decisions.withRetired(RULE)].filter((entry) => isSeen(entry, sight));
  return new Set([DEFAULT_NAME, ...own.flatMap(notified)]);
}

const forbidden = (message: string): RefusedError => new RefusedError('forbidden', message);

/** A name that is taken would tell of another's topic, and a group decides who sees one. */
function checkOwnTopic(decisions: Decisions, { id, value, retired }: Edit, sight: Sight): void {
  const [before, after] = [decisions.get(TOPIC, id), TOPIC.check(value)];
  if (retired) {
    if (sight.hasGroup(before?.group)) return;
    throw forbidden('Only someone with its whole group, or with all topics, may retire a topic.');
  }
  if (!before || before.name !== after.name || before.group !== after.group)
    throw forbidden('Only someone with all topics may add, restore, rename or group one.');
  // Threads show what an own account writes, though it is in no topic.
  if (after.own_accounts?.some((account) => !before.own_accounts?.includes(account)))
    throw forbidden('Only someone with all topics may name an own account.');
  if (!isWithin(queryOf(after), queryOf(before)))
    throw forbidden('You may narrow this topic, but only someone with all topics may make it match other posts.');
}

/** Gives the edits back, or throws if they reach beyond the caller's topics. */
export function checkOwn(decisions: Decisions, edits: Edit[], sight: Sight | undefined): Edit[] {
  if (!sight) return edits;
  const destinations = destinationsIn(decisions, sight);
  for (const edit of edits) {
    if (edit.kind === TOPIC.name) checkOwnTopic(decisions, edit, sight);
    if (!isSeen(edit, sight)) throw forbidden(`This ${edit.kind} would reach beyond your topics.`);
    if (!notified(edit).every((name) => destinations.has(name)))
      throw forbidden('Only someone with all topics may give yours a new destination.');
  }
  return edits;
}
