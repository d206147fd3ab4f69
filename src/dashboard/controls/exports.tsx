import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from '../icon.js';
import { type Parameters, toQuery, useFeed } from '../source.js';
import { periodOf, type View } from '../view.js';
import { Button, Download } from './fields.js';
import { Menu } from './menu.js';

const FORMATS = { csv: 'CSV', jsonl: 'JSON Lines', parquet: 'Parquet' };

export function CsvButton({ name, parameters }: { name: 'topics' | 'timeline'; parameters: Parameters }): JSX.Element {
  const { source } = useFeed();
  const [hasFailed, setFailed] = useState(false);
  const save = (csv: Blob): void => {
    const href = URL.createObjectURL(csv);
    Object.assign(document.createElement('a'), { href, download: `moodwire-${name}.csv` }).click();
    URL.revokeObjectURL(href);
    setFailed(false);
  };
  return (
    <Button onClick={() => source.csv(name, toQuery(parameters)).then(save, () => setFailed(true))}>
      <Icon name="download" />
      {hasFailed ? 'Failed: try again' : 'Export CSV'}
    </Button>
  );
}

export function ReportButton({ view, topics }: { view: View; topics?: string[] }): JSX.Element | null {
  if (useFeed().source.report) return null;
  const href = `api/report?${toQuery({ ...periodOf(view), topic: topics })}`;
  return <Download href={href} icon="page" name="Report" title="Save this period as one page that needs no server" />;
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
