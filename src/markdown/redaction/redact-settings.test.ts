import { expect, test } from 'vitest';
import { redactSettings } from './redact-settings.ts';

test.each([
  ['run --token=swordfish --mode=a', 'run --token=*** --mode=a'],
  ['run --db-password swordfish --mode a', 'run --db-password *** --mode a'],
  ['run --secret="sword fish" --mode=a', 'run --secret=*** --mode=a'],
  ['- --password=sword fish', '- --password=***'],
  ['["--api-key", "swordfish"]', '["--api-key", ***'],
  ['adminPassword: sword fish', 'adminPassword: ***'],
  ['"clientSecret": "swordfish",', '"clientSecret": ***'],
  ['{ name: DB, value: swordfish }', '{ name: DB, value: ***'],
  ['STORE=swordfish DEBUG=1 --mode=a', 'STORE=*** DEBUG=1 --mode=a'],
  ['--store=pg://ada:sword=fish@db.example/a', '--store=pg://***@db.example/a'],
  ['--store=ada:swordfish@tcp(db)/a', '--store=***@tcp(db)/a'],
  ['--url=https://a.example/?sig=swordfish', '--url=https://a.example/?sig=***'],
  ['get -H "Authorization: Bearer swordfish"', 'get -H "Authorization: ***'],
  ['get -u ada:swordfish -pswordfish', 'get -u *** -p***'],
  ['--id=a1b2c3d4e5f6a7b8c9d0e1f2', '--id=***'],
  ['--mode=\x1b[2Ja', '--mode= [2Ja'],
])('masks %j', (line, expected) => {
  expect(redactSettings(line)).toBe(expected);
});

test.each([
  '- --drain-mode=evict',
  'tokenFile: /etc/token',
  '--authorization-mode=Node --anonymous-auth=false',
  'apiVersion: flows.example.org/v1beta1',
  '--feature-gates=LeaseHandover=true,TokenRequest=false',
])('keeps %j', (line) => {
  expect(redactSettings(line)).toBe(line);
});
