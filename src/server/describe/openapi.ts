// The API's description. It is loaded only when it is asked for.
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { FIELD_PREFIX } from '../../archive/queries/dimensions.js';
import { packageFacts, packagePath } from '../../package-path.js';
import type { Parameters } from '../api/parameters.js';
import type { Route } from '../site.js';
import type { Operation } from './operation.js';
import { OPERATIONS } from './operations.js';

const RECORDS = ['scored', 'alerts'];
const ERROR = {
  type: 'object',
  required: ['error'],
  properties: { error: { type: 'string', description: 'The cause.' } },
};
const ABOUT = `Every question takes one selection: a period, a topic and filters. ${FIELD_PREFIX}NAME=VALUE filters by one of your own columns. An unknown parameter is refused. Answers may gain fields.`;

/** Records keep their published schemas, whose own references then start from their place here. */
function recordSchema(name: string): object {
  const text = readFileSync(packagePath(`topics/schemas/${name}.json`), 'utf8');
  const { $schema, ...schema } = JSON.parse(
    text.replaceAll('"#/definitions/', `"#/components/schemas/${name}/$defs/`).replace('"definitions":', '"$$defs":'),
  );
  return schema;
}

/** As input, an object may have more fields than are listed. */
function schemaOf(type: z.ZodType): object {
  const override = ({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void => {
    if (jsonSchema.format === 'date-time') delete jsonSchema.pattern;
    if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  };
  const { $schema, ...schema } = z.toJSONSchema(type, { io: 'input', unrepresentable: 'any', override });
  return schema;
}

const json = (schema: object): object => ({ 'application/json': { schema } });

const inQuery = (parameters: Parameters): object[] =>
  Object.entries(parameters).map(
    ([
      name,
      {
        schema: { description, ...schema },
      },
    ]) => ({ name, in: 'query', description, schema }),
  );

function operationOf(method: string, path: string, route: Route, operation: Operation): object {
  const { about, takes = {}, body, answer, types = [], statuses = [200] } = operation;
  const ofEntry = [
    { name: 'id', in: 'path', required: true, schema: { type: 'string' } },
    {
      name: 'If-Match',
      in: 'header',
      description: 'The revision that you saw. If the entry has changed since, the answer is 412.',
      schema: { type: 'string' },
    },
  ];
  const content = { ...(answer && json(schemaOf(answer))), ...Object.fromEntries(types.map((type) => [type, {}])) };
  const role = route.role ?? (method === 'GET' || route.isReadOnly ? 'viewer' : 'editor');
  return {
    operationId: [method.toLowerCase(), ...path.replace('/api', '').split(/\W+/)].filter(Boolean).join('_'),
    summary: about,
    ...(route.kind === 'data'
      ? { description: `It needs the role ${role}${route.needsAllTopics ? ', with all topics' : ''}.` }
      : { security: [] }),
    parameters: [...(path.endsWith('{id}') ? ofEntry : []), ...inQuery(takes)],
    requestBody: body && { required: true, content: json(schemaOf(body)) },
    responses: {
      ...Object.fromEntries(statuses.map((status) => [status, { description: 'The answer.', content }])),
      default: {
        description: 'A refusal or a failure.',
        content: path.startsWith('/api/') ? json({ $ref: '#/components/schemas/error' }) : { 'text/plain': {} },
      },
    },
  };
}

/** The entrances are for browsers alone. */
export function openApi(routes: Record<string, Route>): object {
  const paths = Object.entries(routes)
    .filter(([, { kind }]) => kind !== 'entrance')
    .map(([path, route]) => {
      const methods = (route.methods ?? ['GET']).filter((method) => OPERATIONS[`${method} ${path}`]);
      const operations = methods.map((method) => [
        method.toLowerCase(),
        operationOf(method, path, route, OPERATIONS[`${method} ${path}`]),
      ]);
      return [path, Object.fromEntries(operations)];
    });
  return {
    openapi: '3.1.0',
    info: {
      title: 'moodwire',
      version: packageFacts().version,
      description: ABOUT,
      license: { name: 'MIT', identifier: 'MIT' },
    },
    // From this description's own address, so that it holds behind a proxy.
    servers: [{ url: '..' }],
    security: [{ bearer: [] }, {}],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer', description: 'The token, or a key.' } },
      schemas: { error: ERROR, ...Object.fromEntries(RECORDS.map((name) => [name, recordSchema(name)])) },
    },
  };
}
