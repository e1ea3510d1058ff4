// Vitest runs this before each file.
import { beforeEach } from 'vitest';
import { sampleOf } from './sample.ts';

const testsIn = (suite) => suite.tasks.flatMap((task) => (task.tasks ? testsIn(task) : [task]));

beforeEach(({ task, skip }) => {
  const long = testsIn(task.file).filter(({ tags }) => tags?.includes('long'));
  skip(long.includes(task) && !sampleOf(long, task.file.name).includes(task), 'in another sample');
});
