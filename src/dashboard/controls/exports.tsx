import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../icon.js';
import { overviewParameters } from '../slice.js';
import { type Parameters, toQuery, useFeed } from '../source.js';
import type { View } from '../view.js';
import { Button, Download } from './fields.js';
import { Menu } from './menu.js';

const FORMATS = { csv: 'CSV', jsonl: 'JSON Lines', parquet: 'Parquet' };

export function CsvButton({ name, csv }: { name: string; csv(): Promise<string> }): JSX.Element {
  const [hasFailed, setFailed] = useState(false);
  const save = (text: string): void => {
    const href = URL.createObjectURL(new Blob([text], { type: 'text/csv' }));
    Object.assign(document.createElement('a'), { href, download: `moodwire-${name}.csv` }).click();
    URL.revokeObjectURL(href);
    setFailed(false);
  };
  return (
    <Button onClick={() => csv().then(save, () => setFailed(true))}>
      <Icon name="download" />
      {hasFailed ? 'Failed: try again' : 'Export CSV'}
    </Button>
  );
}

export function ReportButton({ view, topics }: { view: View; topics?: string[] }): JSX.Element | null {
  if (useFeed().source.report) return null;
  const named = topics && { topic: topics, q: undefined, sort: undefined };
  const href = `api/report?${toQuery({ ...overviewParameters(view), ...named, by: view.by })}`;
  return <Download href={href} icon="page" name="Report" title="Save this view as one page that needs no server" />;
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
