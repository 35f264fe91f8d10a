const { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

// Only a reused process id makes a lock this old look alive.
const LONGEST_HOLD_MS = 20 * 60_000;

/** Runs `work` while no other process installs or builds in this checkout. */
async function withLock(root, work) {
  const lock = join(root, '.build-lock');
  while (!take(lock)) {
    if (isAbandoned(lock)) rmSync(lock, { recursive: true, force: true });
    else await sleep(100);
  }
  try {
    return await work(lock);
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

// A rename onto a folder with something in it fails, so the lock and its owner's id appear together.
function take(lock) {
  const claim = `${lock}-${process.pid}`;
  mkdirSync(claim, { recursive: true });
  writeFileSync(join(claim, 'pid'), `${process.pid}`);
  try {
    renameSync(claim, lock);
    return true;
  } catch (error) {
    rmSync(claim, { recursive: true });
    if (['ENOTEMPTY', 'EEXIST', 'EPERM'].includes(error.code)) return false;
    throw error;
  }
}

function isAbandoned(lock) {
  const owner = join(lock, 'pid');
  try {
    process.kill(Number(readFileSync(owner, 'utf8')), 0);
    return Date.now() - statSync(owner).mtimeMs > LONGEST_HOLD_MS;
  } catch (error) {
    // With no owner's file it is either being released or was left half removed; only time tells which.
    if (error.code === 'ENOENT') return Date.now() - statSync(lock, { throwIfNoEntry: false })?.mtimeMs > 10_000;
    return error.code === 'ESRCH';
  }
}

module.exports = { withLock };
