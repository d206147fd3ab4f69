import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../errors.js';
import { Icon } from '../icon.js';
import { overviewParameters } from '../slice.js';
import { type Parameters, toQuery, useFeed } from '../source.js';
import type { View } from '../view.js';
import { Button } from './fields.js';
import { Menu } from './menu.js';
import { toast } from './toast.js';

const FORMATS = { csv: 'CSV', jsonl: 'JSON Lines', parquet: 'Parquet' };

function saveAs(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement('a'), { href, download: `moodwire-${name}` }).click();
  URL.revokeObjectURL(href);
}

export function CsvButton({ name, csv }: { name: string; csv(): Promise<string> }): JSX.Element {
  const [hasFailed, setFailed] = useState(false);
  const save = (text: string): void => {
    saveAs(`${name}.csv`, new Blob([text], { type: 'text/csv' }));
    setFailed(false);
  };
  return (
    <Button onClick={() => csv().then(save, () => setFailed(true))}>
      <Icon name="download" />
      {hasFailed ? 'Failed: try again' : 'Export CSV'}
    </Button>
  );
}

/** A report takes a while, and may be refused. As a plain link, it would say neither. */
export function ReportButton({ view, topics }: { view: View; topics?: string[] }): JSX.Element | null {
  const { file } = useFeed().source;
  const [isBusy, setBusy] = useState(false);
  if (!file) return null;
  const named = topics && { topic: topics, q: undefined, sort: undefined };
  const make = async (): Promise<void> => {
    if (isBusy) return;
    setBusy(true);
    await file(`report?${toQuery({ ...overviewParameters(view), ...named, by: view.by })}`).then(
      (report) => saveAs('report.html', report),
      (error) => toast.set({ text: `No report was made: ${messageOf(error)}`, retry: make }),
    );
    setBusy(false);
  };
  return (
    <Button title="Save this view as one page that needs no server" onClick={make}>
      <Icon name="page" />
      {isBusy ? 'Making it…' : 'Report'}
    </Button>
  );
}

export function ExportMenu({ parameters }: { parameters: Parameters }): JSX.Element {
  return (
    <Menu label="Export all" icon="download">
      {Object.entries(FORMATS).map(([format, name]) => (
        <a key={format} href={`api/posts?${toQuery({ ...parameters, format })}`} download>
          {name}
        </a>
      ))}
    </Menu>
  );
}
