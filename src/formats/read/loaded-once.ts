/** Keeps a module once it has loaded. Importing it again for each file takes as long as reading a small one. */
export function loadedOnce<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loaded: Module | undefined;
  return async () => (loaded ??= await load());
}
