/**
 * Like Promise.all, but it lets every task end first, so that no paid call outlives its step and no statement its
 * transaction. Of several failures it throws the first in the list.
 */
export async function together<const Tasks extends readonly unknown[]>(tasks: Tasks) {
  for (const result of await Promise.allSettled(tasks)) if (result.status === 'rejected') throw result.reason;
  return Promise.all(tasks);
}
