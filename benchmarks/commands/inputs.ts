import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DuckDBInstance } from '@duckdb/node-api';
import Papa from 'papaparse';
import { authorOf, idOf, labelledTweets, twitterPosts } from '../pipeline/posts.js';
import { type TopicFiles, vocabularyOf, writeTopics } from '../pipeline/topics.js';
import { workbook } from './workbook.js';

/** Within the longest default window, so that the dashboard shows every post. */
const SPAN_MS = 20 * 3_600_000;
/** A full Twitter object is about twenty times as long as a plain post. */
const TWITTER_SHARE = 0.1;

const PAGE_POSTS = 100;

export type FileName = keyof ReturnType<Inputs['contents']> | 'posts.parquet';

async function copyAsParquet(jsonPath: string, path: string): Promise<void> {
  const instance = await DuckDBInstance.create();
  await (await instance.connect()).run(`COPY (FROM read_json('${jsonPath}')) TO '${path}' (FORMAT parquet)`);
  instance.closeSync();
}

/** Files of real tweets, each written when it is first wanted. */
export class Inputs {
  private readonly tweets: ReturnType<typeof labelledTweets>;
  private readonly written = new Set<string>();
  readonly topics: TopicFiles;

  constructor(
    private readonly corpora: string,
    readonly folder: string,
  ) {
    this.tweets = labelledTweets(corpora);
    const texts = this.tweets.map(({ text }) => text);
    this.topics = writeTopics(folder, texts, vocabularyOf(texts));
  }

  static countIn(name: FileName, size: number): number {
    return name === 'twitter.jsonl' ? Math.ceil(size * TWITTER_SHARE) : size;
  }

  async file(name: FileName, size: number): Promise<string> {
    const path = join(this.folder, String(size), name);
    if (this.written.has(path)) return path;
    mkdirSync(join(path, '..'), { recursive: true });
    if (name === 'posts.parquet') await copyAsParquet(await this.file('posts.jsonl', size), path);
    else writeFileSync(path, this.contents(Inputs.countIn(name, size))[name]());
    if (name === 'tweeteval_text.txt') await this.file('tweeteval_labels.txt', size);
    this.written.add(path);
    return path;
  }

  contents(count: number) {
    const nowMs = Date.now();
    const dateMs = (index: number): number => nowMs - Math.round(SPAN_MS * (1 - index / count));
    const tweets = Array.from({ length: count }, (_, index) => this.tweets[index % this.tweets.length]);
    const posts = (): Record<string, string>[] =>
      tweets.map(({ text }, index) => ({
        id: idOf(index),
        text,
        created_at: new Date(dateMs(index)).toISOString(),
        author: authorOf(index),
      }));
    const lines = (items: unknown[]): string => `${items.join('\n')}\n`;
    const jsonLines = (items: object[]): string => lines(items.map((item) => JSON.stringify(item)));
    const texts = (): string => lines(tweets.map(({ text }) => text.replace(/\s+/g, ' ')));
    // Fifteen columns, of the kinds that a collector of tweets saves.
    const exported = (): object[] =>
      posts().map(({ id, text, created_at, author }, index) => ({
        tweet_id: id,
        conversation_id: id,
        created_at: `${created_at.slice(0, 19).replace('T', ' ')} +0000`,
        screen_name: author,
        name: `Person ${author}`,
        text,
        lang: 'en',
        source: 'Twitter for iPhone',
        is_retweet: 'false',
        like_count: index % 17,
        retweet_count: index % 5,
        reply_count: index % 3,
        followers_count: index % 4001,
        user_location: 'London, England',
        permalink: `https://x.com/${author}/status/${id}`,
      }));
    const page = (part: Record<string, string>[]): object => ({
      data: part.map(({ author, ...post }) => ({ ...post, author_id: author, edit_history_tweet_ids: [post.id] })),
      includes: { users: part.map(({ author }) => ({ id: author, username: author })) },
    });
    return {
      'posts.jsonl': () => jsonLines(posts()),
      'posts.jsonl.gz': () => gzipSync(jsonLines(posts()), { level: 1 }),
      'posts.json': () => JSON.stringify(posts()),
      'posts.csv': () => Papa.unparse(posts()),
      'posts.tsv': () => Papa.unparse(posts(), { delimiter: '\t' }),
      'posts.txt': texts,
      'posts.xlsx': () => workbook(posts()),
      'export.csv': () => Papa.unparse(exported()),
      'export.xlsx': () => workbook(exported()),
      'pandas.json': () => {
        const all = posts();
        const columns = Object.keys(all[0]).map((key) => [key, { ...all.map((post) => post[key]) }]);
        return JSON.stringify(Object.fromEntries(columns));
      },
      'x-pages.jsonl': () => {
        const all = posts();
        const length = Math.ceil(count / PAGE_POSTS);
        return jsonLines(Array.from({ length }, (_, at) => page(all.slice(at * PAGE_POSTS, (at + 1) * PAGE_POSTS))));
      },
      'tweets.js': () => {
        const items = posts().map(({ id, text, created_at }) => ({
          tweet: { id_str: id, full_text: text, created_at, favorite_count: '0', entities: { hashtags: [], urls: [] } },
        }));
        return `window.YTD.tweets.part0 = ${JSON.stringify(items, null, 2)}`;
      },
      'jetstream.jsonl': () =>
        jsonLines(
          posts().map(({ id, text, created_at, author }, index) => ({
            did: `did:plc:${author}`,
            time_us: dateMs(index) * 1000,
            kind: 'commit',
            commit: {
              operation: 'create',
              collection: 'app.bsky.feed.post',
              rkey: id,
              record: { createdAt: created_at, langs: ['en'], text },
            },
          })),
        ),
      'labelled.jsonl': () => jsonLines(tweets),
      'tweeteval_text.txt': texts,
      'tweeteval_labels.txt': () => lines(tweets.map(({ label }) => (label === 'negative' ? 0 : 2))),
      'dong.raw': () =>
        lines(
          tweets.map(({ text, label }) => `$T$ ${text.replace(/\s+/g, ' ')}\nacme\n${label === 'negative' ? -1 : 1}`),
        ),
      'twitter.jsonl': () => {
        const twitter = twitterPosts(this.corpora);
        return lines(tweets.map((_, index) => twitter.encode(index, dateMs(index))));
      },
    };
  }
}
