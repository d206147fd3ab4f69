// All decisions as one file. It is a topics file too, whose `workspace:` key holds the entries, one line of JSON each.

import { hash } from 'node:crypto';
import { stringify } from 'yaml';
import { asciiJson } from '../formats/json.js';
import { checkTopicsFile, parseTopicsYaml } from '../topics/topics-file.js';
import { type Edit, type Entry, OPERATOR, retire } from './change.js';
import { checkVersion, isEdit, WORKSPACE_VERSION } from './change-records.js';
import { Decisions } from './decisions.js';
import { checked } from './kinds.js';
import { ACCESS_KINDS } from './people.js';
import { ADOPTER, DELETED_POST, deletedPostId, REVIEW, type ReviewValue } from './review.js';
import { specOf, TOPIC } from './setup.js';
import { handedOver, twinsIn } from './twins.js';

/** A topics file takes double quotes for a phrase's, and older libraries take a bare `no` for false. */
const STYLE = { defaultStringType: 'QUOTE_SINGLE', defaultKeyType: 'PLAIN', compat: 'yaml-1.1', lineWidth: 0 } as const;

const digestOf = (lines: string[]): string => hash('sha256', lines.join('\n'));

export function topicsFileOf(decisions: Decisions): string {
  const { topics, ...shared } = specOf(decisions);
  const oneLine = topics.map((topic) => ({ ...topic, query: topic.query.replace(/[\p{Cc}\u2028\u2029]/gu, ' ') }));
  const sections = Object.entries(shared).filter(([, section]) => Object.keys(section).length > 0);
  return stringify({ version: 1, topics: oneLine, ...Object.fromEntries(sections) }, STYLE);
}

/** All but the reviews whose post's id must not be written again. */
const lastingIn = (decisions: Decisions): Entry[] =>
  decisions
    .everything()
    .filter(
      ({ kind, value }) =>
        kind !== REVIEW.name || !decisions.entry(DELETED_POST, deletedPostId((value as ReviewValue).post)),
    );

export function backupOf(decisions: Decisions): string {
  // No editor or terminal changes ASCII.
  const lines = lastingIn(decisions).map(({ revision: _, ...entry }) => asciiJson(entry));
  const head = ['workspace:', `  version: ${WORKSPACE_VERSION}`, `  sha256: '${digestOf(lines)}'`, '  entries: |'];
  return `${topicsFileOf(decisions)}${[...head, ...lines.map((line) => `    ${line}`)].join('\n')}\n`;
}

/** Throws an InputError unless it is whole, and as it was exported. */
export function readBackup(source: string, fileName: string): Edit[] {
  const root = parseTopicsYaml(source, fileName);
  const { spec } = checkTopicsFile(root);
  const section = new Map(root.entries()).get('workspace');
  if (!section) return root.fail('this is no whole export of a workspace. A topics file is given with --topics');
  const { version, sha256, entries } = Object.fromEntries(section.entries());
  checkVersion(Number(version?.text() ?? 0), fileName);
  const lines = String(entries?.plain() ?? '').match(/\S.*\S/g) ?? [];
  if (sha256?.text() !== digestOf(lines)) section.fail('the entries are damaged or cut short');
  const edits = section.within(() =>
    lines.map((line) => {
      const edit = JSON.parse(line);
      if (!isEdit(edit)) throw new Error(`${line.slice(0, 60)} is no entry`);
      return checked(edit);
    }),
  );
  const exported = checkTopicsFile(parseTopicsYaml(topicsFileOf(new Decisions().trying([], edits)), fileName)).spec;
  if (JSON.stringify(exported).normalize() === JSON.stringify(spec).normalize()) return edits;
  return root.fail(
    'its topics have been edited since the export. Import it as it was, and give this one with --topics',
  );
}

const decidedAt = ({ at = '', againAt = at }: Edit): string => againAt;

/** What a first start stores, and a review that a record brought, are dated by their arrival and not by a decision. */
const isDecidedSince = (own: Edit & Partial<Entry>, exported: Edit): boolean =>
  !own.retired &&
  own.by !== ADOPTER &&
  !(own.by === OPERATOR && own.revision === 1) &&
  decidedAt(own) >= decidedAt(exported);

/** Of two entries with one id the later stands, and those that the backup lacks stay, unless it `replaces` them all. */
export function restoring(decisions: Decisions, backup: readonly Edit[], replaces: boolean): Edit[] {
  const stateOf = (edit?: Edit): string => JSON.stringify([edit?.value, edit?.source, edit?.retired]);
  const edits = backup.filter((edit) => {
    const now = decisions.entry({ name: edit.kind }, edit.id);
    // An old backup must give nobody back what has been taken from them since.
    const stays = now && (ACCESS_KINDS.includes(edit.kind) || (!replaces && isDecidedSince(now, edit)));
    return !stays && stateOf(edit) !== stateOf(now);
  });
  const restored = new Decisions().trying([], backup);
  const isLacking = ({ kind, id }: Edit): boolean => !restored.entry({ name: kind }, id);
  const twins = twinsIn(decisions, restored);
  const isTwin = ({ kind, id }: Edit): boolean => kind === TOPIC.name && twins.has(id);
  const leaving = lastingIn(decisions)
    .filter((entry) => !entry.retired && isLacking(entry) && (replaces || isTwin(entry)))
    // The topics file would bring back a twin that was still its own.
    .map((entry) => retire(isTwin(entry) ? { ...entry, source: 'page' } : entry));
  const stands = (own: Edit): boolean => {
    const exported = restored.entry({ name: own.kind }, own.id);
    return !exported || isDecidedSince(own, exported);
  };
  const handed = replaces || twins.size === 0 ? [] : handedOver(decisions, twins).filter(stands);
  return [...edits, ...leaving, ...handed];
}
