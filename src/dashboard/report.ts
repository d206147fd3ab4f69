import type { Status } from '../server/api/answers.js';
import { timelineCsv, topicsCsv } from '../server/api/csv.js';
import type { ReportContents } from '../server/report/contents.js';
import { mount } from './app.js';
import { reportAnswers } from './report-answers.js';
import { type PageAnswers, Refusal } from './source.js';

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
  caller: { name: '', role: 'viewer', limited: false },
  can_edit: false,
  can_review: false,
  can_sign_out: false,
};

async function ask<Name extends keyof PageAnswers>(name: Name, query: URLSearchParams): Promise<PageAnswers[Name]> {
  const answer = answers[name]?.(query);
  if (!answer) throw new Refusal('That needs the dashboard.');
  return answer;
}

mount({
  report: { title: contents.title, hasTopics: contents.overview.watched > 0 },
  watch: (onStatus) => onStatus(status),
  ask,
  async csv(name, query) {
    const text = name === 'topics' ? topicsCsv(await ask(name, query)) : timelineCsv(await ask(name, query));
    return new Blob([text], { type: 'text/csv' });
  },
});
