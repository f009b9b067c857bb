import { describe, expect, it } from 'vitest';
import { type ChangeFixture, repeatFixture, runAssignFacets } from '../../../test/support/facets.ts';

const owners = { engine: 'labels: [sig/engine]', store: 'labels: [sig/storage]' };

describe('stated SIGs', () => {
  it('prefers a command to a mention, and a mention to owners', () => {
    const paths = ['engine/run.go'];
    const { changes } = runAssignFacets(
      [
        { sigs: ['cli'], mentioned: ['web'], paths },
        { mentioned: ['web'], paths },
      ],
      { owners },
    );
    expect(changes).toMatchObject([
      { sigs: ['cli'], sigSource: 'stated', sigReason: null },
      { sigs: ['web'], sigSource: 'stated', sigReason: null },
    ]);
  });

  it('returns the SIGs in use, sorted by name', () => {
    const { sigs } = runAssignFacets([{ sigs: ['sig/cli', 'apimachinery', 'apps'] }, { sigs: ['sig-api-machinery'] }], {
      owners,
    });
    expect(sigs.map(({ id, name }) => [id, name])).toEqual([
      ['api-machinery', 'API Machinery'],
      ['apps', 'Apps'],
      ['cli', 'CLI'],
    ]);
  });

  it.each(['github', 'notes-json', 'map'] as const)(
    'keeps every SIG stated by %s, regardless of frequency',
    (origin) => {
      const sigs = ['networks', 'one', 'two', 'three', 'constructor'];
      expect(runAssignFacets([...repeatFixture(600, { sigs: ['network'] }), { sigs, origin }]).last.sigs).toEqual(sigs);
    },
  );

  it('does not correct a name that is similar in frequency, or that titles use as a word', () => {
    const getLastSigs = (fixtures: ChangeFixture[]) => runAssignFacets(fixtures).last.sigs;
    const rare = { sigs: ['contact'] };
    expect(getLastSigs([...repeatFixture(2, { sigs: ['routes'] }), { sigs: ['router'] }])).toEqual(['router']);
    expect(getLastSigs([...repeatFixture(2, { sigs: ['contract'] }), rare])).toEqual(['contact']);
    expect(getLastSigs([...repeatFixture(9, { sigs: ['contract'] }), rare])).toEqual(['contract']);
    expect(getLastSigs([...repeatFixture(9, { sigs: ['contract'] }), { title: 'Add a contact' }, rare])).toEqual([
      'contact',
    ]);
  });

  it('assigns no SIG if a map sets an empty list', () => {
    const { last } = runAssignFacets([{ origin: 'map', mentioned: ['web'], paths: ['engine/run.go'] }], { owners });
    expect(last).toMatchObject({ sigs: [], sigSource: null });
  });

  it('assigns no SIG without stated SIGs or owners', () => {
    const { sigs, last } = runAssignFacets([{ title: 'Speed up storage', paths: ['storage/disk.go'] }]);
    expect([sigs, last.sigs, last.sigSource]).toEqual([[], [], null]);
  });
});

describe('configuration', () => {
  it('path rules override every source except a map', () => {
    const change = { sigs: ['cli'], paths: ['README.md', 'engine/ui/page.css'] };
    const config = {
      sigs: { web: { paths: ['./engine/ui/'] }, style: { paths: ['**/*.css'] }, idle: { paths: ['engine/u'] } },
    };
    const { changes, sigs } = runAssignFacets([change, { ...change, origin: 'github' }, { ...change, origin: 'map' }], {
      owners,
      config,
    });
    expect(changes.map((result) => result.sigs)).toEqual([['web', 'style'], ['web', 'style'], ['cli']]);
    expect(sigs.map(({ id }) => id)).toEqual(['cli', 'style', 'web']);
  });

  it('applies aliases, name, description and hidden', () => {
    const fleet = { name: 'The Fleet', description: 'Many clusters.', aliases: ['Federation'] };
    const config = { sigs: { fleet, engine: { hidden: true } } };
    const { changes, sigs } = runAssignFacets([{ sigs: ['federation', 'engine'] }, { paths: ['engine/run.go'] }], {
      owners,
      config,
    });
    expect(changes).toMatchObject([{ sigs: ['fleet'] }, { sigs: [], sigSource: null, sigReason: null }]);
    expect(sigs).toEqual([{ id: 'fleet', name: 'The Fleet', description: 'Many clusters.' }]);
  });
});

describe('backports and reverts', () => {
  const getSigs = (fixtures: ChangeFixture[]) => runAssignFacets(fixtures, { owners }).changes.map(({ sigs }) => sigs);

  it("inherit their originals' SIGs, even from an original merged later", () => {
    const { changes } = runAssignFacets(
      [
        { originals: ['2', '3'], mentioned: ['release'] },
        { sigs: ['cli'] },
        { paths: ['store/disk.go'] },
        { undoes: ['1'] },
      ],
      { owners },
    );
    expect(changes[0]).toMatchObject({
      sigs: ['cli', 'storage'],
      sigSource: 'owners',
      sigReason: 'it is a backport of #3',
    });
    expect(changes[3]).toMatchObject({ sigs: ['cli', 'storage'], sigReason: 'it reverts #1' });
  });

  it('keep their own stated SIGs', () => {
    expect(getSigs([{ sigs: ['cli'] }, { originals: ['1'], sigs: ['web'] }])).toEqual([['cli'], ['web']]);
  });

  it('are classified independently if the original has no SIG, is unknown or forms a cycle', () => {
    const paths = ['store/disk.go'];
    const fixtures = [{}, { originals: ['1', '99'], paths }, { originals: ['4'], paths }, { originals: ['3'] }];
    expect(getSigs(fixtures)).toEqual([[], ['storage'], ['storage'], []]);
  });

  it('inherit along a chain of 20,000 reverts', () => {
    const chain = Array.from({ length: 20_000 }, (_, index) => ({ undoes: [`${index + 2}`] }));
    expect(getSigs([...chain, { sigs: ['cli'] }])[0]).toEqual(['cli']);
  });
});
