declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on a file that is open for writing. False if another has one. */
  export function tryLock(descriptor: number): boolean;
}
