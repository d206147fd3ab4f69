// Made-up posts of the kinds that the corpora lack: mock thanks, two parties in one sentence, and newer emoji.
import { readFileSync } from 'node:fs';
import type { GoldLabel } from '../../src/formats/read-files.js';
import { expand } from '../../src/text/lexicon.js';
import { addressed, contrasted, type Lesson, pick, random, sample, sharesOf, stranger } from './deep-rows.js';
import { templatePosts } from './made-up-posts.js';
import { rowAbout } from './teacher-rows.js';

/** Each phrase in all its spellings. */
type Phrases = Record<'liked' | 'disliked' | 'cheer' | 'trouble' | 'relief' | 'plain', string[][]> & { but: string[] };

const EMOJI = { positive: [...'😍🥰🤩😊👍❤🥳💯😁'], negative: [...'🤬🤮🤢😡😠😤👎💩😒🙄😞🖕🤡'] };
const MOCKING_ENDS = ['', '', '', '!', '.', '...', ' 👏', ' 👍', ' 🙃', ' !!'];
/** The others get `other`. Turkish and Japanese have no corpus. */
const ROUNDS: Record<string, number> = { en: 260, fr: 130, es: 90, tr: 130, ja: 130, ru: 90, de: 70, other: 45 };

const outerChoices = (choices: string): string[] => choices.slice(1, -1).match(/(?:\([^()]*\)|[^|])+/g) ?? [];
const any = (phrases: string[][]): string => pick(pick(phrases));

function readPhrases(): Map<string, Phrases> {
  const sections = readFileSync(new URL('posts/phrases.txt', import.meta.url), 'utf8').split(/^\[/m);
  return new Map(
    sections.slice(1).map((section) => {
      const entries = [...section.matchAll(/^(\w+) = (.+)/gm)].map(([, kind, choices]) => [
        kind,
        kind === 'but' ? choices.slice(1, -1).split('|') : outerChoices(choices).map(expand),
      ]);
      return [section.slice(0, section.indexOf(']')), Object.fromEntries(entries)];
    }),
  );
}

function post(text: string, label: GoldLabel): Lesson {
  const lesson = { parts: [text], post: sharesOf(label) };
  return random() < 0.5 ? addressed(lesson) : lesson;
}

function opinion(phrases: Phrases, label: 'positive' | 'negative'): Lesson {
  const parts = any(label === 'positive' ? phrases.liked : phrases.disliked).split('X');
  return { parts, post: sharesOf(label), towards: [sharesOf(label)] };
}

function round(phrases: Phrases): Lesson[] {
  const cheered = (event: string): string => {
    const cheer = any(phrases.cheer) + pick(['', '', ' @user']);
    return (random() < 0.5 ? [cheer, event] : [event, cheer]).join(pick([', ', '. ', ' ', '! '])) + pick(MOCKING_ENDS);
  };
  const side = pick(['positive', 'negative'] as const);
  const other = side === 'positive' ? 'negative' : 'positive';
  return [
    post(cheered(any(phrases.trouble)), 'negative'),
    random() < 0.5 ? post(cheered(any(phrases.trouble)), 'negative') : post(any(phrases.trouble), 'negative'),
    post(cheered(any(phrases.relief)).replace('🙃', ''), 'positive'),
    post(any(phrases.plain), 'neutral'),
    random() < 0.5
      ? post(`${any(phrases.plain)} ${pick(EMOJI[side]).repeat(pick([1, 2]))}`, side)
      : opinion(phrases, side),
    contrasted(opinion(phrases, side), opinion(phrases, other), pick(phrases.but)),
    contrasted(opinion(phrases, other), opinion(phrases, pick([side, side, other])), pick(phrases.but)),
  ];
}

/** A whole post's verdict sees no name as watched, and a topic's sees only those of its group. */
function templates(name: 'english' | 'foreign' | 'rivals'): Lesson[] {
  return templatePosts(name).map(({ text, labels: [Acme, Globex] }) => {
    const hidden = Globex ? pick(['Acme', 'Globex', '']) : pick(['Acme', '', '']);
    const { parts, towards } = rowAbout(hidden ? text.replace(new RegExp(`@?${hidden}`, 'g'), stranger()) : text, {
      Acme,
      Globex,
    });
    return { parts, post: Globex ? undefined : sharesOf(Acme), towards: towards?.map((label) => sharesOf(label)) };
  });
}

export function madeUpLessons(isForeign: boolean): Record<string, Lesson[]> {
  const all = readPhrases();
  const rounds = (language: string, phrases: Phrases): Lesson[] =>
    Array.from({ length: ROUNDS[language] ?? ROUNDS.other }, () => round(phrases)).flat();
  if (isForeign) {
    const foreign = [...all].filter(([language]) => !language.startsWith('en'));
    return { phrases: foreign.flatMap((each) => rounds(...each)), templates: sample(templates('foreign'), 700) };
  }
  const { cheer, trouble, relief } = all.get('en-mock') as Phrases;
  const mocking = Array.from({ length: 600 }, () => [
    post(`${any(cheer)} ${any(trouble)}${pick(MOCKING_ENDS)}`, 'negative'),
    post(`${any(cheer)} ${any(relief)}${pick(['', '!', '.', ' 👍'])}`, 'positive'),
  ]);
  return {
    phrases: [...rounds('en', all.get('en') as Phrases), ...mocking.flat()],
    templates: [...sample(templates('english'), 2500), ...sample(templates('rivals'), 1200)],
  };
}
