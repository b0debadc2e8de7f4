import { testsOn } from '../../support/forges/hosted.js';
import { clientTests } from './client-tests.js';
import { followingTests } from './following-tests.js';
import { giteaTests } from './gitea-tests.js';

describe('on a real Gitea,', () => {
  const test = testsOn('gitea');
  describe('the client', () => clientTests(test));
  describe('a pull request', () => followingTests(test));
  describe('the server', () => giteaTests(test));
});
