import type { Status } from '../server/api/answers.js';
import type { ReportContents } from '../server/report/contents.js';
import { mount } from './app.js';
import { reportAnswers } from './report-answers.js';
import { type PageAnswers, Refusal } from './source.js';
import { adjust } from './view.js';

const contents: ReportContents = JSON.parse(document.getElementById('data')?.textContent ?? '');
const answers = reportAnswers(contents);

const status: Status = {
  ...contents.past,
  state: 'live',
  waiting_for: null,
  lag: 0,
  revision: 0,
  archive: 'stored',
  archive_fault: null,
  backfill: null,
  caller: {
    name: '',
    role: 'viewer',
    limited: contents.overview.all === null,
    topics: contents.overview.all ? [] : contents.topics.map(({ topic }) => topic),
    groups: [],
  },
  can_edit: false,
  can_review: false,
  can_sign_out: false,
};

async function ask<Name extends keyof PageAnswers>(name: Name, query: URLSearchParams): Promise<PageAnswers[Name]> {
  const answer = answers[name]?.(query);
  if (!answer) throw new Refusal('That needs the dashboard.');
  return answer;
}

// It opens on the screen that it was saved from.
const request = new URLSearchParams(contents.request);
const { q, sort, search: query, ...asked } = Object.fromEntries(request);
const [topic, ...compare] = request.getAll('topic');
if (!location.hash) adjust({ topic, compare, q, sort });
const saved = { ...asked, query, without: request.getAll('without') };

mount({
  report: { title: contents.title, hasTopics: contents.overview.watched > 0, saved },
  watch: (onStatus) => onStatus(status),
  ask,
});
