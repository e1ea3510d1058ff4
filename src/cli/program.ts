import { Command, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { SEVERITIES } from '../core/diff/severity.ts';
import { PROVIDERS } from '../providers/registry.ts';

/** Each command's code is loaded when it runs, so that `check` does not pay for the server or the demo. */
export function createProgram(): Command {
  const program = new Command('driftline')
    .description('Shows where live CDN configuration has drifted from state, and repairs it after a confirmation.')
    .version(version)
    .showHelpAfterError('Add --help to see the options.');

  program
    .command('demo')
    .description('open the dashboard over simulated CDNs, with no credentials')
    .addOption(portOption())
    .action(async (options) => (await import('./commands/demo.ts')).demo(options));

  program
    .command('serve')
    .description('open the dashboard over real accounts')
    .addOption(stateOption())
    .addOption(configOption())
    .addOption(dataDirOption())
    .addOption(portOption())
    .option('--host <address>', 'the address to listen on; beyond loopback it needs a public URL and a way to sign in')
    .option('--public-url <url>', 'where browsers reach it, with any sub-path')
    .option('--interval <seconds>', 'the pause between scans, for connections that do not say', wholeNumber(1, 86_400))
    .option('--allow-repairs', 'let confirmed repairs write to the CDN')
    .action(async (options) => (await import('./commands/serve.ts')).serve(options));

  program
    .command('check')
    .description('scan once, storing and changing nothing; exits 0 when clean, 2 on drift, 1 when it cannot tell')
    .addOption(stateOption())
    .addOption(configOption())
    .addOption(codeOption())
    .option('--provider <name>', 'only this CDN; repeatable', providerList)
    .option('--service <glob>', 'only services whose name or id matches; repeatable', repeated)
    .addOption(formatOption('text', 'json', 'markdown'))
    .action(async (options) => (await import('./commands/check.ts')).check(options));

  program
    .command('review')
    .description("find what a plan would break; exits 0 when nothing, 2 on a hazard, 1 when it can't be fully judged")
    .argument(
      '<plan>',
      'the output of `terraform show -json tfplan` or `pulumi preview --json`, or - for standard input',
    )
    .option(
      '--state <path>',
      'the current state, to tell a stale plan; repeatable (default: the configured sources)',
      repeated,
    )
    .addOption(configOption())
    .addOption(codeOption())
    .option('--server <url>', 'read holds and authors from this running dashboard, with DRIFTLINE_ACCESS_TOKEN')
    .option('--offline', 'ask no CDN and no configured source, even if there are credentials')
    .option('--allow-incomplete', 'exit 0 for a plan that could not be fully judged, unless it errored')
    .addOption(
      new Option('--fail-on <severity>', 'the least severity that exits 2').choices(SEVERITIES).default('high'),
    )
    .addOption(formatOption('text', 'json', 'markdown'))
    .option('--comment', 'keep one comment up to date on the pull request that this pipeline runs for')
    .option('--comment-on <url>', 'comment on the pull request at this address')
    .option('--comment-name <name>', 'keep a comment of its own, where one pull request has several plans')
    .action(async (plan, options) => (await import('./commands/review.ts')).review(plan, options));

  program
    .command('repair')
    .description(
      'show a repair, ask, and run it; exits 0 when done or not needed, 2 after a dry run, 3 when it waits for you',
    )
    .argument('[service]', "a service's name, id or hostname")
    .option('--offer <id>', 'which repair, where several apply')
    .addOption(pathOption())
    .addOption(
      new Option('--undo <id>', 'take a repair back, or roll an interrupted one back').conflicts(['path', 'offer']),
    )
    .addOption(new Option('--continue <id>', 'finish a paused or interrupted repair').conflicts(['path', 'offer']))
    .addOption(new Option('--abandon <id>', 'leave a paused or interrupted repair as it is').conflicts('dryRun'))
    .addOption(new Option('--dry-run', 'show the steps, and write nothing').conflicts('yes'))
    .option('--yes', 'confirm once without asking')
    .option('--confirm-name <name>', "the service's name, for a repair that needs it typed")
    .option('--reason <text>', 'for the audit log')
    .option('--override-approval', 'as an admin, go ahead without a second person; needs --reason')
    .option('--override-lock', 'go ahead although a state lock is held; needs --reason')
    .addOption(serverOption())
    .addOption(stateOption())
    .addOption(configOption())
    .addOption(dataDirOption())
    .option('--allow-repairs', 'let it write, on connections that do not say')
    .addOption(formatOption('text', 'json'))
    .action(async (service, options) => (await import('./commands/repair.ts')).repair(service, options));

  program
    .command('keep')
    .description(
      'patch a working copy to keep live values; exits 0 when done or not needed, 2 after a dry run, 3 when snippets are left',
    )
    .argument('<service>', "a service's name, id or hostname")
    .addOption(pathOption())
    .addOption(new Option('--dry-run', 'show the patch, and write nothing').conflicts('yes'))
    .option('--yes', 'apply the patch without asking')
    .option('--code <dir>', "the working copy, or the root module's folder in it (default: this folder)")
    .addOption(serverOption())
    .addOption(stateOption())
    .addOption(configOption())
    .addOption(dataDirOption())
    .action(async (service, options) => (await import('./commands/keep.ts')).keep(service, options));

  program
    .command('push')
    .description('hand a state or a plan to a running dashboard; exits 1 when it is refused')
    .argument('<name>', 'what the dashboard calls the state, such as ci/edge')
    .argument('<file>', 'a state or plan, or - for standard input')
    .requiredOption('--server <url>', 'the dashboard, with DRIFTLINE_PUSH_TOKEN')
    .option('--force', 'replace the earlier copy although this one is older, emptied or a different state')
    .option(
      '--refreshed',
      'the plan was made with a refresh, so it can vouch for the types that Driftline does not read',
    )
    .option('--proposal', "the plan is of code that is not merged; the default in a pull request's pipeline")
    .action(async (name, file, options) => (await import('./commands/push.ts')).push(name, file, options));

  program
    .command('inspect')
    .description('say what a file is and what it holds, without using the network')
    .argument('<file>', 'a state or plan, or - for standard input')
    .addOption(formatOption('text', 'json'))
    .action(async (file, options) => (await import('./commands/inspect.ts')).inspect(file, options));

  program
    .command('init')
    .description('write driftline.yaml from the states, backends and credentials that are found here')
    .option('--force', 'replace an existing file')
    .action(async (options) => (await import('./commands/init.ts')).init(options));

  program
    .command('doctor')
    .description('test every source and connection, read one service of each kind, and say what failed')
    .addOption(stateOption())
    .addOption(configOption())
    .option('--allow-repairs', 'fail if the credentials cannot repair')
    .option('--test-channels', 'send a test to every notification channel; it may page someone')
    .option(
      '--support-file <file>',
      'write versions, calls and the shapes of answers, with no names or values; - prints only that',
    )
    .addOption(formatOption('text', 'json'))
    .action(async (options) => (await import('./commands/doctor.ts')).doctor(options));

  program
    .command('backup')
    .description('write the store and its digest key to one file; the dashboard may keep running')
    .argument('<file>', 'a file that does not exist yet')
    .addOption(dataDirOption())
    .action(async (file, options) => (await import('./commands/backup.ts')).backup(file, options));

  program
    .command('restore')
    .description('read a backup into an empty data folder, or into the database at DRIFTLINE_DATABASE_URL')
    .argument('<file>', 'from `driftline backup`')
    .addOption(dataDirOption())
    .option('--keep-access', 'leave sessions and tokens in force, as for a planned move (default: suspend them)')
    .action(async (file, options) => (await import('./commands/backup.ts')).restore(file, options));

  program
    .command('replace-key')
    .description('go on with a new digest key when the old one is lost; holds and open drift are kept')
    .addOption(dataDirOption())
    .action(async (options) => (await import('./commands/recovery.ts')).replaceKey(options));

  program
    .command('discard-damaged')
    .description("move the store's damaged rows to a file, and say what to redo")
    .addOption(dataDirOption())
    .action(async (options) => (await import('./commands/recovery.ts')).discardDamaged(options));

  program
    .command('schema')
    .description('print the JSON Schema of driftline.yaml')
    .action(async () => (await import('./commands/init.ts')).schema());

  return program;
}

function stateOption(): Option {
  return new Option(
    '--state <path>',
    'a state file, folder or glob, or - for standard input; repeatable (default: the configured sources, or this folder)',
  ).argParser(repeated);
}

function configOption(): Option {
  return new Option('--config <file>', 'the configuration (default: driftline.yaml, if it is there)');
}

function codeOption(): Option {
  return new Option('--code <dir>', "the root module's folder in a working copy, in place of the configured code");
}

function pathOption(): Option {
  return new Option(
    '--path <glob>',
    'only the differences at or below this path, such as "backend > * > weight"; repeatable',
  ).argParser(repeated);
}

function serverOption(): Option {
  return new Option('--server <url>', 'go through this running dashboard, with DRIFTLINE_ACCESS_TOKEN').conflicts([
    'state',
    'config',
    'allowRepairs',
  ]);
}

function dataDirOption(): Option {
  return new Option('--data-dir <dir>', 'where history, holds and the audit log are kept').default('.driftline');
}

function portOption(): Option {
  return new Option('--port <number>', 'the port (default: 4180, or any free one)').argParser(wholeNumber(0, 65_535));
}

function formatOption(...formats: string[]): Option {
  return new Option('--format <format>', 'how to print the result').choices(formats).default('text');
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function providerList(value: string, earlier: string[] = []): string[] {
  const names = PROVIDERS.map(({ name }) => name);
  if (!names.includes(value)) throw new InvalidArgumentError(`Choose from: ${names.join(', ')}.`);
  return repeated(value, earlier);
}

function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}
