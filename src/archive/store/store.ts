import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { takingTurns } from '../../taking-turns.js';
import { CREATE_TABLES } from './columns.js';
import { Database } from './database.js';
import { Extracts } from './extracts.js';
import { ArchiveError } from './faults.js';
import { type Intake, takeIn } from './intake.js';
import { appendCommit, type Commit, readCommits, type StateChanges } from './journal.js';
import {
  checkQuickly,
  EMPTY_MANIFEST,
  isCurrent,
  journalName,
  type Manifest,
  readManifest,
  type Size,
  type Stretch,
  writeManifest,
} from './manifest.js';
import { scanOf } from './parquet.js';
import { RUN_PREFIX } from './run-state.js';
import type { Session } from './session.js';
import { sql } from './sql.js';
import { joinedStretches } from './stretches.js';

export const POSTS_A_SEGMENT = 100_000;
const EMPTY_RECENT = sql`CREATE OR REPLACE TABLE recent AS FROM recent LIMIT 0; CREATE OR REPLACE TABLE traces AS FROM traces LIMIT 0`;

/** What goes with the tables at one moment. The size is that of the recent posts. */
export interface Contents extends Size {
  manifest: Manifest;
  journalBytes: number;
  nextSerial: number;
  /** Of the recent posts. */
  made: Stretch[];
}

const sealedAs = (manifest: Manifest): Contents => ({
  manifest,
  journalBytes: 0,
  nextSerial: manifest.nextSerial,
  made: [],
  textBytes: 0,
  oldestMinute: null,
});

const grown = (contents: Contents, journalBytes: number, intake: Intake | undefined): Contents => ({
  ...contents,
  journalBytes,
  ...(intake && {
    nextSerial: intake.nextSerial,
    made: joinedStretches([...contents.made, ...intake.made]),
    textBytes: contents.textBytes + intake.textBytes,
    oldestMinute:
      [contents.oldestMinute, intake.oldestMinute].filter((minute) => minute !== null).sort((a, b) => a - b)[0] ?? null,
  }),
});

type Change = [contents: Contents, state: Iterable<[string, string | null]>];

/** An archive's folder, with its journal read into memory. Its changes come one at a time, each whole or not at all. */
export class Store {
  contents = sealedAs({ ...EMPTY_MANIFEST, generation: -1 });
  /** All that is kept beside the posts, in the order in which it was last written. */
  readonly state = new Map<string, string>();
  /** An embedded run's own changes since the manifest. They are not in `state`. */
  readonly runChanges: StateChanges = new Map();
  revision = 0;
  /** No post from this serial on came with a review. */
  reviewedBelowSerial = 0;
  /** Recent posts are sealed into a segment at this many. */
  postsASegment = POSTS_A_SEGMENT;
  /** The manifests that reads are going by, whose files must stay. */
  readonly inUse: Manifest[] = [];
  readonly extracts: Extracts;
  /** Keeps a read from starting between a commit to the tables and the change of `contents`. */
  private readonly atGate = takingTurns(1);

  private constructor(
    readonly folder: string,
    private readonly database: Database,
    readonly session: Session,
  ) {
    this.extracts = new Extracts(database.spill, () => [this.contents.manifest, ...this.inUse]);
  }

  static async open(folder: string): Promise<Store> {
    const database = await Database.open();
    const store = new Store(folder, database, await database.connect('writing'));
    try {
      for (const statement of CREATE_TABLES) await store.session.run(statement);
      await store.catchUp();
      return store;
    } catch (error) {
      store.close();
      throw error;
    }
  }

  /** Reads what another process has committed. */
  async catchUp(): Promise<void> {
    const manifest = await readManifest(this.folder);
    if (!manifest)
      throw new ArchiveError('missing', `there is no archive in ${this.folder}: \`moodwire run --data\` makes one`);
    try {
      await this.load(manifest);
    } catch (error) {
      // The writer may have moved on meanwhile, and taken files away.
      if ((await readManifest(this.folder))?.generation === manifest.generation) throw error;
      await this.catchUp();
    }
  }

  /** `complete` may add to the commit's changes of state, now that the posts are known. */
  async commit(commit: Commit, complete: (intake: Intake) => void): Promise<void> {
    const { manifest, journalBytes, nextSerial } = this.contents;
    await this.database.suitThreads(this.session, 'writing');
    const { lines } = commit;
    await this.change(async () => {
      const intake = await this.take(manifest, lines, nextSerial);
      if (intake) complete(intake);
      const end = await appendCommit(this.journalPath(manifest), journalBytes, commit);
      return [grown(this.contents, end, intake), commit.state];
    });
  }

  /** Starts an empty journal under the manifest that `build` gives, which must hold all that was recent. */
  async replaceManifest(build: () => Promise<Manifest>, state: StateChanges): Promise<void> {
    await this.change(async () => {
      const manifest = await build();
      await this.session.run(EMPTY_RECENT);
      await writeManifest(this.folder, manifest);
      return [sealedAs(manifest), state];
    });
  }

  /** `work` sees one moment of the archive, however long it takes, and holds up no commit. `look` is called at that moment. */
  async read<Seen, T>(
    look: () => Seen,
    work: (session: Session, seen: Seen) => Promise<T>,
    isAlone = false,
  ): Promise<T> {
    const session = await this.database.connect(isAlone ? 'reading alone' : 'reading');
    let manifest: Manifest | undefined;
    try {
      await this.database.suitThreads(session, 'reading');
      const seen = await this.atGate(async () => {
        // A transaction takes its view when it first touches a table.
        await session.runAtOnce('BEGIN; FROM recent LIMIT 0');
        manifest = this.contents.manifest;
        this.inUse.push(manifest);
        return look();
      });
      return await work(session, seen);
    } finally {
      if (manifest) this.inUse.splice(this.inUse.indexOf(manifest), 1);
      session.close();
    }
  }

  close(): void {
    this.extracts.close();
    this.session.close();
    this.database.close();
  }

  private journalPath(manifest: Manifest): string {
    return join(this.folder, journalName(manifest));
  }

  private async load(manifest: Manifest): Promise<void> {
    const { folder, session } = this;
    const isNew = manifest.generation !== this.contents.manifest.generation;
    const before = isNew ? sealedAs(manifest) : this.contents;
    const { journalBytes, nextSerial } = before;
    const commits = await readCommits(this.journalPath(manifest), journalBytes);
    if (!isNew && commits.end === journalBytes) return;
    let state = [...commits.state];
    if (isNew) {
      // What comes later is fresh from the writer.
      if (this.contents.manifest.generation < 0) {
        await checkQuickly(folder, manifest);
        const earlier = manifest.segments.filter((segment) => !isCurrent(segment));
        await this.database.suitMemory(
          session,
          earlier.map(({ posts }) => join(folder, posts.name)),
        );
      }
      const stored: [string, string][] = manifest.state
        ? JSON.parse(await readFile(join(folder, manifest.state.name), 'utf8'))
        : [];
      state = [...[...this.state.keys()].map((key): [string, null] => [key, null]), ...stored, ...state];
    }
    await this.change(async () => {
      if (isNew) {
        this.reviewedBelowSerial = nextSerial;
        await session.run(EMPTY_RECENT);
        await session.run(sql`DELETE FROM removed`);
        if (manifest.removed)
          await session.run(sql`INSERT INTO removed BY NAME FROM ${scanOf(folder, [manifest.removed])}`);
      }
      return [grown(before, commits.end, await this.take(manifest, commits.lines, nextSerial)), state];
    });
  }

  private async take(manifest: Manifest, lines: Buffer, firstSerial: number): Promise<Intake | undefined> {
    if (lines.length === 0) return undefined;
    const intake = await takeIn(this.session, this.folder, manifest, lines, firstSerial);
    if (intake.hasReviews) this.reviewedBelowSerial = intake.nextSerial;
    return intake;
  }

  private async change(work: () => Promise<Change>): Promise<void> {
    await this.session.runAtOnce('BEGIN');
    try {
      const [contents, state] = await work();
      await this.atGate(async () => {
        await this.session.runAtOnce('COMMIT');
        if (contents.manifest.generation !== this.contents.manifest.generation) this.runChanges.clear();
        this.contents = contents;
        this.revision++;
        for (const [key, value] of state) {
          this.state.delete(key);
          if (key.startsWith(RUN_PREFIX)) this.runChanges.set(key, value);
          else if (value !== null) this.state.set(key, value);
        }
      });
    } catch (error) {
      await this.session.runAtOnce('ROLLBACK').catch(() => undefined);
      throw error;
    }
  }
}
