import { testsOn } from '../../support/forges/hosted.js';
import { clientTests } from './client-tests.js';
import { followingTests } from './following-tests.js';

describe('on a mock of GitHub,', () => {
  const test = testsOn('github');
  describe('the client', () => clientTests(test));
  describe('a pull request', () => followingTests(test));
});
