// The public corpora, under the names that the recipes use.
import { join } from 'node:path';
import type { AnnotatedSentence } from '../../src/formats/aspects/annotated.js';
import { aspectFormatOf, parseAspectFile } from '../../src/formats/aspects/aspect-file.js';
import { readFiles, readTextFile } from '../../src/formats/read-files.js';
import { type Example, examplesOf } from '../../src/training/example.js';

const TASK_4 = 'semeval2017-task4';
export const FILES = {
  tweeteval: ['tweeteval-sentiment/train_text.txt.gz'],
  tweetevalValidation: ['tweeteval-sentiment/val_text.txt'],
  topics: [`${TASK_4}/C-topic-5point/twitter-2016test-CE.tsv.gz`],
  /** Their annotators called far fewer tweets neutral. */
  earlyTopics: [
    ...['train', 'dev', 'devtest'].map((split) => `C-topic-5point/twitter-2016${split}-CE.tsv`),
    ...['train', 'test'].map((split) => `B-topic-2point/twitter-2015${split}-BD.tsv`),
  ].map((file) => `${TASK_4}/${file}`),
  airline: ['us-airline/Tweets.csv.gz'],
  dong: ['dong2014-target-tweets/train.raw'],
  kaggle: ['tweet-sentiment-extraction/train.csv.gz'],
  election: ['nltk-twitter-samples/tweets.20150430-223406.json.gz'],
  reviews: [
    'semeval2014-absa/Laptop_Train_v2.xml',
    'semeval2014-absa/Restaurants_Train_v2.xml.gz',
    'semeval2015-absa/ABSA-15_Restaurants_Train_Final.xml',
  ],
  emoticons: ['positive', 'negative'].flatMap((side) => [
    `nltk-twitter-samples/${side}_tweets.json.gz`,
    `emoticon-tweets-2011/${side}_tweets.txt.gz`,
  ]),
  stanford: ['a', 'b', 'c'].map((part) => `sentiment140/training.subset-${part}.csv.gz`),
  test: [
    'tweeteval-sentiment/test_text.txt.gz',
    `${TASK_4}/C-topic-5point/SemEval2017-task4-test.subtask-CE.english.txt.gz`,
    'sentiment140/testdata.manual.2009.06.14.csv',
    'mejaj/mejaj.testset.csv',
    'dong2014-target-tweets/test.raw',
    'tweet-sentiment-extraction/test.csv',
    'semeval2014-absa/Laptops_Test_Gold.xml',
    'semeval2014-absa/Restaurants_Test_Gold.xml',
    'semeval2015-absa/ABSA15_Restaurants_Test.xml',
  ],
};

/** The airline corpus went through a careless search and replace. */
const AIRLINE_SLIPS = /(Cancel)led Flight|(Late) Flight|Flight (Booking) Problems/g;

function mended(text: string): string {
  return text
    .replace(/\\u([0-9a-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\?"+/g, '"')
    .replace(AIRLINE_SLIPS, (_, ...words) => (words[0] ?? words[1] ?? words[2]).toLowerCase());
}

export const firstMention = (text: string): string | undefined => /@\w+/.exec(text)?.[0];

/** The files as they are, held-out texts and all. */
export class CorpusFiles {
  constructor(private readonly folder: string) {}

  path(file: string): string {
    return join(this.folder, file);
  }

  /** An airline tweet's topic is the handle that it is addressed to. */
  async readAll(name: keyof typeof FILES): Promise<Example[]> {
    const examples = await examplesOf(readFiles(FILES[name].map((file) => this.path(file))));
    return examples.map(({ text, label, topic }) => ({
      text: mended(text),
      label,
      topic: name === 'airline' ? firstMention(text) : topic,
    }));
  }

  async lines(file: string): Promise<string[]> {
    return (await readTextFile(this.path(file))).trimEnd().split(/\r?\n/);
  }

  async annotated(file: string): Promise<AnnotatedSentence[]> {
    const content = await readTextFile(this.path(file));
    return parseAspectFile(content, aspectFormatOf(content) ?? 'hu-liu', file);
  }
}
