// Helpers for lists, most of them sorted, and for maps.

/**
 * How many items pass `test`, in a list where those that do come first.
 * @template T
 * @param {ArrayLike<T>} list
 * @param {(item: T) => boolean} test
 */
export function countWhile(list, test) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The last of `marks` that is not after `frame`.
 * @template {{ frame: number }} T
 * @param {T[]} marks
 * @param {number} frame
 * @returns {T | undefined}
 */
export function latest(marks, frame) {
  return marks[countWhile(marks, (mark) => mark.frame <= frame) - 1];
}

/**
 * The nearest of `marks` after `frame`, or before it if `direction` is negative.
 * @template {{ frame: number }} T
 * @param {T[]} marks
 * @param {number} frame
 * @param {number} direction
 * @returns {T | undefined}
 */
export function neighbour(marks, frame, direction) {
  return direction < 0 ? latest(marks, frame - 1) : marks[countWhile(marks, (mark) => mark.frame <= frame)];
}

/**
 * The value of `key`, which `make` gives the first time.
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 * @param {() => NoInfer<V>} make
 */
export function entry(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return /** @type {V} */ (map.get(key));
}

/** @type {(a: unknown[], b: unknown[]) => boolean} */
export const areSame = (a, b) => a.length === b.length && a.every((item, index) => item === b[index]);
