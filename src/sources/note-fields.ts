import { z } from 'zod';
import { documentationSchema, type Documentation } from '../model/change.ts';
import type { ExplicitFields } from './source-record.ts';

const names = z.array(z.string()).nullish();
const flag = z.boolean().nullish();

/** A number in quotes can mean only one thing. */
export const prNumberSchema = z.preprocess(
  (value) => (typeof value === 'string' && /^#?\d+$/.test(value) ? Number(value.replace('#', '')) : value),
  z
    .int()
    .min(1)
    .max(2 ** 31 - 1),
);

export const documentationFields = { url: z.string(), description: z.string().nullish(), type: z.string().nullish() };

/** What release-notes JSON and maps have in common. In both, null means the same as a field left out. */
export const noteFields = {
  text: z.string().nullish(),
  author: z.string().nullish(),
  documentation: z.array(z.object(documentationFields)).nullish(),
  areas: names,
  kinds: names,
  sigs: names,
  feature: flag,
  action_required: flag,
  do_not_publish: flag,
  release_version: z.string().nullish(),
};
export type NoteFields = z.infer<z.ZodObject<typeof noteFields>>;

type Known<T> = { [Key in keyof T]?: NonNullable<T[Key]> };

/** A record leaves out what its source does not know. */
export const omitUnknownFields = <T extends object>(fields: T): Known<T> =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null && value !== undefined)) as Known<T>;

const documentationType = (name: string): Documentation['type'] =>
  documentationSchema.shape.type.options.find((type) => type.toLowerCase() === name.toLowerCase()) ?? 'external';

export const getAuthorLogin = ({ author }: NoteFields): string | null => author?.trim().replace(/^@/, '') || null;

export const toExplicitFields = (fields: NoteFields): ExplicitFields =>
  omitUnknownFields({
    note: fields.text,
    sigs: fields.sigs,
    kinds: fields.kinds,
    areas: fields.areas,
    documentation: fields.documentation?.map(({ url, description, type }) => ({
      url,
      description: description ?? '',
      type: documentationType(type ?? ''),
    })),
    feature: fields.feature,
    actionRequired: fields.action_required,
    doNotPublish: fields.do_not_publish,
  });
