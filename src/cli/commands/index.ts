import type { Command } from '../command.js';

export const COMMANDS: Record<string, { summary: string; load(): Promise<{ default: Command }> }> = {
  run: { summary: 'Process posts, and serve the dashboard and metrics', load: () => import('./run.js') },
  score: { summary: 'Print one scored record for each post of a file', load: () => import('./score.js') },
  report: { summary: "Print a file's totals per topic", load: () => import('./report.js') },
  aspects: { summary: 'Say what a file of posts or reviews praises and blames', load: () => import('./aspects.js') },
  backtest: { summary: 'Show which alerts a file of posts would have fired', load: () => import('./backtest.js') },
  eval: { summary: 'Measure accuracy on labelled posts', load: () => import('./eval.js') },
  train: { summary: 'Train a model, or adapt one to your labelled posts', load: () => import('./train.js') },
  replay: { summary: 'Send a file to Kafka in date order', load: () => import('./replay.js') },
  ingest: { summary: 'Send a live feed to Kafka', load: () => import('./ingest.js') },
  resend: { summary: 'Send rejected records round again', load: () => import('./resend.js') },
  dashboard: {
    summary: 'Serve the dashboard from an archive, and keep it filled from Kafka',
    load: () => import('./dashboard.js'),
  },
  mcp: { summary: "Answer an assistant's questions, as MCP tools over stdio", load: () => import('./mcp.js') },
  workspace: { summary: "Export or import the team's decisions", load: () => import('./workspace.js') },
  erase: { summary: "Delete one author's posts for good", load: () => import('./erase.js') },
  notify: { summary: 'Send a test alert or a digest to the webhooks', load: () => import('./notify.js') },
  check: { summary: 'Validate the settings, the topics file and the cluster', load: () => import('./check.js') },
};
